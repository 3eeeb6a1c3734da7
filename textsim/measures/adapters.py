"""Users' functions and objects, dressed as measures."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, Self

import numpy as np

from ..basics.arrays import Floats, State
from ..text.batch import Pairs
from ..text.inputs import TextLike
from ..text.text import Text
from .base import Measure, checked_score, state_of


class FunctionMeasure(Measure):
    """A function of two strings. It sees them in NFC, and never equal or blank."""

    def __init__(
        self, function: Callable[[str, str], float], spec: str, dimension: str, symmetric: bool
    ) -> None:
        self.function = function
        self.dimension = dimension
        self.symmetric = symmetric
        self._spec = spec

    def prepare(self, text: Text) -> str:
        return text.string

    def compare(self, x: str, y: str) -> float:
        return self.function(x, y)

    def __str__(self) -> str:
        return self._spec


class ObjectMeasure(Measure):
    """An object with a `similarity` of its own, which is asked about every pair."""

    def __init__(self, inner: Any, spec: str, dimension: str, symmetric: bool) -> None:
        self.inner = inner
        self.dimension = dimension
        self.symmetric = symmetric
        self.reflexive = getattr(inner, "reflexive", True)
        self._spec = spec

    def raw(self, a: TextLike, b: TextLike) -> float:
        return float(getattr(self.inner, "raw", self.similarity)(a, b))

    def with_corpus(self, texts: Iterable[TextLike]) -> Self:
        has_statistics = hasattr(self.inner, "with_corpus")
        return self._around(self.inner.with_corpus(texts)) if has_statistics else self

    def state(self) -> State:
        return state_of(self.inner)

    def with_state(self, state: State) -> Self:
        return self._around(self.inner.with_state(state))

    def _around(self, inner: Any) -> Self:
        fitted = copy.copy(self)
        fitted.inner = inner
        return fitted

    @property
    def needs_corpus(self) -> bool:
        return bool(getattr(self.inner, "needs_corpus", False))

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        texts = zip(*pairs.sides(pairs.batch.texts), strict=True)
        return np.array([checked_score(self.inner.similarity(a, b), self, a, b) for a, b in texts])

    def __str__(self) -> str:
        return self._spec
