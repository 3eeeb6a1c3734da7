"""The pairs of rows that share keys, and their scores. No process holds all the keys or texts."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ....basics.arrays import Array, Floats, Indices
from ....scoring.execution.shuffle import Parcel, Parcels
from ....searching import keys
from ....searching.cells import Cells
from ....searching.neighbours import Crowded
from .selection import Rows, Selection, in_jobs
from .shards import Shard

_KEYS_A_JOB = 2_000_000
_SCORING = 32  # a pair of texts is scored about so many times faster than they are read and split


class Sharing(NamedTuple):
    """Which pairs are wanted."""

    keys_of: Callable[[list[str]], tuple[Array, Indices]]  # their keys end to end, and their counts
    least: int  # shared keys
    most_sharers: float = math.inf  # a key of more rows does not count
    most_pairs: float = math.inf  # beyond so many that share any key, `Crowded` is raised
    first: int = 0  # unless it is 0, a pair has one place before it and one from it on

    def among(self, selection: Selection, keys: int) -> Indices:
        """A row for each pair, with the later place first. There are about so many keys in all."""
        count, jobs = len(selection.rows), 1 + keys // _KEYS_A_JOB
        codes, shared = np.zeros(0, np.int64), np.zeros(0, np.int64)
        for i, j, counts in selection.shuffled(_sent, _received, (self, jobs), range(jobs)):
            codes, which = np.unique(np.append(codes, i * count + j), return_inverse=True)
            shared = np.bincount(which, np.append(shared, counts)).astype(np.int64)
            if len(codes) > self.most_pairs:
                raise Crowded
        return np.column_stack(np.divmod(codes[shared >= self.least], max(1, count)))


def _sent(shared: tuple[Sharing, int], shard: Shard) -> Iterator[Parcel]:
    sharing, jobs = shared
    for found, places in _in_heaps(sharing, shard):
        order = (chosen := (found % np.uint64(jobs)).astype(np.int64)).argsort(kind="stable")
        for run in np.split(order, np.flatnonzero(np.diff(chosen[order])) + 1):
            if len(run):
                yield int(chosen[run[0]]), int(places[0]), (found[run], places[run])


def _in_heaps(sharing: Sharing, shard: Shard) -> Iterator[tuple[Array, Indices]]:
    """The keys of several parts together, or the parcels would be tiny."""
    heap: list[tuple[Array, Indices]] = []
    for part in shard.parts():
        if sum(len(found) for found, _ in heap) >= _KEYS_A_JOB // 2:
            yield _joined(heap)
            heap = []
        found, counts = sharing.keys_of(part.texts)
        heap.append((found, part.places.repeat(counts)))
    yield _joined(heap)


def _joined(parts: list[tuple[Array, Indices]]) -> tuple[Array, Indices]:
    none = np.zeros(0, np.uint64), np.zeros(0, np.int64)
    found, places = map(np.concatenate, zip(none, *parts, strict=True))
    return found, places


def _received(shared: tuple[Sharing, int], _: int, parcels: Parcels) -> Cells:
    sharing, (found, places) = shared[0], _joined(list(parcels.values()))
    numbers, sharers = np.unique(found, return_inverse=True, return_counts=True)[1:]
    is_shared = (sharers > 1) & (sharers <= sharing.most_sharers)
    kept = is_shared[numbers]
    numbers, places = (is_shared.cumsum() - 1)[numbers[kept]], places[kept]
    rows, counts = np.unique(places, return_counts=True)
    first, pairs, count = int(rows.searchsorted(sharing.first)), [], 0
    if len(rows) < 2 or (sharing.first and first in (0, len(rows))):
        return Cells.joined([])
    sets = keys.key_sets(numbers[places.argsort(kind="stable")], counts)
    for i, j, shares in keys.sharing(sets, first):
        pairs.append(Cells(rows[j + first], rows[i], shares).take(j + first > i))
        if (count := count + len(pairs[-1].rows)) > sharing.most_pairs:
            raise Crowded
    return Cells.joined(pairs)


def scored(
    selection: Selection, pairs: Indices, score: Callable[[Any, Indices, Rows], Any], shared: Any
) -> Floats:
    """`score` gets some of the pairs at a time. Those of one cluster come together."""
    lowest = np.arange(len(selection.rows))
    np.minimum.at(lowest, pairs[:, 0], pairs[:, 1])
    order = np.lexsort((*pairs.T, lowest[pairs[:, 1]]))
    lengths = selection.lengths[pairs[order]]
    costs = lengths // _SCORING
    # A text costs in full where it is first met, and again if that was long ago.
    spans = np.arange(costs.size) // 2 // 1000 * len(lowest)
    firsts = np.unique(pairs[order].ravel() + spans, return_index=True)[1]
    costs.flat[firsts] = lengths.flat[firsts]
    jobs = [pairs[order[run]] for run in in_jobs(costs.sum(axis=1))]
    scores = np.empty(len(pairs))
    found = selection.with_rows(score, shared, jobs, jobs, "Compared {} texts")
    scores[order] = np.concatenate([scores[:0], *found])
    return scores
