"""Overlap in which each word has a weight."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from ...arrays import Floats
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.profiles import UNSHARED_IDF, Profiles, WordWeights, profiles
from ..builtin import UnitMeasure
from ..counting import overlap
from ..registry import register
from ..routes import Keys
from .ngrams import cosine, unit_cosines


@register("weighted-overlap")
@dataclass(frozen=True, kw_only=True)
class WeightedOverlap(UnitMeasure):
    """The share of the two texts' information that lies in the words that both have.

    Formula: w(A ∩ B) / √(w(A) w(B)), where A and B are sets of words and w sums their idf, as
    tfidf finds it. Unlike in tfidf, a word counts once, and its weight is not squared.
    Cost: |a| + |b|.
    Source: Ochiai's (1957) coefficient, with weights as in Šarić et al. (2012).

    >>> corpus = ["the owl", "the bat", "the fox", "the hen"]
    >>> round(WeightedOverlap().with_corpus(corpus).similarity("the owl", "the bat"), 3)
    0.343
    """

    _weights: WordWeights | None = field(default=None, init=False, repr=False)

    symmetric = True
    _folds_characters = True
    _route = "index"

    def with_corpus(self, texts: Iterable[TextLike]) -> Self:
        corpus = units.units(Batch.of_corpus(texts), self._reading)
        return self._with(_weights=WordWeights.count(corpus))

    @property
    def needs_corpus(self) -> bool:
        return self._weights is None

    def _compare(self, pairs: Pairs) -> Floats:
        if self._weights is None:
            counts = overlap(pairs, self._units(pairs), 1)
            shared, sizes = counts.shared_types, (counts.types_a, counts.types_b)
            return cosine(shared, *(shared + UNSHARED_IDF * (size - shared) for size in sizes))
        return unit_cosines(pairs.batch.analysis(self._profiles), pairs)

    def _keys(self, batch: Batch) -> Keys:
        return Keys(batch.analysis(self._profiles), "cosine", self._twins(batch))

    def _profiles(self, batch: Batch) -> Profiles:
        """Each text's words, in proportion to the roots of their weights."""
        assert self._weights is not None
        words = units.units(batch, self._reading)
        found, spelt = next(profiles(words, 1)), words.vocabulary
        roots = np.sqrt(self._weights.of([spelt[word] for word in found.keys.tolist()]))
        return found.weighing(roots[found.grams]).to_unit_length()
