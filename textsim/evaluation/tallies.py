"""A figure that is pooled from counts in each segment, and so is cheap to resample."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..basics.arrays import Floats, Indices
from .correlation import Estimate
from .resampling import Resampled

SAMPLES = 1000
_CELLS = 1 << 16  # drawn at a time, so that they stay in the processor's cache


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
        counts = np.vstack([tally.counts for tally in waiting])
        sums = np.hstack([counts @ block.T.astype(float) for block in _draws(counts.shape[1])])
        ends = np.cumsum([len(tally.counts) for tally in waiting])
        for tally, own in zip(waiting, np.split(sums, ends[:-1]), strict=True):
            tally.resampled = tally.figure(own)


def _draws(segments: int) -> Iterator[Indices]:
    """Blocks of samples. A sample is a row that says how often each segment was drawn."""
    random, step = np.random.default_rng(0), max(1, _CELLS // segments)
    for done in range(0, SAMPLES, step):
        rows = np.arange(min(step, SAMPLES - done))[:, None]
        drawn = random.integers(segments, size=(len(rows), segments)) + segments * rows
        yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
