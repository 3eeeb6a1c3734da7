"""What a model predicts: ratings in a range, or classes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..basics.arrays import Array, Floats
from ..basics.errors import InputError

_DECIMAL = re.compile(r"\s*-?\d*[.,]\d+\s*")


@dataclass(frozen=True)
class Ratings:
    """The least and the greatest label in training."""

    low: float
    high: float

    def __post_init__(self) -> None:
        if not -np.inf < self.low <= self.high < np.inf:
            raise InputError(f"The labels cannot run from {self.low} to {self.high}.")

    def closeness(self, predictions: Floats) -> Floats:
        shares = (predictions - self.low) / (self.high - self.low or 1)
        return np.minimum(np.maximum(shares, 0), 1)  # faster than clip for one pair


@dataclass(frozen=True, eq=False)
class Classes:
    names: Array  # in the order of the learner's probabilities
    order: list[Any] | None  # least similar first

    def __post_init__(self) -> None:
        if self.order is None:
            return
        if len(set(self.order)) < len(self.order):
            raise InputError(f"order names a class twice: {self.order}. Name each once.")
        if absent := [name for name in self.names.tolist() if name not in self.order]:
            raise InputError(
                f"order lacks the class {absent[0]!r}. List all of {self.names.tolist()}, least "
                "similar first."
            )

    @classmethod
    def of(cls, names: Array, order: Sequence[Any] | None) -> "Classes":
        """Numbers rank themselves."""
        if isinstance(order, str):
            raise TypeError(f"order must be a list of the classes, not {order!r}.")
        names = np.array(np.asarray(names).tolist())  # pandas gives objects
        if order is None:
            return cls(names, np.sort(names).tolist() if names.dtype.kind in "biuf" else None)
        return cls(names, np.array(list(order)).tolist())

    @property
    def ranks(self) -> Floats:
        """Of `names`, from 0 to 1."""
        if self.order is None:
            raise InputError(
                f"It is not known which of the classes {self.names.tolist()} is the most similar. "
                "Fit the combiner with order=[...], least similar first."
            )
        places = [self.order.index(name) for name in self.names.tolist()]
        return np.array(places, np.float64) / max(1, len(self.order) - 1)


def checked_labels(y: Any, count: int) -> Array:
    if y is None or isinstance(y, str):
        raise TypeError(f"y must hold a label for each pair, not {y!r}.")
    values = y.to_numpy().tolist() if hasattr(y, "to_numpy") else list(y)
    labels = np.array(values, object)
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    if labels.shape != (count,):
        raise InputError(
            f"There are {count:,} pairs, but y has the shape {labels.shape}. Give one label for "
            "each pair."
        )
    if not count:
        raise InputError("There are no pairs to learn from. Pass some pairs, each with a label.")
    for row, label in enumerate(labels):
        is_number = isinstance(label, int | float | np.number | np.bool_)
        if not (np.isfinite(label) if is_number else isinstance(label, str)):
            raise InputError(
                f"y has {label!r} in row {row}, counting from 0, but a label is a number or a "
                "string. Fill it in, or drop the row."
            )
        if isinstance(label, str) != isinstance(labels[0], str):
            raise InputError(
                f"y has {labels[0]!r} in row 0 and {label!r} in row {row}, but labels are all "
                "numbers or all strings. Correct it, or drop the row."
            )
    return np.array(labels.tolist())


def look_like_classes(labels: Array) -> bool:
    if labels.dtype.kind == "U" and (rating := next(filter(_DECIMAL.fullmatch, labels), None)):
        raise InputError(
            f"y has the string {str(rating)!r}, which looks like a rating. Convert the labels to "
            "numbers, or pass a classifier as the estimator."
        )
    return labels.dtype.kind not in "iuf" or set(labels.tolist()) == {0, 1}
