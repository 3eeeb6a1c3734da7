"""From evidence to the paper's scale, by an ordinal logistic regression."""

import json
import logging
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Floats, Indices
from ..combine import container
from ..combine.predictors import logistic
from ..datasets.news import News
from ..datasets.sentence_labels import TOP
from ..measures.base import Measure
from ..measures.registry import batch_measure, measure
from ..resources.loading import once
from .evidence import LEXICAL, SEMANTIC, Evidence, evidence

KIND = "grades"
NAMES = ("novel", "partly derived", "mostly derived", "copied")
DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
BUILT_IN = Path(__file__).with_name("grades.json")

Encoder = bool | str | os.PathLike[str] | None

_PULL = 0.1  # towards the start: it decides whatever the labels leave open

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Grades:
    """A sentence is above grade g if its weighted evidence is above `cuts[g]`."""

    weights: dict[str, float]
    cuts: list[float]
    encoder: str | None = None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file for `textsim.load`, or for `textsim attribute --grades`."""
        container.save(path, KIND, vars(self))

    def _evidence(self, own: list[str], others: list[str], language: str = "en") -> Evidence:
        return evidence(own, others, _sbert(self.encoder), language)

    def _graded(self, found: Evidence) -> tuple[Floats, Indices]:
        """The expected grade over 3, and the median one."""
        margins = (found.values * self._vector).sum(axis=1)[:, None] - self.cuts
        margins[found.copied] = np.inf
        return logistic(margins).mean(axis=1), (margins > 0).sum(axis=1)

    @property
    def _vector(self) -> Floats:
        return np.array([self.weights[name] for name in _kinds(self.encoder)], float)


def calibrate(news: News, encoder: Encoder = None) -> Grades:
    """Grades fitted to the labelled sentences. With few labels they stay near the built-in ones."""
    name = encoder_name(encoder)
    return fitted(replace(_built_in()[name and DEFAULT_ENCODER], encoder=name), *labelled(news, name))


def labelled(news: News, encoder: str | None) -> tuple[Evidence, Floats]:
    """The evidence for each sentence that has a label and a source, and the labels."""
    values, copied, labels = [], [], []
    for article in news.articles:
        rows = np.flatnonzero(~np.isnan(article.labels))
        others = [sentence for source in news.sources_of(article) for sentence in source.sentences]
        if len(rows) and others:
            own = article.sentences
            found = evidence([own[row] for row in rows], others, _sbert(encoder), "en")
            values.append(found.values)
            copied += found.copied
            labels.append(article.labels[rows])
    if not labels:
        raise ValueError("No sentence has a label. Add them with with_labels(news, file).")
    return Evidence(np.concatenate(values), [], copied), np.concatenate(labels)


def fitted(start: Grades, found: Evidence, labels: Floats) -> Grades:
    """No weight is negative, so more evidence never lowers a grade."""
    from scipy.optimize import minimize

    values, prior = found.values, np.append(start._vector, np.diff([0, *start.cuts]))
    above = (labels[:, None] - np.arange(TOP)).clip(0, 1)

    def loss(point: Floats) -> tuple[float, Floats]:
        margins = (values @ point[:-TOP])[:, None] - point[-TOP:].cumsum()
        slopes = logistic(margins) - above
        by_gap = -slopes.sum(axis=0)[::-1].cumsum()[::-1]
        gradient = np.append(slopes.sum(axis=1) @ values, by_gap) + _PULL * (point - prior)
        fit = (np.logaddexp(0, margins) - above * margins).sum()
        return fit + _PULL * ((point - prior) ** 2).sum() / 2, gradient

    best = minimize(loss, prior, jac=True, bounds=[(0, None)] * len(prior)).x
    weights = dict(zip(_kinds(start.encoder), best[:-TOP].round(3).tolist(), strict=True))
    return Grades(weights, best[-TOP:].cumsum().round(3).tolist(), start.encoder)


def chosen(grades: Grades | str | os.PathLike[str] | None, encoder: Encoder) -> Grades:
    name = encoder_name(encoder)
    if grades is None:
        return _for_encoder(name)
    if not isinstance(grades, Grades):
        grades = container.load(Path(grades).expanduser(), {KIND: read})
    if encoder and not (grades.encoder and encoder in (True, grades.encoder)):
        raise ValueError(
            f"These grades were calibrated with {grades.encoder or 'no encoder'}, and use that. "
            "Leave the encoder out, or calibrate again with it."
        )
    return grades


def read(content: dict[str, Any]) -> Grades:
    found = Grades(dict(content["weights"]), list(content["cuts"]), encoder_name(content["encoder"]))
    if not np.isfinite([*found._vector, *np.reshape(found.cuts, TOP)]).all():
        raise ValueError("a weight is not a number")
    return found


def encoder_name(encoder: Encoder) -> str | None:
    if encoder is None or isinstance(encoder, bool):
        return DEFAULT_ENCODER if encoder else None
    if not isinstance(encoder, str | os.PathLike) or encoder == "":
        raise TypeError(f"encoder must be True, or a model's name or folder, not {encoder!r}.")
    return os.fspath(encoder)


def _for_encoder(name: str | None) -> Grades:
    known = {own and Path(own).name: grades for own, grades in _built_in().items()}
    found = known.get(name and Path(name).name)
    if found is None:
        _log.warning(
            "The grades are those calibrated for %s, and may not suit %s. `textsim calibrate` fits "
            "them to it.",
            DEFAULT_ENCODER,
            name,
        )
    return replace(found or _built_in()[DEFAULT_ENCODER], encoder=name)


@once
def _built_in() -> dict[str | None, Grades]:
    return {g.encoder: g for g in map(read, json.loads(BUILT_IN.read_text(encoding="utf-8")))}


def _kinds(encoder: str | None) -> tuple[str, ...]:
    return (*LEXICAL, SEMANTIC) if encoder else LEXICAL


def _sbert(name: str | None) -> Measure | None:
    return batch_measure(measure("sbert", model=name)) if name else None
