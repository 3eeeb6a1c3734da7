"""Running a setup that looks for planted rewordings, and counts the innocent texts accused."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ....alignment.align import align
from ....basics.arrays import Array
from ....basics.errors import InputError
from ....basics.validation import argument
from ....combine.fingerprints import texts_digest
from ....evaluation import metrics, plagdet
from ....experiments.corpora.pan import AnnotatedPair
from ....experiments.corpora.readers import read_planted
from ....scoring.execution.executor import Placement
from ....scoring.execution.progress import reporting
from ....text.sequences import numbered
from .. import keys
from ..outcomes import Outcome, Result, Row
from ..setup import Setup


@dataclass(frozen=True)
class RewordingSystem:
    """Each field is a key of `[[systems]]`, and of `[defaults]`."""

    name: str = ""
    note: str = ""
    reworded: bool = True
    encoder: str = ""


@dataclass(frozen=True)
class RewordingSetup(Setup):
    @classmethod
    def fields_from(cls, content: dict[str, Any], folder: Path) -> dict[str, Any]:
        keys.check_names(systems := keys.systems_of(RewordingSystem, content))
        return {"systems": systems}

    def run(self, data: Path | None, labels: Path | None, placement: Placement) -> Result:
        if labels:
            raise InputError(f"{self.name} comes with its labels. Leave {argument('labels')} out.")
        pairs, detections = read_planted(data), list[tuple[Any, ...]]()

        def outcome(system: RewordingSystem) -> Outcome:
            hits = []
            with reporting(True, len(pairs)) as advance:
                for name, kind, _, a, b, cases in pairs:
                    found = align(a, b, reworded=system.reworded, encoder=system.encoder or None)
                    rows = [(p.a_start, p.a_end, p.b_start, p.b_end, p.score) for p in found]
                    detections.extend((system.name, f"{kind}/{name}", *row) for row in rows)
                    boxes = [row[:4] for row in rows]
                    hits.append(plagdet.tally(cases, boxes)[-1] > 0 if cases else bool(boxes))
                    advance(1)
            return Outcome(
                system.name, system.note, list(_rows(system.name, pairs, np.array(hits)))
            )

        outcomes, not_run = self.outcomes({s.name: s for s in self.systems}, outcome)
        signature = self.signature(data=texts_digest(text for p in pairs for text in (p.a, p.b)))
        return Result(self.name, self.about, outcomes, not_run, signature, detections=detections)


def _rows(system: str, pairs: list[AnnotatedPair], hits: Array) -> Iterator[Row]:
    """The share of each kind in which something was found."""
    kinds, numbers = np.array([p.kind for p in pairs]), np.array([p.number for p in pairs])
    for kind in ("ordinary", "heavy", "same topic", "independent"):
        halves = (
            {"": True}
            if kind == "independent"
            else {", tuning": numbers % 2 == 0, ", held-out": numbers % 2 == 1}
        )
        for half, members in halves.items():
            if len(own := np.flatnonzero((kinds == kind) & members)):
                yield Row(
                    system,
                    kind + half,
                    "found",
                    *metrics.mean_of(hits[own], numbered(numbers[own])),
                )
