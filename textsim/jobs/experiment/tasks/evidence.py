"""Running a setup that picks the sentences that support each of WiCE's claims."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ....combine.fingerprints import texts_digest
from ....evaluation import metrics
from ....experiments.corpora.readers import read_wice, refuse_labels
from ....experiments.corpora.wice import Claim
from ....measures.registry import batch_measure
from ....scoring.execution.executor import Placement
from ....searching.all_pairs import top_k
from ...attribute.grading import grades
from ...attribute.grading.evidence import Analysed
from ..outcomes import Outcome, Result, Row
from ..setup import Setup


@dataclass(frozen=True)
class EvidenceSystem:
    """Each field is a key of `[[systems]]`. Without a measure, it is `attribute`'s `closest`."""

    name: str = ""
    note: str = ""
    measure: str = ""
    top: int = 3
    encoder: str = ""


@dataclass(frozen=True)
class EvidenceSetup(Setup):
    system_kind = EvidenceSystem

    def run(self, data: Path | None, labels: Path | None, placement: Placement) -> Result:
        refuse_labels(self.name, labels)
        claims = read_wice(data)

        def outcome(system: EvidenceSystem) -> Outcome:
            figures = np.array([_judged(claim, _picked(system, claim)) for claim in claims])
            return Outcome(system.name, system.note, list(_rows(system.name, figures)))

        outcomes, not_run = self.outcomes({s.name: s for s in self.systems}, outcome)
        signature = self.signature(data=texts_digest(map(repr, claims)))
        return Result(self.name, self.about, outcomes, not_run, signature, detections=[])


def _picked(system: EvidenceSystem, claim: Claim) -> list[int]:
    if system.measure:
        measure = batch_measure(system.measure).with_corpus(claim.sentences)
        [found], _ = top_k(measure, [claim.text], claim.sentences, system.top)
        return list(found[found >= 0].tolist())
    sides = (Analysed.of(sentences, "en") for sentences in ([claim.text], claim.sentences))
    chosen = grades.built_in(system.encoder or None, quiet=True)
    return grades.evidence_for(chosen, *sides).support[0].closest


def _judged(claim: Claim, picked: list[int]) -> tuple[float, float]:
    """Whether the first supports it; and F1 against the annotator who agrees most, as in WiCE."""
    f1 = max(
        2 * len(own.intersection(picked)) / (len(own) + len(picked)) for own in claim.supporting
    )
    return any(picked[0] in own for own in claim.supporting), f1


def _rows(system: str, figures: Any) -> Iterator[Row]:
    for part, own in (("wice", figures), ("wice held-out", figures[1::2])):
        for metric, values in zip(("first right", "f1"), own.T, strict=True):
            yield Row(system, part, metric, *metrics.mean_of(values, np.arange(len(values))))
