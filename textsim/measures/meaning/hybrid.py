"""The default of search: shared words and meaning together."""

from dataclasses import field
from typing import Any

import numpy as np

from ... import kernels
from ...basics.arrays import Floats, Indices
from ...basics.validation import real_number
from ...text.batch import Batch, Pairs
from ..base import score_pairs, traits_of
from ..builtin import BuiltInMeasure
from ..registry import MeasureLike, batch_measure, built_in
from ..routes import in_pieces
from ..traits import Following, Indexed, Mixed, Traits
from ..wrapper import Wrapper
from .word_pieces import directions_of

_WORDS = "bm25(unit=term, k1=1.2, b=0.6)"  # a lower b lets a passage compete with short texts


@built_in("hybrid", symmetric=False)
class Hybrid(Wrapper):
    """How well the text b, or its best passage, answers the query a by its words and its meaning.

    Formula: 1 - (1 - s)³, where s = `weight` w + (1 - `weight`) c². Here w is the greatest score by
    `measure` of a against b, or against one of b's passages of up to 400 characters. c is the
    greatest by static-embedding. The cube only lifts a near copy to about 0.9.
    Cost: |a| + |b|. A search uses an inverted index and multiplies blocks of vectors.
    Source: textsim's own, after the weighted sum of Bruch, Gai and Ingber (2023).

    >>> hybrid = Hybrid().similarity
    >>> hybrid("gateau", "Un gâteau") > hybrid("gateau", "A cake") > hybrid("gateau", "An owl")
    True
    """

    measure: MeasureLike = field(default=_WORDS, compare=False)
    weight: float = 0.6

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(weight=float(real_number("weight", self.weight, 0, 1)), dimension="content")
        if self._inner == batch_measure(_WORDS):  # so that a loaded one is written as a new one
            self._set(measure=_WORDS)

    def __textsim_traits__(self) -> Traits:
        traits, inner = Traits.running({"measure": self._inner}), traits_of(self._inner)
        if not (isinstance(inner.route, Indexed) and inner.route.reading):
            return traits
        route = Mixed(inner.route, self._by_words, directions_of, self.weight)
        following = inner.following and Following(self._changed, self._drift)
        return traits._replace(route=route, following=following)

    def _compare(self, pairs: Pairs) -> Floats:
        batch, pieces = in_pieces(pairs.batch)
        right, starts = pieces.spread(pairs.right)
        left = pairs.left.repeat(np.diff(starts))
        cosines = kernels.transport.products(batch.analysis(directions_of), left, right)
        words = self._by_words(Pairs(batch, left, right))
        return kernels.mixing.of_pieces(words, cosines, starts, self.weight)

    def _by_words(self, pairs: Pairs) -> Floats:
        """An index would not find a passage that merely counts as equal."""
        inner = self._inner
        if isinstance(inner, BuiltInMeasure) and isinstance(traits_of(inner).route, Indexed):
            return inner._compare(pairs)  # noqa: SLF001
        return score_pairs(inner, pairs)

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        return corpus.texts

    def _changed(self, batch: Batch, signs: Indices) -> "Hybrid":
        following: Any = traits_of(self._inner).following
        return self._with(_inner=following.changed(batch, signs))

    def _drift(self, earlier: "Hybrid") -> float:
        following: Any = traits_of(self._inner).following
        return float(following.drift(earlier._inner))  # noqa: SLF001
