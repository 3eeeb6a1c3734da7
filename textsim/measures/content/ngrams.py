"""Overlap of the two texts' n-grams."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...basics.arrays import Array, Floats
from ...basics.validation import check_flag
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.profiles import Profiles
from ..builtin import UnitMeasure, ratio
from ..counting import Orders, Overlap, checked_orders, counted, overlap, span
from ..registry import built_in
from ..routes import Keys
from ..traits import Indexed, Traits

_WHOLES: dict[str, Callable[[Array, Array, Array], Array]] = {
    "union": lambda shared, a, b: a + b - shared,
    "a": lambda shared, a, b: a,
    "mean": lambda shared, a, b: (a + b) / 2,
    "min": lambda shared, a, b: np.minimum(a, b),
    "max": lambda shared, a, b: np.maximum(a, b),
}


@dataclass(frozen=True, kw_only=True)
class NGramMeasure(UnitMeasure):
    """A formula over what the n-grams of two texts have in common."""

    n: Orders = 3

    symmetric = True
    _whole = "cosine"  # what the number of shared n-grams is divided by

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(n=checked_orders(self.n))

    def __textsim_traits__(self) -> Traits:
        route = Indexed(self._keys, self._reading, span(self.n))
        return super().__textsim_traits__()._replace(depth=span(self.n)[1], route=route)

    def _compare(self, pairs: Pairs) -> Floats:
        return self._formula(overlap(pairs, self._units(pairs), self.n))

    def _formula(self, counts: Overlap) -> Floats:
        shared, a, b = counts.shared_types, counts.types_a, counts.types_b
        return ratio(shared, _WHOLES[self._whole](shared, a, b))

    def _keys(self, batch: Batch) -> Keys:
        return Keys(batch.analysis(self._profiles), self._whole, self._equality_labels(batch))

    def _profiles(self, batch: Batch) -> Profiles:
        return counted(units.units(batch, self._reading), self.n).weighing(1)


@built_in("ngram-jaccard")
class NGramJaccard(NGramMeasure):
    """The share of all distinct n-grams that both texts have. With word trigrams, this is Ferret.

    Formula: |A ∩ B| / |A ∪ B|, on sets of n-grams.
    Cost: n (|a| + |b|).
    Source: Lyon, Malcolm and Dickerson (2001).

    >>> NGramJaccard(n=1).similarity("red fox", "red fox runs home")
    0.5
    """

    _whole = "union"


@built_in("ngram-containment")
class NGramContainment(NGramMeasure):
    """The share of a's distinct n-grams that b has too.

    Formula: |A ∩ B| / |A|, on sets of n-grams.
    Cost: n (|a| + |b|).
    Source: Broder (1997).

    >>> NGramContainment(n=2).similarity("red fox sleeps", "red fox runs home")
    0.5
    """

    symmetric = False
    _whole = "a"


@built_in("ngram-dice")
class NGramDice(NGramMeasure):
    """The number of shared distinct n-grams, divided by the mean number in the two texts.

    Formula: 2 |A ∩ B| / (|A| + |B|), on sets of n-grams.
    Cost: n (|a| + |b|).
    Source: Dice (1945).

    >>> NGramDice(n=2, unit="char").similarity("night", "nacht")
    0.25
    """

    _whole = "mean"


@built_in("ngram-overlap")
class NGramOverlap(NGramMeasure):
    """The number of shared distinct n-grams, divided by the number in the text that has fewer.

    Formula: |A ∩ B| / min(|A|, |B|), on sets of n-grams.
    Cost: n (|a| + |b|).
    Source: Manning and Schütze (1999).

    >>> NGramOverlap(n=1).similarity("red fox runs home", "red fox")
    1.0
    """

    _whole = "min"


@built_in("ngram-cosine")
class NGramCosine(NGramMeasure):
    """The cosine between the two texts' n-gram counts.

    Formula: x · y / (‖x‖ ‖y‖), on counts; with `binary`, an n-gram counts once.
    Cost: n (|a| + |b|).
    Source: Salton and McGill (1983).

    >>> NGramCosine(n=1).similarity("no no yes", "no yes yes")
    0.8
    """

    binary: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_flag("binary", self.binary)

    def _formula(self, counts: Overlap) -> Floats:
        if self.binary:
            return cosine(counts.shared_types, counts.types_a, counts.types_b)
        return cosine(counts.product, counts.squares_a, counts.squares_b)

    def _profiles(self, batch: Batch) -> Profiles:
        counts = counted(units.units(batch, self._reading), self.n)
        return counts.weighing(1 if self.binary else counts.weights)


def cosine(product: Array, squares_a: Array, squares_b: Array) -> Floats:
    return np.minimum(ratio(product, np.sqrt(np.multiply(squares_a, squares_b, dtype=float))), 1.0)
