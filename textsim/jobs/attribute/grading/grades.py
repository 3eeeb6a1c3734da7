"""From evidence to the paper's scale."""

import json
import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ....basics.arrays import Floats, Indices
from ....basics.errors import InputError
from ....basics.paths import PathLike, as_path
from ....combine.predictors import logistic
from ....files.news.labels import TOP
from ....measures.registry import measure
from ....resources.encoders.names import DEFAULT_ENCODER, Encoder, encoder_name
from ....resources.loading import once
from ....storage import container, migrations
from .evidence import KINDS, Analysed, Evidence, evidence

KIND = "grades"
NAMES = ("novel", "partly derived", "mostly derived", "copied")
BUILT_IN = Path(__file__).with_name("grades.json")


# A copy is sure to be of grade 3, and a near copy likely, whatever else speaks for it.
_LEAST_MARGINS = np.array([-np.inf, 0.5, np.inf])

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Grades:
    """A calibration, which turns the evidence for a sentence into a grade from 0 to 3.

    A sentence is above grade g if its weighted evidence is above `cuts[g]`. A copy or a near copy
    of a source sentence gets grade 3 in any case.

    Attributes:
        weights: The weight of each kind of evidence, by its name.
        cuts: The three bounds between the four grades, lowest first.
        encoder: The sentence-transformers model that adds its evidence, or None.
        multilingual: Whether the evidence comes from the vectors of all languages. If not, every
            word is read as English.
    """

    weights: dict[str, float]
    cuts: list[float]
    encoder: str | None = None
    multilingual: bool = True

    def save(self, path: PathLike) -> None:
        """Writes the file `path`, for `textsim.load` or `textsim attribute --grades`."""
        weights = {migrations.STORED_EVIDENCE.get(k, k): w for k, w in self.weights.items()}
        container.save(path, KIND, vars(self) | {"weights": weights})


def evidence_for(grades: Grades, article: Analysed, sources: Analysed) -> Evidence:
    encoder = measure("sbert", model=grades.encoder) if grades.encoder else None
    return evidence(article, sources, encoder)


def graded(grades: Grades, given: Evidence) -> tuple[Floats, Indices]:
    """The expected grade over 3, and the median one."""
    margins = (given.values * list(weights_of(grades).values())).sum(axis=1)[:, None] - grades.cuts
    margins = np.maximum(margins, _LEAST_MARGINS[given.copies, None])
    return logistic(margins).mean(axis=1), (margins > 0).sum(axis=1)


def weights_of(grades: Grades) -> dict[str, float]:
    """In the order of the evidence's columns."""
    return {
        kind: float(grades.weights[kind]) for kind in KINDS + ("encoder",) * bool(grades.encoder)
    }


def chosen(grades: Grades | PathLike | None, encoder: Encoder) -> Grades:
    name = encoder_name(encoder)
    if grades is None:
        return built_in(name)
    if not isinstance(grades, Grades):
        grades = container.load(as_path(grades), {KIND: read})
    if encoder and not (grades.encoder and encoder in (True, grades.encoder)):
        raise InputError(
            f"These grades were calibrated with {grades.encoder or 'no encoder'}, and work only "
            "that way. Leave the encoder out, or calibrate again with your encoder."
        )
    return grades


def read(content: dict[str, Any]) -> Grades:
    weights = {k: float(w) for k, w in migrations.evidence_weights(content["weights"]).items()}
    cuts, encoder = list(map(float, content["cuts"])), encoder_name(content["encoder"])
    grades = Grades(weights, cuts, encoder, migrations.is_multilingual(content))
    if not np.isfinite([*weights_of(grades).values(), *np.reshape(grades.cuts, TOP)]).all():
        raise ValueError("a weight is not a number")
    return grades


def built_in(name: str | None, quiet: bool = False) -> Grades:
    known = {encoder and Path(encoder).name: grades for encoder, grades in _shipped().items()}
    shipped = known.get(name and Path(name).name)
    if shipped is None and not quiet:
        _log.warning(
            "The built-in grades were calibrated for %s, and may not suit %s. Use `textsim "
            "calibrate` to fit grades for your encoder.",
            DEFAULT_ENCODER,
            name,
        )
    return replace(shipped or _shipped()[DEFAULT_ENCODER], encoder=name)


@once
def _shipped() -> dict[str | None, Grades]:
    return {g.encoder: g for g in map(read, json.loads(BUILT_IN.read_text(encoding="utf-8")))}
