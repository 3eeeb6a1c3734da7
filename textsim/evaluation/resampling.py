"""The bootstrap (Efron 1979): intervals, and a paired test, from seeded samples of groups."""

import logging
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Floats, Indices
from .correlation import Estimate

Figure = Callable[[Indices], float]  # of some rows, which may repeat

_SAMPLES, _QUICK_ROWS, _QUICK_GROUPS = 500, 2500, 200
GROUPS_FOR_INTERVALS, _GROUPS_FOR_TESTS = 20, 10

_log = logging.getLogger(__name__)


class Resampled(NamedTuple):
    """A figure, and its value in each sample. A sample in which it is undefined has NaN."""

    value: float
    samples: Floats

    def estimate(self) -> Estimate:
        defined = self.samples[~np.isnan(self.samples)]
        low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (math.nan, math.nan)
        return Estimate(self.value, float(low), float(high))

    def p_against(self, other: "Resampled") -> float:
        """Two-sided: how often the samples' difference strays from the true one by its size."""
        difference = self.value - other.value
        strays = np.abs(self.samples - other.samples - difference)
        if np.isnan(strays).all():
            return math.nan
        return float((1 + (strays >= abs(difference) - 1e-12).sum()) / (1 + (strays >= 0).sum()))


def are_enough_to_test(groups: Indices) -> bool:
    """Warns if they are few, since the bootstrap then takes their spread for less than it is."""
    count = len(np.unique(groups))
    if count < GROUPS_FOR_INTERVALS:
        _log.warning(
            "There are only %d groups, so the intervals are too narrow%s.",
            *(count, ", and no difference is tested" * (count < _GROUPS_FOR_TESTS)),
        )
    return count >= _GROUPS_FOR_TESTS


def resampled(figures: Sequence[Figure], groups: Indices, quick: bool = False) -> list[Resampled]:
    """On the same samples. `groups` has a number for each row, and a group is drawn as a whole.

    With `quick`, the samples of a large table are smaller than it, and their spread is scaled to
    its size (Bickel, Götze and van Zwet 1997).
    """
    order = np.argsort(groups, kind="stable")
    starts, sizes = np.unique(groups[order], return_index=True, return_counts=True)[1:]
    count = drawn = len(sizes)
    if quick:
        drawn = min(count, max(_QUICK_GROUPS, count * _QUICK_ROWS // len(groups)))
    random, samples = np.random.default_rng(0), np.full((_SAMPLES, len(figures)), math.nan)
    for sample in samples if count > 1 else ():
        chosen = random.integers(count, size=drawn)
        ends = np.cumsum(sizes[chosen])
        shifts = starts[chosen] + sizes[chosen] - ends
        rows = order[np.arange(ends[-1]) + shifts.repeat(sizes[chosen])]
        sample[:] = [figure(rows) for figure in figures]
    values = np.array([figure(np.arange(len(groups))) for figure in figures])
    if drawn < count:
        samples = values + (samples - values) * math.sqrt(drawn / count)
    return list(map(Resampled, values.tolist(), samples.T))
