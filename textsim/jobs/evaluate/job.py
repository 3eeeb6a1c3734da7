"""`textsim.evaluate`"""

import logging
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from ...basics.arrays import Array, Floats
from ...basics.errors import InputError
from ...basics.validation import IN_SHELL, argument
from ...combine.combination import Combination
from ...combine.labels import Classes
from ...combine.leakage import warn_of_leakage
from ...evaluation import metrics
from ...evaluation.agreement import agreement
from ...files.tables import columns
from ...files.tables.in_memory import with_column
from ...files.tables.labels import known_classes
from ...files.tables.layout import PairKeywords, PairOptions
from ...files.tables.pairs import PairColumns, texts_of
from ...files.tables.table import SAMPLED_ROWS, Table, distinct_names
from ...reports import terminal
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...scoring.rows import score_rows
from ...text.inputs import is_frame, rows_in
from ...text.paired import Paired
from .. import arguments
from ..arguments import GivenCorpus, GivenMeasures, GivenModel
from ..score.scorer import Scorer
from .result import Evaluation

_log = logging.getLogger(__name__)


def evaluate(
    pairs: Any,
    label: Any,
    measures: GivenMeasures = None,
    *,
    model: GivenModel = None,
    references: Any = None,
    corpus: GivenCorpus = None,
    group: Any = None,
    system: Any = None,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Unpack[PairKeywords],
) -> Evaluation:
    """Reports how well the scores of measures, or of a model, agree with your labels.

    Args:
        pairs: The path of a table, a DataFrame, a dict of columns, or a list of (a, b) pairs. If
            a pair's b is a list of references, its score is the mean over them.
        label: The name of the column that holds the labels, or the labels themselves.
        measures: One or more specs or measures. The default is a standard set of 18, or none if you
            give a model.
        model: The path of a model file, "built-in", a `Model` or a fitted `Combiner`.
        references: The name of a column of references, in place of b; or several names; or a list
            of references for each row. Each row gets the score of its best reference.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. The default is a sample of the pairs.
        group: The name of a column that groups the pairs, such as by document, or the values
            themselves. A group stays together in every fold and bootstrap sample, and correlations
            are also computed within groups.
        system: The name of a column with the system that wrote each text, or the values themselves.
            Each system's mean score is then also correlated with its mean label.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: Options for reading the table. `a` and `b` name the columns of the texts, and
            `skip_missing=True` skips rows with an empty or missing text. A file also takes
            `delimiter`, `header` and `sheet`.

    Returns:
        The statistics of each measure, with their confidence intervals.

    Examples:
        >>> pairs = [("red fox", "red fox"), ("red fox", "red hen"), ("red fox", "barn owl")]
        >>> round(evaluate(pairs, [5, 1, 0], "rouge-1").pearson["rouge-1"].value, 3)
        0.945
    """
    options = PairOptions(**table)
    scorer = Scorer.of(measures, model, corpus, references is not None)
    chosen, name, combination = scorer.measures, scorer.name, scorer.model
    if combination and not combination.is_ranked and chosen:
        raise InputError(
            f"The classes of {name} have no order, so no measure can correlate with them. Leave "
            "the measures out, or fit the model with order=[...]."
        )
    classes = None
    if combination and isinstance(combination.labels, Classes):
        classes = np.array(combination.labels.order or combination.labels.names)
    rows, label, keys = arguments.labelled_table(pairs, label, options, group=group, system=system)
    column = columns.find(rows, label)
    label = rows.header[column]
    # A model's classes count by their place in its order.
    labels = (
        columns.labels(rows, column)
        if classes is None
        else known_classes(rows, column, classes.tolist())
    )
    texts, by_best = _texts(rows, options, references, column, keys), references is not None
    kept = np.unique(texts.rows[~np.isnan(labels[texts.rows])])
    labels = labels[kept]
    if len(set(labels)) < 2:
        raise InputError(
            f"A correlation needs at least two different labels, and column {label!r} of "
            f"{rows.name} has {len(set(labels))}. Label more pairs, or name another column."
        )
    kind = _kind(labels, classes)
    groups, systems = (columns.group_numbers(rows, key, kept) if key else None for key in keys)
    scorer, [labelled] = scorer.learnt([texts]), np.isin(texts.rows, kept).nonzero()
    owners = kept.searchsorted(texts.rows[labelled])
    texts = Paired(texts.a.take(labelled), texts.b.take(labelled), owners, len(kept))
    a, b = texts.a.texts, texts.b.texts
    placement = Placement(workers=workers, client=client)
    scores = score_rows(scorer.every, texts.a, texts.b, progress, placement)

    def by_row(values: Array, merits: Array | None = None) -> Floats:
        if by_best:
            return texts.by_row(values.astype(float), merits)
        return np.bincount(owners, values) / np.bincount(owners)

    by_name = dict(zip(chosen, scores.T, strict=False))
    dimensions, classification, own = {spec: m.dimension for spec, m in chosen.items()}, {}, {}
    for fitted in filter(None, map(Combination.behind, chosen.values())):
        warn_of_leakage("A model among the measures", fitted.count_seen(a, b), len(a))
    if combination:
        warn_of_leakage(name, combination.count_seen(a, b, scores[:, len(chosen) :]), len(a))
        predictions, *similarities = combination.results(scores[:, len(chosen) :], a, b)
        if classes is not None:
            places = (predictions[:, None] == classes).argmax(axis=1)
            predictions = by_row(places, *similarities).round()
            classification = {
                m: metrics.estimate(m, labels, predictions, groups) for m in metrics.OF_CLASSES
            }
        if similarities:
            is_built_in, [name] = name == "built-in", distinct_names([name], list(chosen))
            by_name = {name: similarities[0]} | by_name
            dimensions = {name: terminal.COMBINED} | dimensions
            if classes is not None:
                own[name] = predictions
            elif not is_built_in and kind == "ratings":  # else its scale is not the labels'
                own[name] = by_row(predictions, *similarities)
    means = {name: by_row(values) for name, values in by_name.items()}
    found = agreement(means, own, labels, kind, groups, systems)
    details = found.figures, found.thresholds, found.p, found.decider, dimensions
    return Evaluation(len(labels), label, classification, *details)


def _texts(
    table: Table, options: PairOptions, references: Any, label: int, keys: list[str | None]
) -> Paired:
    names: list[Any] = rows_in(references) if is_frame(references) else arguments.listed(references)
    are_names = all(isinstance(name, str) for name in names) and (
        isinstance(references, str) or IN_SHELL.get() or {*names} <= {*table.header}
    )
    if not are_names:
        table, *names = with_column(table, "reference", names)
    if references is None:  # a b that is a list
        among = range(len(table.header)) if options.b is None else [columns.find(table, options.b)]
        sampled = table.rows[:SAMPLED_ROWS]
        names = [table.header[n] for n in among if any(isinstance(row[n], list) for row in sampled)]
        if len(names) == 1 and (options.b or names == ["b"] or columns.names_references(names[0])):
            options = replace(options, b=None)
            _log.info(
                "A row's score is the mean over its references. For the best, pass %s.",
                argument("references", names[0]),
            )
        else:
            names = []
    sides = PairColumns.of(table, options, list(map(str, names)), label, keys)
    return texts_of(table, sides, options.skip_missing)


def _kind(labels: Floats, classes: Array | None) -> str:
    if classes is not None:
        return "yes or no" if len(classes) == 2 else "classes"
    return "yes or no" if set(labels) == {0, 1} else "ratings"
