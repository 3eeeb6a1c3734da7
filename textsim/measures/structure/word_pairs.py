"""Whether the words that two texts share stand in the same order, and as far apart."""

from dataclasses import dataclass

from ... import kernels
from ...basics.arrays import Floats
from ...text.batch import Pairs
from ...text.inputs import TextLike
from ..builtin import UnitMeasure, from_correlation
from ..registry import built_in


@dataclass(frozen=True, kw_only=True)
class _WordPairs(UnitMeasure):
    dimension = "structure"
    _dimension_follows_unit = False

    def raw(self, a: TextLike, b: TextLike) -> float:
        return self._correlations(Pairs.of(a, b)).item()

    def _compare(self, pairs: Pairs) -> Floats:
        return from_correlation(self._correlations(pairs))

    def _correlations(self, pairs: Pairs) -> Floats:
        raise NotImplementedError


@built_in("word-pair-order")
class WordPairOrder(_WordPairs):
    """How many pairs of shared words come in the same order in both texts.

    Formula: (1 + τ) / 2, where τ is Kendall's correlation between the first positions of the shared
    words; 0 with fewer than two of them. `raw` gives τ, or NaN.
    Cost: |a| + |b| log |b|.
    Source: Hatzivassiloglou, Klavans and Eskin (1999).

    >>> round(WordPairOrder().similarity("owls hunt mice", "owls, mice hunt"), 3)  # 2 of 3 pairs
    0.667
    """

    symmetric = True

    def _correlations(self, pairs: Pairs) -> Floats:
        words = self._units(pairs)
        return kernels.word_pairs.order_correlations(*words.arrays, pairs.left, pairs.right)


@built_in("word-pair-distance")
class WordPairDistance(_WordPairs):
    """Whether pairs of shared words stand as far apart in b as in a.

    Formula: (1 + r) / 2, where r is Pearson's correlation between the signed distances of the
    words' first places in the two texts, each pair taken in a's order; 0 with fewer than three
    shared words. `raw` gives r, or NaN.
    Cost: |a| + |b|.
    Source: Hatzivassiloglou, Klavans and Eskin (1999), as DKPro Similarity defines it.

    >>> round(WordPairDistance().similarity("owls often hunt mice", "Owls never hunt mice."), 3)
    1.0
    """

    def _correlations(self, pairs: Pairs) -> Floats:
        words = self._units(pairs)
        return kernels.word_pairs.distance_correlations(*words.arrays, pairs.left, pairs.right)
