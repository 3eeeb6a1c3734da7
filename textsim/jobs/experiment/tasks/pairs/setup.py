"""Running a setup for labelled pairs, and scoring its systems."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from .....basics.arrays import Array, Indices
from .....combine.fingerprints import resources_of, texts_digest
from .....combine.score_cache import ScoreCache
from .....evaluation import metrics
from .....experiments.corpora.dataset import Dataset
from .....files.output.checksums import checksum
from .....resources.folders import places_for
from .....scoring.execution.executor import Placement
from ...outcomes import Outcome, Result, Row
from ...setup import Setup
from .data import dataset_of
from .features import Features
from .runner import Runner
from .systems import CORPORA, OwnTable, pairs_of, systems_of


@dataclass(frozen=True)
class PairsSetup(Setup):
    keys: ClassVar[dict[str, Any]] = {"table": {}, "measures": {}, "ranked": False}

    pairs: str | OwnTable
    ranked: bool

    @classmethod
    def fields_from(cls, content: dict[str, Any], folder: Path) -> dict[str, Any]:
        pairs, ranked = pairs_of(content), content.get("ranked", False)
        if isinstance(pairs, OwnTable) and pairs.group:
            content = content | {"defaults": {"split": "groups"} | content.get("defaults", {})}
        return {"pairs": pairs, "ranked": ranked, "systems": systems_of(content, folder)}

    @property
    def inputs(self) -> list[Path]:
        return [self.path.parent / self.pairs.file] if isinstance(self.pairs, OwnTable) else []

    def run(self, data: Path | None, labels: Path | None, placement: Placement) -> Result:
        needs_order = any(system.top_if_equal for system in self.systems)
        dataset = dataset_of(self.pairs, data or next(iter(self.inputs), None), labels, needs_order)
        runners = {}
        for system in self.systems:
            with self.blaming(system.name, TypeError, ValueError):
                runners[system.name] = Runner(system, dataset, self.path.parent)
        scores = ScoreCache(placement, on_disk=True, progress=True)
        features = Features(dataset.background, scores, timed=self.ranked)
        outcomes, not_run = self.outcomes(
            runners, lambda runner: _outcome(runner, dataset, features, self.ranked)
        )
        if self.ranked:
            outcomes.sort(key=_shortfall)
        signature = self._signature(dataset, list(runners.values()))
        return Result(self.name, self.about, outcomes, not_run, signature, dataset.order)

    def _signature(self, dataset: Dataset, runners: list[Runner]) -> str:
        parts = [*dataset.train, *dataset.dev, *dataset.test]
        columns = [
            c for part in parts for c in (part.a, part.b, map(str, np.asarray(part.labels).flat))
        ]
        columns += [map(repr, part.references) for part in parts if part.references]
        paths = {path for runner in runners for m in runner.measures for path in resources_of(m)}
        paths |= {
            self.path.parent / s.model for s in self.systems if s.model not in ("", "built-in")
        }
        named = {system.corpus for system in self.systems} - set(CORPORA)
        paths |= {path for corpus in named for path in places_for(corpus)}
        files = [file for path in paths for file in (path.rglob("*") if path.is_dir() else [path])]
        return self.signature(
            data=texts_digest(*columns, dataset.background),
            resources=texts_digest(sorted(map(checksum, filter(Path.is_file, files)))),
        )


def _shortfall(outcome: Outcome) -> float:
    first = outcome.rows[0]
    return float(np.nan_to_num(-metrics.merit(first.metric, first.value), nan=np.inf))


def _outcome(runner: Runner, dataset: Dataset, features: Features, timed: bool) -> Outcome:
    pool, system, predictions = runner.pool, runner.system, runner.predictions(features)
    tested = pool.rows_of(runner.tested)
    return Outcome(
        system.name,
        system.note,
        list(_rows(runner, dataset, tested, predictions)),
        [pool.parts[owner].name for owner in pool.owners[tested]],
        [name for number in runner.tested for name in pool.parts[number].ids],
        pool.labels[tested],
        predictions,
        dict(runner.choices.most_common()),
        runner.seconds if timed else None,
    )


def _rows(runner: Runner, dataset: Dataset, tested: Indices, predictions: Array) -> Iterator[Row]:
    pool, system = runner.pool, runner.system
    wanted, owners = runner.metrics, pool.owners[tested]
    suffix = "" if system.evaluate == "test" else f" ({system.evaluate})"

    def row(name: str, metric: str, rows: Array, place: int) -> Row:
        own, by_group = tested[rows], system.split == "groups" or metric in metrics.WITHIN_GROUPS
        known = pool.groups[own], pool.systems[own], owners[rows]
        repeats = [
            metrics.Judged(pool.labels[own], said[rows], runner.positive, sure[rows], *known)
            for said, sure in zip(predictions, runner.confidences, strict=True)
        ]
        estimate = metrics.over_repeats(metric, repeats, pool.groups[own] if by_group else None)
        figures = np.ravel(system.published.get(metric, [])).tolist()
        published = figures[place] if place < len(figures) else None
        return Row(system.name, name + suffix, metric, *estimate, published)

    for place, number in enumerate(runner.tested):
        for metric in (metric for metric in wanted if metric not in metrics.OF_PARTS):
            yield row(pool.parts[number].name, metric, owners == number, place)
    for metric in (metric for metric in wanted if metric in metrics.OF_PARTS):
        yield row(dataset.name, metric, np.ones(len(tested), bool), 0)
