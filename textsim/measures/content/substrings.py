"""Stretches that two texts share, exactly or nearly."""

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats
from ...basics.validation import check_choice, whole_number
from ...text.batch import Pairs
from ..builtin import UnitMeasure, ratio
from ..counting import share
from ..limits import CELL_BY_CELL
from ..registry import built_in
from ..traits import Cost

_NEAR_CHARACTERS = ("dt", "gj", "lr", "mn", "bpv", "aeiou", ",.")


@built_in("exact")
class Exact(UnitMeasure):
    """Whether the two texts have the same units in the same order.

    Formula: 1 or 0.
    Cost: |a| + |b|.
    Source: Bär, Zesch and Gurevych (2015).

    >>> Exact().similarity("Stop.", "stop!"), Exact(unit="word").similarity("Stop.", "stop!")
    (0.0, 1.0)
    """

    unit: str = "char"

    symmetric = True

    def _compare(self, pairs: Pairs) -> Floats:
        texts = self._units(pairs)
        scores = np.zeros(len(pairs))
        equal, _ = kernels.formulas.equal_pairs(texts.ids, texts.offsets, pairs.left, pairs.right)
        scores[equal] = 1
        return scores


@built_in("longest-substring")
class LongestSubstring(UnitMeasure):
    """The longest unbroken stretch that both texts contain.

    Formula: 2 L / (|a| + |b|). With `normalize` "a", "b" or "max", L is divided by that length
    instead.
    Cost: (|a| + |b|) log L, with linear memory.
    Source: Gusfield (1997).

    >>> LongestSubstring().similarity("seaside", "inside")  # "side"
    0.6153846153846154
    """

    unit: str = "char"
    normalize: str = "mean"

    symmetric = True
    _cost = Cost(linear=5)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("normalize", self.normalize, ("mean", "a", "b", "max"))
        self._set(symmetric=self.normalize in ("mean", "max"))

    def _compare(self, pairs: Pairs) -> Floats:
        texts = self._units(pairs)
        longest = kernels.substrings.tile(*texts.arrays, pairs.left, pairs.right, 1, True)
        return share(longest, self.normalize, pairs, texts.offsets)


@built_in("greedy-string-tiling")
class GreedyStringTiling(UnitMeasure):
    """How much of a is made of pieces of b, in any order.

    Formula: covered / |a|. The longest common substring that is not yet covered in either text is
    marked as covered. This repeats until no such substring has at least `min_match` units. A tie
    goes to the first place in a, then in b. Case is folded.
    Cost: at most |a| + |b| for each distinct length of tile, with linear memory.
    Source: Wise (1996).

    >>> GreedyStringTiling().similarity("night owl", "owl at night")  # all but the space
    0.8888888888888888
    """

    unit: str = "char"
    min_match: int = 3

    _folds_characters = True
    _cost = Cost(linear=10)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(min_match=whole_number("min_match", self.min_match))

    def _compare(self, pairs: Pairs) -> Floats:
        texts, left, right, shortest = self._units(pairs), pairs.left, pairs.right, self.min_match
        covered = kernels.tiling.tile(texts.ids, texts.offsets, left, right, shortest)
        if (hard := covered < 0).any():
            covered[hard] = kernels.substrings.tile(
                *texts.arrays, left[hard], right[hard], shortest, False
            )
        return share(covered, "a", pairs, texts.offsets)


@built_in("monge-elkan")
class MongeElkan(UnitMeasure):
    """The best local alignment, in which one long gap costs less than many short ones.

    Formula: best score / (5 min(|a|, |b|)). A match gains 5 and a mismatch loses 3, but characters
    of one group (dt, gj, lr, mn, bpv, aeiou, comma and period) gain 3. A gap loses 5, and 1 for
    each unit after its first. A text inside the other scores 1.
    Cost: |a| |b|.
    Source: Monge and Elkan (1997).

    >>> MongeElkan().similarity("bad", "pat")  # (3 + 5 + 3) / 15
    0.7333333333333333
    """

    unit: str = "char"

    symmetric = True
    _cost = Cost(quadratic=0.3)
    _limit = CELL_BY_CELL

    def _compare(self, pairs: Pairs) -> Floats:
        self._check_lengths(pairs)
        texts, kernel = self._units(pairs), kernels.alignment
        groups = self._groups(texts.size)
        best = kernel.best_local_scores(texts.ids, texts.offsets, groups, pairs.left, pairs.right)
        return ratio(best, kernel.MATCH * np.minimum(*pairs.take(texts.lengths)))

    def _groups(self, size: int) -> Array:
        groups = np.zeros(max(size, 128), np.int8)
        if self.unit == "char":
            for number, characters in enumerate(_NEAR_CHARACTERS, 1):
                groups[list(characters.encode())] = number
        return groups
