"""A fitted combination of measures. It predicts without importing scikit-learn."""

import unicodedata
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np

from ..basics.arrays import Array, Floats
from ..basics.errors import InputError
from ..measures.base import BatchMeasure, Measure
from ..measures.builtin import same_strings
from ..measures.content.by_value.measure import ByValue
from ..measures.meaning.reader.changes import Change
from ..measures.meaning.reader.measure import Reader
from ..measures.meaning.word_pieces import WordAlignment, WordMatch
from ..measures.traits import Traits
from ..resources.native_threads import one_thread
from ..scoring.rows import score, scoring_order, side_by_side
from ..text import units
from ..text.batch import Batch, Pairs
from ..text.inputs import TextLike
from .explanation import Explanation, explained, shapley_values
from .features import Measures
from .labels import Classes, Ratings
from .leakage import pair_hashes


class Learner(Protocol):
    """A fitted scikit-learn estimator, or its arrays. Some also have `predict_proba`."""

    def predict(self, features: Floats, /) -> Array: ...


@dataclass(frozen=True)
class Rules:
    """What Bär et al. do before and after the learner."""

    log: bool = False
    clip: tuple[float, float] | None = None
    top_if_equal: bool = False

    @classmethod
    def of(cls, labels: Ratings | Classes, log: bool, clip: Any, top_if_equal: bool) -> "Rules":
        """`clip` is a flag, for the range of the labels, or another range."""
        if isinstance(labels, Classes):
            if clip is not False:
                raise InputError("clip is for ratings, and these labels are classes. Leave it out.")
            if top_if_equal and labels.order is None:
                raise InputError(
                    "top_if_equal needs order=[...], which lists the classes with the least "
                    "similar first."
                )
            return cls(log, None, top_if_equal)
        if isinstance(clip, bool):
            return cls(log, (labels.low, labels.high) if clip else None, top_if_equal)
        ends = np.array(clip)
        if ends.shape != (2,) or ends.dtype.kind not in "iuf" or not ends[0] < ends[1]:
            raise InputError(f"clip must be True, False or a range such as (0, 5), not {clip!r}.")
        return cls(log, (float(ends[0]), float(ends[1])), top_if_equal)

    def features(self, scores: Floats) -> Floats:
        return np.log1p(scores) if self.log else scores

    def settled(
        self, predictions: Array, labels: Ratings | Classes, a: list[str], b: list[str]
    ) -> Array:
        if self.clip:
            predictions = predictions.clip(*self.clip)
        if not self.top_if_equal:
            return predictions
        if isinstance(labels, Classes):
            top = labels.names[labels.ranks.argmax()]
        else:
            top = self.clip[1] if self.clip else labels.high
        return np.where(alphanumerically_equal(a, b), top, predictions)


def alphanumerically_equal(a: Sequence[str], b: Sequence[str]) -> Array:
    """In any script: by ASCII alone, as in the paper, all Chinese texts would be equal."""

    def kept(text: str) -> list[str]:
        characters = unicodedata.normalize("NFC", text)
        return [c for c in characters if c.isalnum() or unicodedata.category(c)[0] == "M"]

    return np.array([kept(x) == kept(y) != [] for x, y in zip(a, b, strict=True)], bool)


@dataclass(frozen=True, eq=False, repr=False)
class Combination(BatchMeasure):
    """What a `Model` and a fitted `Combiner` predict with, and what a model file holds."""

    measures: Measures
    learner: Learner
    labels: Ratings | Classes
    rules: Rules
    typical: Floats  # each measure's mean score in training
    training_pairs: Array | None = None  # their hashes, which the earliest files lack
    _columns: list[Measure] = field(init=False)
    _order: list[int] = field(init=False)

    def __post_init__(self) -> None:
        measures = list(self.measures.values())
        dimensions = {measure.dimension for measure in measures}
        vars(self).update(
            dimension=dimensions.pop() if len(dimensions) == 1 else "content",
            symmetric=all(measure.symmetric for measure in measures),
            _columns=measures,
            _order=scoring_order(measures),
        )

    @classmethod
    def behind(cls, measure: Measure) -> "Combination | None":
        """That of a `Model` or of a fitted `Combiner`; None for any other measure."""
        return measure if isinstance(measure, cls) else vars(measure).get("_combination")

    @property
    def is_ranked(self) -> bool:
        """Classes with no order have predictions, but no similarity."""
        return isinstance(self.labels, Ratings) or self.labels.order is not None

    @property
    def classes(self) -> Array:
        if isinstance(self.labels, Ratings):
            raise AttributeError("This model predicts ratings, so it has no classes_.")
        return self.labels.names.copy()

    def scores(self, a: list[str], b: list[str]) -> Floats:
        """A column for each of its measures."""
        return score(self._columns, a, b)

    def raw(self, a: TextLike, b: TextLike) -> float:
        if isinstance(self.labels, Classes):
            return self.similarity(a, b)
        pairs = Pairs.of(a, b)
        x, y = pairs.batch.texts
        return float(self.predictions(self.measured(pairs), [x], [y])[0])

    def explain(self, a: TextLike, b: TextLike) -> Explanation:
        pairs, labels = Pairs.of(a, b), self.labels
        scores = self.measured(pairs)
        output: Callable[[Floats], Floats]
        if isinstance(labels, Ratings):
            of, value, output = "prediction", self.raw(a, b), self.learnt
        elif labels.order is not None:
            of, value, output = "similarity", self.similarity(a, b), self.closeness
        else:
            chosen = self.chances(scores)[0].argmax()
            of, value = f"probability of {labels.names[chosen]}", self.chances(scores)[0, chosen]
            output = lambda rows: self.chances(rows)[:, chosen]  # noqa: E731
        baseline, shares = shapley_values(output, scores[0], self.typical)
        explanation = explained(self.measures, scores[0], of, float(value), baseline, shares)
        return replace(explanation, matches=self.word_matches(a, b), changes=self.changes(a, b))

    def word_matches(self, a: TextLike, b: TextLike) -> list[WordMatch]:
        bare = (own.inner if isinstance(own, ByValue) else own for own in self._columns)
        aligning = (measure for measure in bare if isinstance(measure, WordAlignment))
        return list(dict.fromkeys(match for measure in aligning for match in measure.matches(a, b)))

    def changes(self, a: TextLike, b: TextLike) -> list[Change]:
        reader = next((measure for measure in self._columns if isinstance(measure, Reader)), None)
        return reader.changes(a, b) if reader else []

    def results(self, scores: Floats, a: list[str], b: list[str]) -> list[Array]:
        """The predictions and, if it has any, the similarities, from its measures' scores."""
        predictions = self.predictions(scores, a, b)
        if not self.is_ranked or not a:
            return [predictions] + [np.zeros(0)] * self.is_ranked
        return [predictions, self.similarities(scores, Pairs.halves(Batch(a + b, False)))]

    def __repr__(self) -> str:
        return f"Model({list(self.measures)})"

    __str__ = __repr__

    def __textsim_traits__(self) -> Traits:
        return Traits.running(self.measures)

    def count_seen(self, a: list[str], b: list[str], scores: Floats | None = None) -> int:
        """How many of the pairs it was fitted on. Without hashes, their scores may give it away."""
        if self.training_pairs is not None:
            return int(np.isin(pair_hashes(a, b), self.training_pairs).sum())
        scores = self.scores(a, b) if scores is None else scores
        return len(a) * np.allclose(scores.mean(axis=0), self.typical, rtol=0, atol=1e-12)

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        return self.similarities(self.measured(pairs), pairs)

    def similarities(self, measured: Floats, pairs: Pairs) -> Floats:
        scores = self.closeness(measured)
        a, b = pairs.sides(pairs.batch.strings)
        if self.rules.top_if_equal:
            scores[alphanumerically_equal(a, b)] = 1.0
        if not (lengths := units.words(pairs.batch).lengths).all():
            for row in np.flatnonzero(np.minimum(*pairs.take(lengths)) == 0).tolist():
                if not (a[row].strip() and b[row].strip() and measured[row].any()):
                    scores[row] = 0.0
        scores[same_strings(pairs)] = 1.0
        return scores

    def measured(self, pairs: Pairs) -> Floats:
        return side_by_side(self._columns, pairs, self._order)

    def learnt(self, scores: Floats) -> Array:
        if not len(scores):  # which scikit-learn refuses
            return np.zeros(0) if isinstance(self.labels, Ratings) else self.labels.names[:0]
        predicted = np.ravel(self._asked(self.learner.predict, scores))
        return predicted.astype(float) if isinstance(self.labels, Ratings) else predicted

    def chances(self, scores: Floats) -> Floats:
        """A learner with no probabilities is sure of its prediction."""
        if len(scores) and hasattr(self.learner, "predict_proba"):
            return np.array(self._asked(self.learner.predict_proba, scores), float)
        return np.array(self.learnt(scores)[:, None] == self.classes, float)

    def _asked(self, method: Callable[[Floats], Array], scores: Floats) -> Array:
        with one_thread() if hasattr(self.learner, "fit") else nullcontext():  # if scikit-learn's
            return method(self.rules.features(scores))

    def closeness(self, scores: Floats) -> Floats:
        if isinstance(self.labels, Ratings):
            return self.labels.closeness(self.learnt(scores))
        expected_rank: Floats = (self.chances(scores) * self.labels.ranks).sum(axis=1)
        return expected_rank.clip(0, 1)

    def predictions(self, scores: Floats, a: list[str], b: list[str]) -> Array:
        return self.rules.settled(self.learnt(scores), self.labels, a, b)

    def probabilities(self, scores: Floats, a: list[str], b: list[str]) -> Floats:
        chances = self.chances(scores)
        if self.rules.top_if_equal and isinstance(self.labels, Classes):
            ranks = self.labels.ranks
            chances[alphanumerically_equal(a, b)] = ranks == ranks.max()
        return chances
