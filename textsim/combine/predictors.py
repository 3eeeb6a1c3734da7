"""Learners as plain arrays. The fields' names are those of the model file.

A scorer turns a row of features into a row of outputs, and a link turns that into a prediction.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..basics.arrays import Array, Floats

_CELLS_AT_A_TIME = 1 << 17


@dataclass(frozen=True, eq=False)
class Linear:
    weights: Floats  # features by outputs
    offsets: Floats

    @property
    def width(self) -> int:
        """How many numbers a row takes to work out."""
        return self.weights.size

    def outputs(self, x: Floats) -> Floats:
        # Not `@`, whose rounding depends on the number of rows.
        return np.asarray((x[:, None, :] * self.weights.T.copy()).sum(axis=2) + self.offsets)


@dataclass(frozen=True, eq=False)
class Polynomial:
    """A linear model on products of features, so that one feature can switch another off."""

    factors: Array  # terms by their features, counted from 1; 0 fills a short row
    weights: Floats  # terms by outputs
    offsets: Floats

    def __post_init__(self) -> None:
        if self.factors.dtype != np.int64 or self.factors.ndim != 2 or self.factors.min() < 0:
            raise ValueError("A polynomial's factors are not valid column numbers.")

    @property
    def width(self) -> int:
        return self.factors.size * len(self.offsets)

    def outputs(self, x: Floats) -> Floats:
        padded = np.ones((len(x), 1 + x.shape[1]))
        padded[:, 1:] = x
        terms = np.multiply.reduce(padded.take(self.factors.T, axis=1), axis=1)
        return Linear(self.weights, self.offsets).outputs(terms)


@dataclass(frozen=True, eq=False)
class NaiveBayes:
    means: Floats  # classes by features
    variances: Floats
    priors: Floats

    @property
    def width(self) -> int:
        return self.means.size

    def outputs(self, x: Floats) -> Floats:
        squares = (x[:, None, :] - self.means) ** 2 / self.variances
        spread = (squares + np.log(2 * np.pi * self.variances)).sum(axis=2)
        return np.asarray(np.log(np.maximum(self.priors, 1e-300)) - spread / 2)


@dataclass(frozen=True, eq=False)
class RadialBasis:
    vectors: Floats  # support vectors by features
    gamma: float
    weights: Floats  # support vectors by outputs
    offsets: Floats

    @property
    def width(self) -> int:
        return max(1, self.vectors.size)

    def outputs(self, x: Floats) -> Floats:
        gaps = x[:, None, :] - self.vectors
        closeness = np.exp(-self.gamma * np.einsum("rvf,rvf->rv", gaps, gaps))
        return np.asarray(np.einsum("rv,vo->ro", closeness, self.weights) + self.offsets)


@dataclass(frozen=True, eq=False)
class Trees:
    """The nodes of all trees. A row goes to the second child if its feature is over the threshold.

    A leaf is both its own children, and other children come after their parent.
    """

    roots: Array
    features: Array
    thresholds: Floats
    children: Array  # nodes by 2
    values: Floats  # nodes by outputs
    offsets: Floats
    single_precision: bool  # whether the learner rounded its features so
    median_weights: Floats | None = None  # to take the trees' weighted median, not their sum

    def __post_init__(self) -> None:
        count, places = len(self.values), (self.roots, self.features, self.children)
        shapes = [array.shape for array in (*places, self.thresholds)]
        if shapes != [(len(self.roots),), (count,), (count, 2), (count,)] or any(
            array.dtype not in (np.int32, np.int64) or array.min() < 0 for array in places
        ):
            raise ValueError("A tree's arrays do not fit together.")
        if (self.children < np.arange(count)[:, None]).any() or self.children.max() >= count:
            raise ValueError("A tree has a loop, or a branch that leads nowhere.")

    @property
    def width(self) -> int:
        return len(self.roots) * len(self.offsets)

    def outputs(self, x: Floats) -> Floats:
        x = x.astype(np.float32) if self.single_precision else x
        starts = np.arange(len(x))[:, None] * x.shape[1]
        nodes, before = np.tile(self.roots, (len(x), 1)), None
        while before is None or (nodes != before).any():
            over = x.take(starts + self.features.take(nodes)) > self.thresholds.take(nodes)
            before, nodes = nodes, self.children.take(2 * nodes + over)
        values = self.values[nodes]
        if self.median_weights is None:
            return np.asarray(values.sum(axis=1) + self.offsets)
        order = values[:, :, 0].argsort(axis=1)
        reached = self.median_weights[order].cumsum(axis=1)
        middle = (reached >= reached[:, -1:] / 2).argmax(axis=1)
        return np.asarray(values[np.arange(len(x)), order[np.arange(len(x)), middle]])


Scorer = Linear | Polynomial | NaiveBayes | RadialBasis | Trees
SCORERS: dict[str, Any] = {
    "linear": Linear,
    "polynomial": Polynomial,
    "naive-bayes": NaiveBayes,
    "radial-basis": RadialBasis,
    "trees": Trees,
}

_RATING_LINKS = ("identity", "exp", "logistic")
_DUEL_LINKS = ("votes", "coupled")  # an output for each two classes, positive for the first
_LINKS = (*_RATING_LINKS, "largest", "softmax", "shares", "logistic-shares", *_DUEL_LINKS)


@dataclass(frozen=True, eq=False)
class Predictor:
    scorer: Scorer
    link: str
    classes: Array | None
    scale: Floats  # features are multiplied by this, then shifted
    shift: Floats
    sigmoids: Floats | None = None  # for "coupled": Platt's slopes, then his intercepts
    top: float = 1.0  # for "logistic": the rating that it approaches

    def __post_init__(self) -> None:
        if self.link not in _LINKS or (self.classes is None) != (self.link in _RATING_LINKS):
            raise ValueError(f"The link {self.link!r} does not suit the labels.")

    def check(self, rows: Floats) -> None:
        """That the arrays suit these rows of features, and the classes."""
        count = 1 if self.classes is None else len(self.classes)
        count = count * (count - 1) // 2 if self.link in _DUEL_LINKS else count
        if self._outputs(rows).shape != (len(rows), count) or (
            isinstance(self.scorer, Trees) and self.scorer.features.max() >= rows.shape[1]
        ):
            raise ValueError("its learner does not fit its measures and labels")

    def predict(self, features: Floats, /) -> Array:
        outputs = self._outputs(features)
        if self.classes is None:
            if self.link == "logistic":
                return self.top * logistic(outputs[:, 0])
            return np.exp(outputs[:, 0]) if self.link == "exp" else outputs[:, 0]
        if self.link in _DUEL_LINKS:
            first, second = np.triu_indices(len(self.classes), 1)
            winners: Array = np.where(outputs > 0, first, second)
            outputs = (winners[:, :, None] == np.arange(len(self.classes))).sum(axis=1)
        return np.asarray(self.classes[outputs.argmax(axis=1)])

    @property
    def predict_proba(self) -> Callable[[Floats], Floats]:
        if self.link in (*_RATING_LINKS, "largest", "votes"):
            raise AttributeError("predict_proba")
        return self._probabilities

    def _probabilities(self, features: Floats) -> Floats:
        outputs = self._outputs(features)
        if self.link == "softmax":
            outputs = np.exp(outputs - outputs.max(axis=1, keepdims=True))
        elif self.link == "logistic-shares":
            outputs = logistic(outputs)
        elif self.link == "coupled":
            assert self.sigmoids is not None
            assert self.classes is not None
            wins = logistic(-outputs * self.sigmoids[0] - self.sigmoids[1])
            outputs = _coupled(wins.clip(1e-7, 1 - 1e-7), len(self.classes))
        outputs = outputs.clip(0)
        outputs[~outputs.any(axis=1)] = 1  # where no class has a share, all are as likely
        return np.asarray(outputs / outputs.sum(axis=1, keepdims=True))

    def _outputs(self, features: Floats) -> Floats:
        x, step = features * self.scale + self.shift, 1 + _CELLS_AT_A_TIME // self.scorer.width
        if len(x) <= step:
            return self.scorer.outputs(x)
        blocks = [self.scorer.outputs(x[at : at + step]) for at in range(0, len(x), step)]
        return np.concatenate(blocks)


def logistic(x: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -x)))


def _coupled(wins: Floats, count: int) -> Floats:
    """Class probabilities from those of the duels: Wu, Lin and Weng (2004), their second method.

    It iterates and stops as LIBSVM does, since the exact solution differs in the third digit.
    """
    first, second = np.triu_indices(count, 1)
    beats = np.zeros((len(wins), count, count))
    beats[:, first, second], beats[:, second, first] = wins, 1 - wins
    q = (beats**2).sum(axis=1)[:, None, :] * np.eye(count) - beats * beats.transpose(0, 2, 1)
    p = np.full((len(wins), count), 1 / count)

    def excess() -> Floats:
        pulls = (q * p[:, None, :]).sum(axis=2)
        return np.asarray(pulls - (p * pulls).sum(axis=1, keepdims=True))

    for _ in range(max(100, count)):
        going = np.abs(excess()).max(axis=1) >= 0.005 / count
        if not going.any():
            break
        for k in range(count):
            p[going, k] -= (excess()[:, k] / q[:, k, k])[going]
            p[going] /= p[going].sum(axis=1, keepdims=True)
    return p
