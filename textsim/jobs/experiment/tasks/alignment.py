"""Running the setups that align documents: a PAN corpus, or planted rewordings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ....alignment.align import align
from ....alignment.passage import Passage
from ....basics.arrays import Array, Floats
from ....basics.errors import InputError
from ....basics.validation import check_choice
from ....combine.fingerprints import texts_digest
from ....evaluation import metrics, plagdet
from ....evaluation.correlation import Estimate
from ....experiments.corpora.pan import AnnotatedPair
from ....experiments.corpora.readers import read_pan, read_planted, refuse_labels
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

    def passages(self, a: str, b: str) -> list[Passage]:
        return align(a, b, self.measure or None, threshold=self.threshold or None)


@dataclass(frozen=True)
class RewordingSystem:
    """Each field is a key of `[[systems]]`, and of `[defaults]`."""

    name: str = ""
    note: str = ""
    reworded: bool = True
    encoder: str = ""

    def passages(self, a: str, b: str) -> list[Passage]:
        return align(a, b, reworded=self.reworded, encoder=self.encoder or None)


@dataclass(frozen=True)
class _PassageSetup(Setup):
    def _rows(self, system: Any, pairs: list[AnnotatedPair], tallies: Floats) -> Iterator[Row]:
        """`tallies` has a row from `plagdet.tally` for each pair."""
        raise NotImplementedError

    def _result(self, pairs: list[AnnotatedPair], data: Iterable[str]) -> Result:
        """`data` is what the signature takes of the pairs."""
        detections: list[tuple[Any, ...]] = []

        def outcome(system: AlignmentSystem | RewordingSystem) -> Outcome:
            tallies = []
            with reporting(True, len(pairs)) as advance:
                for name, kind, _, a, b, cases in pairs:
                    found = system.passages(a, b)
                    rows = [(p.a_start, p.a_end, p.b_start, p.b_end, p.score) for p in found]
                    detections.extend((system.name, f"{kind}/{name}", *row) for row in rows)
                    tallies.append(plagdet.tally(cases, [row[:4] for row in rows]))
                    advance(1)
            figures = self._rows(system, pairs, np.array(tallies))
            return Outcome(system.name, system.note, list(figures))

        outcomes, not_run = self.outcomes({s.name: s for s in self.systems}, outcome)
        signature = self.signature(data=texts_digest(data))
        return Result(self.name, self.about, outcomes, not_run, signature, detections=detections)


@dataclass(frozen=True)
class AlignmentSetup(_PassageSetup):
    system_kind = AlignmentSystem

    dataset: str

    @classmethod
    def fields_from(cls, content: dict[str, Any], folder: Path) -> dict[str, Any]:
        return super().fields_from(content, folder) | {"dataset": content.get("dataset", "pan13")}

    def run(self, data: Path | None, labels: Path | None, placement: Placement) -> Result:
        refuse_labels(self.name, labels)
        for system in self.systems:
            with self.blaming(system.name, TypeError, ValueError):
                _check(system)
        pairs = read_pan(self.dataset, data)
        return self._result(pairs, (text for p in pairs for text in (p.a, p.b, repr(p.cases))))

    def _rows(self, system: Any, pairs: list[AnnotatedPair], tallies: Floats) -> Iterator[Row]:
        kinds, odd = np.array([p.kind for p in pairs]), np.array([p.number % 2 == 1 for p in pairs])
        with_cases = dict.fromkeys(pair.kind for pair in pairs if pair.cases)
        parts: dict[str, Array] = {kind: kinds == kind for kind in with_cases}
        parts |= {"tuning": ~odd, "held-out": odd, "all": odd | ~odd}
        groups = numbered(pair.number for pair in pairs)
        for part, members in parts.items():
            name = self.dataset if part == "all" else f"{self.dataset} {part}"
            for metric in plagdet.METRICS if members.any() else ():
                estimate = _estimate(metric, tallies[members], groups[members])
                published = system.published.get(metric, {}).get(part)
                yield Row(system.name, name, metric, *estimate, published)


@dataclass(frozen=True)
class RewordingSetup(_PassageSetup):
    """It also counts the innocent texts that are accused."""

    system_kind = RewordingSystem

    def run(self, data: Path | None, labels: Path | None, placement: Placement) -> Result:
        refuse_labels(self.name, labels)
        pairs = read_planted(data)
        return self._result(pairs, (text for p in pairs for text in (p.a, p.b)))

    def _rows(self, system: Any, pairs: list[AnnotatedPair], tallies: Floats) -> Iterator[Row]:
        """The share of each kind in which its case was found, or anything if it has none."""
        _, detections, _, cases, _, detected = tallies.T
        hits = np.where(cases, detected, detections) > 0
        kinds, numbers = np.array([p.kind for p in pairs]), np.array([p.number for p in pairs])
        halves = {", tuning": numbers % 2 == 0, ", held-out": numbers % 2 == 1}
        for kind in ("ordinary", "heavy", "same topic", "independent"):
            for half, members in [("", True)] if kind == "independent" else halves.items():
                if (own := (kinds == kind) & members).any():
                    estimate = metrics.mean_of(hits[own], numbered(numbers[own]))
                    yield Row(system.name, kind + half, "found", *estimate)


def _check(system: AlignmentSystem) -> None:
    system.passages("", "")
    for metric, by_part in system.published.items():
        check_choice("a metric", metric, plagdet.METRICS)
        if not isinstance(by_part, dict):
            raise InputError(
                "give each published figure by metric and kind, as in plagdet.all = 0.9."
            )
        for part, figure in by_part.items():
            check_choice("the kind of a published figure", part, _PARTS)
            keys.check_figure(figure)


def _estimate(metric: str, tallies: Floats, groups: Array) -> Estimate:
    return metrics.bootstrap(lambda rows: plagdet.value(metric, tallies[rows].sum(axis=0)), groups)
