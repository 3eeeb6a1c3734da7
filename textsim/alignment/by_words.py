"""The stretches of words that two texts share. See docs/reference/reuse-methods.md."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Floats, Indices
from ..text.placed import Placed

SURE_RUN = 12  # words in a row that are a passage, whatever they gain
REACH = 3  # content words within which two make a seed

_GAPS = 120, 55  # words between the seeds of a cluster, in a and in b
_LEAST_SEEDS = 3
_MARGIN = 30  # words around a cluster, from which trimming starts
_LEAST_GAIN = 45
# In a and in b, beyond which a box is cut in two. A copier may well skip some of the source.
_DEEPEST_HOLES, _DEEPEST_EITHER_WAY = (20, 57), (17, 17)
_MOST_REUSED = 2 / 3  # of a box's side of b, for other boxes to have taken
_PRICES = np.array([1.0, 1.0])

# A summary takes its words from all over b, so b's cost little, and a's cost more.
_SUMMARY_PRICES = np.array([2.0, 0.07])
_SUMMARY_GAP, _SUMMARY_GAIN, _SUMMARY_RATIO, _SUMMARY_TAKEN = 21, 100, 2.5, 0.15
_LONGEST_SUMMARISED, _MOST_SUMMARIES = 5000, 5  # a longer text has nearly every word somewhere


class Box(NamedTuple):
    """In words."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int


def boxes(a: Placed, b: Placed, either_way: bool = False) -> list[Box]:
    """In the order of a, in which they do not overlap. With `either_way`, b may be the copy."""
    middle = len(a.words)
    if middle == len(b.words) and np.array_equal(a.words, b.words):
        return [Box(0, middle, 0, middle)] if middle else []
    search = _Search(a, b)
    for box in search.clusters(*_GAPS):
        search.add_passages(box, _DEEPEST_EITHER_WAY if either_way else _DEEPEST_HOLES)
    search.add_sure_runs()
    if len(b.words) <= _LONGEST_SUMMARISED:
        for box in search.clusters(_SUMMARY_GAP, len(b.words))[:_MOST_SUMMARIES]:
            search.add_summary(box)
    return sorted(Box(p, q, r - middle, s - middle) for p, q, r, s in search.found)


def likeness(a: Indices, b: Indices) -> float:
    """The mean of Dice's coefficients for the words and for the pairs of words."""
    one, other = a.tolist(), b.tolist()
    if one == other:
        return 1.0
    words = (Counter(one) & Counter(other)).total()
    pairs = (Counter(pairwise(one)) & Counter(pairwise(other))).total()
    return words / (len(one) + len(other)) + pairs / max(1, len(one) + len(other) - 2)


def by_sentence(words: Placed, shared: Array, counted: Array) -> Floats:
    """For each word, the share of the counted words of its sentence or line that are shared."""
    owners = (words.breaks > 0).cumsum()
    parts, wholes = np.bincount(owners, shared & counted), np.bincount(owners, counted)
    return np.asarray(np.where(wholes > 0, parts / wholes.clip(1), 1.0)[owners])


class _Search:
    """Here, b's words are numbered on from a's."""

    def __init__(self, a: Placed, b: Placed) -> None:
        words, stems, breaks, self._sizes = map(np.concatenate, zip(a[:4], b[:4], strict=True))
        self._middle, offsets = len(a.words), np.array([0, len(a.words), len(words)])
        stems, twos = kernels.seeds.numbered(stems, stems), kernels.seeds.doubled(words, 1, offsets)
        self._runs = kernels.seeds.runs(
            words, kernels.seeds.doubled(twos, 2, offsets), self._middle, SURE_RUN
        )
        keys, places = kernels.seeds.close_stems(stems, offsets, REACH)
        self._seeds = kernels.seeds.seeds(
            self._runs, keys, places, int(places.searchsorted(self._middle))
        )
        counts = np.zeros((2, 2 * len(words)), np.int32)
        self._weighed = *kernels.boxes.weighed(stems, twos, breaks, self._sizes), counts
        self._taken = bytearray(len(words))
        self.found: list[Box] = []

    def clusters(self, gap_a: int, gap_b: int) -> list[Box]:
        """With their margins, the heaviest first."""
        hulls, weights = kernels.seeds.clusters(self._seeds, gap_a, gap_b)
        heavy = (weights >= _LEAST_SEEDS).nonzero()[0]
        return [
            Box(
                max(0, p - _MARGIN),
                min(self._middle, q + _MARGIN),
                max(self._middle, r - _MARGIN),
                min(len(self._taken), s + _MARGIN),
            )
            for p, q, r, s in hulls[heavy[(-weights[heavy]).argsort(kind="stable")]].tolist()
        ]

    def add_passages(self, cluster: Box, deepest: tuple[int, int]) -> None:
        waiting = [cluster]
        while waiting:
            p, q, r, s = waiting.pop()
            if (p := self._taken.find(0, p, q)) < 0:
                continue
            if (taken := self._taken.find(1, p, q)) >= 0:
                waiting.append(Box(taken, q, r, s))
                q = taken
            box, gain, holes = self._fitted(Box(p, q, r, s), _PRICES)
            depth, start, stop = max(
                (d / most, *ends) for (d, *ends), most in zip(holes, deepest, strict=True)
            )
            cut = int(start + stop) // 2  # trimming finds the edges better than the hole's own ends
            if depth > 1 and cut < self._middle:
                waiting += box._replace(a_start=cut), box._replace(a_end=cut)
            elif depth > 1:
                waiting += box._replace(b_start=cut), box._replace(b_end=cut)
            elif gain >= _LEAST_GAIN and self._share(*box[2:]) <= _MOST_REUSED:
                self._claim(box)

    def add_sure_runs(self) -> None:
        free = ((self._runs >= 0) & ~np.frombuffer(self._taken, bool, self._middle)).nonzero()[0]
        if len(free) < SURE_RUN:
            return
        jumps = (np.diff(free) != 1) | (np.diff(self._runs[free]) != 1)
        for first, stop in pairwise([0, *(jumps.nonzero()[0] + 1).tolist(), len(free)]):
            if stop - first >= SURE_RUN and self._sizes[free[first:stop]].sum() >= SURE_RUN:
                in_a, in_b = int(free[first]), int(self._runs[free[first]])
                self._claim(Box(in_a, in_a + stop - first, in_b, in_b + stop - first))

    def add_summary(self, cluster: Box) -> None:
        """Only where closer passages explain next to nothing; it takes those in."""
        if cluster.b_end - cluster.b_start < 4 * _MARGIN:
            return
        box, gain, _ = self._fitted(cluster, _SUMMARY_PRICES)
        p, q, r, s = box
        if gain < _SUMMARY_GAIN or s - r <= _SUMMARY_RATIO * (q - p):
            return
        if self._share(p, q) < _SUMMARY_TAKEN:
            within = [closer for closer in self.found if closer.a_start < q and p < closer.a_end]
            if all(p <= closer.a_start and closer.a_end <= q for closer in within):
                self.found = [closer for closer in self.found if closer not in within]
                self._claim(box)

    def _fitted(self, box: Box, prices: np.ndarray) -> tuple[Box, float, list[list[float]]]:
        edges = np.array(box)
        (gain_a, *hole_a), (gain_b, *hole_b) = kernels.boxes.fit(
            *self._weighed, edges, prices
        ).tolist()
        return Box(*edges.tolist()), gain_a + gain_b, [hole_a, hole_b]

    def _share(self, start: int, stop: int) -> float:
        return self._taken.count(1, start, stop) / (stop - start)

    def _claim(self, box: Box) -> None:
        self.found.append(box)
        for start, stop in (box[:2], box[2:]):
            self._taken[start:stop] = b"\1" * (stop - start)
