"""How a measure scores a whole corpus: it counts in each segment, and judges the sums."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from ..text.batch import Pairs


class Segments(NamedTuple):
    """Pairs `bounds[s]` to `bounds[s + 1]` are the hypothesis of segment s with each reference."""

    pairs: Pairs
    bounds: Indices

    def best(self, by_pair: Array) -> Indices:
        """For each segment, the first of its pairs with the greatest value."""
        starts = self.bounds[:-1]
        greatest = np.maximum.reduceat(by_pair, starts).repeat(np.diff(self.bounds))
        winners = np.flatnonzero(by_pair == greatest)
        return winners[np.searchsorted(winners, starts)]


class Pooling(NamedTuple):
    counts: Callable[[Segments], Array]  # a row for each kind of count, a column for each segment
    figure: Callable[[Floats], Floats]  # from columns of summed counts, a figure for each
    is_error_rate: bool = False


def for_mean(scores: Floats) -> Floats:
    return np.vstack([scores, np.ones(len(scores))])


def mean(totals: Floats) -> Floats:
    return np.asarray(totals[0] / totals[1])
