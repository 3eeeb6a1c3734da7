"""Running a setup that aligns the documents of a PAN corpus."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ....alignment.align import align
from ....alignment.passage import Passage
from ....basics.arrays import Array, Floats
from ....basics.errors import InputError
from ....basics.validation import argument, check_choice
from ....combine.fingerprints import texts_digest
from ....evaluation import metrics, plagdet
from ....evaluation.correlation import Estimate
from ....experiments.corpora.pan import AnnotatedPair
from ....experiments.corpora.readers import read_pan
from ....scoring.execution.executor import Placement
from ....scoring.execution.progress import reporting
from ....text.sequences import numbered
from .. import keys
from ..outcomes import Outcome, Result, Row
from ..setup import Setup

_PARTS = ("all", "tuning", "held-out", "none", "random", "translation", "summary")


@dataclass(frozen=True)
class AlignmentSystem:
    """Each field is a key of `[[systems]]`, and of `[defaults]`."""

    name: str = ""
    note: str = ""
    measure: str = ""
    threshold: float = 0.0
    published: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class AlignmentSetup(Setup):
    dataset: str

    @classmethod
    def fields_from(cls, content: dict[str, Any], folder: Path) -> dict[str, Any]:
        keys.check_names(systems := keys.systems_of(AlignmentSystem, content))
        return {"systems": systems, "dataset": content.get("dataset", "pan13")}

    def run(self, data: Path | None, labels: Path | None, placement: Placement) -> Result:
        if labels:
            raise InputError(f"{self.name} comes with its labels. Leave {argument('labels')} out.")
        for system in self.systems:
            with self.blaming(system.name, TypeError, ValueError):
                _check(system)
        pairs, detections = read_pan(self.dataset, data), list[tuple[Any, ...]]()

        def outcome(system: AlignmentSystem) -> Outcome:
            tallies = []
            for pair, passages in zip(pairs, _aligned(system, pairs), strict=True):
                rows = list(map(astuple, passages))
                detections.extend((system.name, f"{pair.kind}/{pair.name}", *row) for row in rows)
                tallies.append(plagdet.tally(pair.cases, [row[:4] for row in rows]))
            figures = _rows(system, self.dataset, pairs, np.array(tallies))
            return Outcome(system.name, system.note, list(figures))

        outcomes, not_run = self.outcomes({s.name: s for s in self.systems}, outcome)
        digest = texts_digest(text for pair in pairs for text in (pair.a, pair.b, repr(pair.cases)))
        signature = self.signature(data=digest)
        return Result(self.name, self.about, outcomes, not_run, signature, detections=detections)


def _check(system: AlignmentSystem) -> None:
    align("", "", system.measure or None, threshold=system.threshold or None)
    for metric, by_part in system.published.items():
        check_choice("a metric", metric, plagdet.METRICS)
        if not isinstance(by_part, dict):
            raise InputError(
                "give each published figure by metric and kind, as in plagdet.all = 0.9."
            )
        for part, figure in by_part.items():
            check_choice("the kind of a published figure", part, _PARTS)
            keys.check_figure(figure)


def _aligned(system: AlignmentSystem, pairs: list[AnnotatedPair]) -> Iterator[list[Passage]]:
    with reporting(True, len(pairs)) as advance:
        for pair in pairs:
            yield align(pair.a, pair.b, system.measure or None, threshold=system.threshold or None)
            advance(1)


def _rows(
    system: AlignmentSystem, name: str, pairs: list[AnnotatedPair], tallies: Floats
) -> Iterator[Row]:
    kinds, odd = np.array([p.kind for p in pairs]), np.array([p.number % 2 == 1 for p in pairs])
    with_cases = dict.fromkeys(pair.kind for pair in pairs if pair.cases)
    parts: dict[str, Array] = {kind: kinds == kind for kind in with_cases}
    parts |= {"tuning": ~odd, "held-out": odd, "all": odd | ~odd}
    groups = numbered(pair.number for pair in pairs)
    for part, members in parts.items():
        for metric in plagdet.METRICS if members.any() else ():
            estimate = _estimate(metric, tallies[members], groups[members])
            published = system.published.get(metric, {}).get(part)
            yield Row(
                system.name,
                name if part == "all" else f"{name} {part}",
                metric,
                *estimate,
                published,
            )


def _estimate(metric: str, tallies: Floats, groups: Array) -> Estimate:
    return metrics.bootstrap(lambda rows: plagdet.value(metric, tallies[rows].sum(axis=0)), groups)
