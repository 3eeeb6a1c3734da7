"""The n-grams that pairs have in common, counted once for all the measures that ask."""

from typing import NamedTuple

import numpy as np

from .. import kernels
from ..basics.arrays import Floats, Indices
from ..basics.errors import InputError
from ..basics.validation import whole_number
from ..text.batch import Pairs
from ..text.profiles import Profiles, pooled, profiles
from ..text.sequences import Sequences

LONGEST_NGRAM = 100

# One n, or the lowest and the highest of a range.
Orders = int | tuple[int, int]


class Overlap(NamedTuple):
    """Counts for each pair, in the kernel's order. Squares and product are of frequencies."""

    types_a: Indices
    types_b: Indices
    shared_types: Indices
    clipped: Indices
    product: Indices
    squares_a: Indices
    squares_b: Indices
    shared_squares_a: Indices
    shared_squares_b: Indices


def checked_orders(n: object) -> Orders:
    if not isinstance(n, tuple | list):
        return whole_number("n", n, 1, LONGEST_NGRAM)
    ends = [whole_number("n", end, 1, LONGEST_NGRAM) for end in n]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise InputError(
            f"n must be one number, or a lowest and a highest such as (1, 2), not {n}."
        )
    return ends[0], ends[1]


def span(n: Orders) -> tuple[int, int]:
    return (n, n) if isinstance(n, int) else n


def overlap(pairs: Pairs, units: Sequences, n: Orders) -> Overlap:
    """The counts for one order, or pooled over a range of them."""
    lowest, highest = span(n)
    counts = pairs.counted.get((Overlap, units))
    if counts is None or len(counts) < highest:
        counts = pairs.counted[Overlap, units] = _count(units, pairs.left, pairs.right, highest)
    return Overlap(
        *(counts[lowest - 1] if lowest == highest else counts[lowest - 1 : highest].sum(0))
    )


def counted(units: Sequences, n: Orders) -> Profiles:
    """Each text's n-grams of one order, or of a range of them, with their counts."""
    lowest, highest = span(n)
    return pooled(list(profiles(units, highest, lowest)))


def matches(pairs: Pairs, units: Sequences, depth: int) -> Indices:
    """`[order - 1, pair]`: the shared n-grams, each as often as it occurs in both texts."""
    counts: Indices | None = pairs.counted.get(units)
    if counts is None or len(counts) < depth:
        counts = pairs.counted[units] = np.empty((depth, len(pairs)), np.int64)
        ngrams, left, right = kernels.ngrams, pairs.left, pairs.right
        if ngrams.short_matches(units.ids, units.offsets, units.size, left, right, counts):
            long = np.flatnonzero(counts[0] < 0)
            counts[:, long] = _count(units, left[long], right[long], depth)[:, ngrams.CLIPPED]
    return counts[:depth]


def _count(units: Sequences, left: Indices, right: Indices, depth: int) -> Indices:
    counts = np.empty((depth, kernels.ngrams.COUNTS, len(left)), np.int64)
    kernels.ngrams.overlaps(units.ids, units.offsets, left, right, counts)
    return counts


def share(common: Indices, of: str, pairs: Pairs, offsets: Indices, n: int = 1) -> Floats:
    """`common` over the number of n-grams in "a" or "b", or over their "mean" or "max"."""
    formulas = kernels.formulas
    return formulas.shares(common, offsets, pairs.left, pairs.right, n, formulas.WHOLES[of])
