"""A setup's pairs, and which of them train and which test."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from .....basics.arrays import Array, Indices
from .....basics.errors import InputError, MissingResource
from .....basics.validation import argument, check_choice
from .....combine.score_cache import TextColumns
from .....evaluation import splits
from .....evaluation.metrics import BETWEEN_SYSTEMS, WITHIN_GROUPS
from .....evaluation.resampling import are_enough_to_test
from .....evaluation.splits import Fold
from .....experiments.corpora.clss import labelled_sentences
from .....experiments.corpora.dataset import Dataset, Part
from .....experiments.corpora.readers import read_dataset, read_named_news
from .....experiments.corpora.splitting import groups
from .....files.news.labels import with_labels
from .....files.tables.columns import group_numbers
from .....files.tables.pairs import read_examples
from .....files.tables.reading import read_table
from .....text.sequences import numbered, offsets_of
from .systems import OwnTable, System


def dataset_of(
    pairs: str | OwnTable, path: Path | None, labels: Path | None, needs_order: bool
) -> Dataset:
    if isinstance(pairs, OwnTable):
        if labels:
            raise InputError(
                f"The labels are in the setup's [table]. Leave {argument('labels')} out."
            )
        assert path
        return _from_table(pairs, path, needs_order)
    if pairs == "clss" and labels:  # it only stands in for such labels
        if path is None:
            raise InputError(
                f"Give the folder with the labelled articles and sources as {argument('data')}."
            )
        news = with_labels(read_named_news("", path), labels)
        return labelled_sentences(news, groups(news).tolist(), labels)
    dataset = read_dataset(pairs, path, labels)
    if any(part.labels is None for part in dataset.test):
        raise MissingResource(dataset.labels_remedy)
    return dataset


def _from_table(given: OwnTable, path: Path, needs_order: bool) -> Dataset:
    table, classes = read_table(path, given), list(map(str, given.order))
    keys = given.group, given.system
    a, b, labels, places, _, rows = read_examples(table, given.label, given, None, classes, keys)
    sets, systems = (list(map(str, group_numbers(table, k, rows))) if k else None for k in keys)
    if sets:
        are_enough_to_test(np.array(sets))
    if needs_order and labels.are_classes and labels.order is None:
        raise InputError("top_if_equal needs order = [...] in [table], least similar first.")
    values = labels.values.astype(str) if labels.are_classes else labels.values
    order = tuple(map(str, labels.order or np.unique(values))) if labels.are_classes else None
    return Dataset(path.stem, [Part(path.stem, a, b, values, places, sets, systems)], order=order)


class Pool:
    """Some parts end to end, so that a fold is two lists of rows."""

    def __init__(self, parts: list[Part], classifies: bool) -> None:
        self.parts = parts
        self.a = [text for part in parts for text in part.a]
        self.b = [text for part in parts for text in part.b]
        self.labels: Array = np.concatenate([np.asarray(part.labels) for part in parts])
        self.owners = np.repeat(np.arange(len(parts)), [len(part.a) for part in parts])
        self.groups = numbered(
            (number, group)
            for number, part in enumerate(parts)
            for group in part.groups or part.ids
        )
        self.systems = numbered(name for part in parts for name in part.systems or part.ids)
        self.pairs = list(map(_with_each_reference, parts))
        self.classifies = classifies

    def texts(self, rows: Indices) -> tuple[list[str], list[str]]:
        return [self.a[row] for row in rows.tolist()], [self.b[row] for row in rows.tolist()]

    def rows_of(self, parts: list[int]) -> Indices:
        return np.flatnonzero(np.isin(self.owners, parts))

    def folds(self, rows: Indices, split: str, count: int, seed: int) -> list[Fold]:
        """Numbered within `rows`."""
        groups = self.groups[rows] if split == "groups" else rows
        apart = self.texts(rows) if split == "texts" else groups
        return splits.folds(self.labels[rows], self.classifies, apart, count, seed)


def _with_each_reference(part: Part) -> tuple[TextColumns, Indices]:
    """The pairs to score, and where each row's pairs start."""
    references = part.references or [[text] for text in part.b]
    a = [text for text, own in zip(part.a, references, strict=True) for _ in own]
    b = [text for own in references for text in own]
    return TextColumns(a, b), offsets_of(map(len, references))[:-1]


class Plan(NamedTuple):
    pool: Pool
    tested: list[int]  # the pool's parts
    repeats: list[list[Fold]]


def plan(dataset: Dataset, system: System) -> Plan:
    """An official split where the corpus has one, and else cross-validation within each part."""
    tested = {"test": dataset.test, "dev": dataset.dev, "training": dataset.train}[system.evaluate]
    if not tested:
        raise InputError(f'{dataset.name} has no {system.evaluate} split. Leave "evaluate" out.')
    for metric in system.metrics:
        if metric in WITHIN_GROUPS and not all(part.groups for part in tested):
            raise InputError(f'{metric} needs groups. Add group = "COLUMN" to a [table].')
        if metric in BETWEEN_SYSTEMS and not all(part.systems for part in tested):
            raise InputError(f'{metric} needs systems. Add system = "COLUMN" to a [table].')
    if dataset.train and system.evaluate != "training":
        return _official(dataset, tested, system)
    if system.train_on and not dataset.train:
        raise InputError(f"{dataset.name} has no training split. Leave train_on out.")
    if system.split == "groups" and not any(part.groups for part in tested):
        raise InputError(f'{dataset.name} has no groups. Use split = "texts".')
    pool, numbers = Pool(tested, dataset.order is not None), list(range(len(tested)))
    repeats = [
        [
            Fold(rows[fold.train], rows[fold.test])
            for rows in (pool.rows_of([number]) for number in numbers)
            for fold in pool.folds(rows, system.split, system.folds, system.seed + repeat)
        ]
        for repeat in range(system.repeats)
    ]
    return Plan(pool, numbers, repeats)


def _official(dataset: Dataset, tested: list[Part], system: System) -> Plan:
    """A part trains on those that `train_on` lists, else on its namesake, else on all."""
    pool = Pool([*dataset.train, *tested], dataset.order is not None)
    names, folds = [part.name for part in dataset.train], []
    numbers = list(range(len(names), len(pool.parts)))
    for name, sources in system.train_on.items():
        check_choice("a key of train_on", name, [part.name for part in tested])
        if not isinstance(sources, list) or not sources:
            raise InputError(f'train_on takes lists of parts, as in {name} = ["{names[0]}"].')
        for source in sources:
            check_choice("each part in a list of train_on", source, names)
    for number, part in zip(numbers, tested, strict=True):
        sources = system.train_on.get(part.name, [part.name] if part.name in names else names)
        folds.append(Fold(pool.rows_of(list(map(names.index, sources))), pool.rows_of([number])))
    return Plan(pool, numbers, [folds])
