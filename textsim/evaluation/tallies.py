"""A figure that is pooled from counts in each segment, and so is cheap to resample."""

from collections.abc import Callable, Sequence

import numpy as np

from ..basics.arrays import Floats
from .correlation import Estimate
from .resampling import Resampled, resampled_sums

SAMPLES = 1000


class Tally:
    """`counts` has a column for each segment, and `figure` takes columns of their sums."""

    def __init__(
        self, counts: Floats, figure: Callable[[Floats], Floats], is_error_rate: bool
    ) -> None:
        self.counts, self.figure, self.is_error_rate = counts, figure, is_error_rate
        self.value = figure(counts.sum(axis=1, keepdims=True)).item()
        self.resampled = np.empty(0)  # only when it is needed, since it takes longer than the value

    def estimate(self) -> Estimate:
        resample([self])
        return Resampled(self.value, self.resampled).estimate()

    def p_against(self, other: "Tally") -> float:
        resample([self, other])
        own, others = (Resampled(tally.value, tally.resampled) for tally in (self, other))
        return own.p_against(others)

    def as_score(self, value: float) -> float:
        return max(0.0, 1 - value) if self.is_error_rate else min(1.0, value)


def resample(tallies: Sequence[Tally]) -> None:
    """The tallies of one corpus share their samples, and drawing those is most of the work."""
    if waiting := [tally for tally in tallies if len(tally.resampled) == 0]:
        sums = resampled_sums(np.vstack([tally.counts for tally in waiting]), SAMPLES)
        ends = np.cumsum([len(tally.counts) for tally in waiting])
        for tally, own in zip(waiting, np.split(sums, ends[:-1]), strict=True):
            tally.resampled = tally.figure(own)
