"""Cutting work into chunks of like cost."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...basics.arrays import Array, Indices
from ...measures.base import Measure, traits_of

# Some milliseconds of work: enough to hide the cost of a call, while a chunk's arrays still fit
# the processor's cache and Ctrl-C is heard at once.
_BUDGET = 600_000
PER_PAIR = 40  # what a pair of empty texts costs, in characters


def rough_lengths(texts: list[str]) -> Indices:
    """In a long list, one text stands for its neighbours: measuring all would rival scoring."""
    step = min(16, 1 + len(texts) // 4096)
    return np.fromiter(map(len, texts[::step]), np.int64).repeat(step)[: len(texts)]


def costs(measures: Sequence[Measure], lengths_a: Indices, lengths_b: Indices | int) -> Array:
    """Of each pair."""
    linear, quadratic = map(max, zip(*(traits_of(m).cost for m in measures), strict=True))
    by_length: Array = linear * (lengths_a + lengths_b + PER_PAIR)
    return by_length + quadratic * lengths_a * lengths_b if quadratic else by_length


def count_for(cost: float) -> int:
    """How many chunks so much work makes."""
    return int(cost // _BUDGET) + 1


def runs(costs: Array, count: int) -> list[slice]:
    """Up to so many runs. An item that is over a run's share by itself ends its run."""
    count = min(count, len(costs))
    if count < 2:
        return [slice(0, len(costs))] * count
    spent = np.cumsum(costs)
    stops = np.searchsorted(spent, np.arange(1, count) * (spent[-1] / count)) + 1
    return [slice(*ends) for ends in pairwise(sorted({0, *stops.tolist(), len(spent)}))]
