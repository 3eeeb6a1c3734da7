"""The pairs of a collection that are worth aligning."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, repeat
from typing import NamedTuple

import numpy as np

from ... import kernels
from ...alignment.by_words import REACH
from ...basics.arrays import Floats, Indices
from ...text.sequences import offsets_of
from .collection import Collection

_MOST_SPREAD = 20  # documents, for two close stems to say something about a pair
_FADING = 40.0  # words
_LEAST_PEAK = 2.5
_MOST_LOOSE = 20  # for each document, the candidates that share no run
# A long document is cut into parts, and only those around its hits are aligned.
_LONG, _PART, _SURE_PEAK = 3000, 500, 6.0


class Candidate(NamedTuple):
    a: int
    b: int
    in_a: Callable[[], Indices]  # the words to align, by their numbers in the document
    in_b: Callable[[], Indices]


def candidates(collection: Collection, queries: range, others: range) -> Iterator[Candidate]:
    """Each pair that shares a run of eight words, and those with most rare stems close together.

    Where the two ranges are the same, a pair is given once. An author's documents are not paired.
    """
    lengths = np.diff(collection.offsets)
    counts = np.where(lengths > _LONG, lengths // _PART, 1)
    owners, firsts = np.arange(len(counts)).repeat(counts), offsets_of(counts)
    starts = (np.arange(len(owners)) - firsts[owners]) * _PART
    offsets = np.append(collection.offsets[owners] + starts, collection.offsets[-1])
    ranges = [range(firsts[side.start], firsts[side.stop]) for side in (queries, others)]
    authors, hits = collection.authors[owners], list[tuple[int, int]]()
    for part, met, _ in _sharing(
        collection.runs, np.arange(offsets[-1]), offsets, ranges[0], ranges[1]
    ):
        hits += ((part, other) for other in met[authors[met] != authors[part]].tolist())
    keys, places = kernels.seeds.close_stems(collection.words.stems, collection.offsets, REACH)
    loose = _sharing(keys, places, offsets, ranges[0], ranges[1], _MOST_SPREAD)
    for _, parts in groupby(loose, lambda found: owners[found[0]]):
        peaks: list[tuple[float, int, int]] = []
        for part, met, heights in parts:
            kept = (heights >= _LEAST_PEAK) & (authors[met] != authors[part])
            peaks += zip((-heights[kept]).tolist(), repeat(part), met[kept].tolist())
        for rank, (depth, part, other) in enumerate(sorted(peaks)):
            if rank < _MOST_LOOSE or (counts[owners[part]] > 1 and -depth >= _SURE_PEAK):
                hits.append((part, other))
    by_pair: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for x, y in map(sorted, hits):
        by_pair.setdefault((int(owners[x]), int(owners[y])), []).append((x, y))

    def words(document: int, parts: Iterable[int]) -> Indices:
        own = range(firsts[document], firsts[document + 1])
        around = sorted(
            {near for part in parts for near in (part - 1, part, part + 1) if near in own}
        )
        rows = np.concatenate([np.arange(offsets[part], offsets[part + 1]) for part in around])
        return np.asarray(rows - collection.offsets[document])

    for (a, b), found in sorted(by_pair.items()):
        in_a, in_b = zip(*found, strict=True)
        yield Candidate(a, b, partial(words, a, in_a), partial(words, b, in_b))


def _sharing(
    keys: Indices,
    places: Indices,
    offsets: Indices,
    queries: range,
    others: range,
    most: int = 1 << 62,
) -> Iterator[tuple[int, Indices, Floats]]:
    """For each of `queries`, the others that share a key with it, and their peaks."""
    bounds = places.searchsorted(offsets)
    indexed = bounds[others.start : others.stop + 1]
    counts = kernels.candidates.frequencies(keys, indexed, int(keys.max(initial=0)) + 1)
    counts[(counts > most) | (counts <= (queries == others))] = 0
    starts, state = offsets_of(counts), np.zeros((len(others), 3))
    texts = kernels.candidates.postings(keys, indexed, starts)
    for document in queries:
        rows = slice(bounds[document], bounds[document + 1])
        useful = counts[keys[rows]].nonzero()[0]
        # A key counts once, or a repeated name would make a peak by itself.
        first = rows.start + np.sort(useful[np.unique(keys[rows][useful], return_index=True)[1]])
        met, peaks = kernels.candidates.peaks(
            keys[first], places[first], starts, texts, _FADING, state
        )
        apart = met + others.start != document
        yield document, met[apart] + others.start, peaks[apart]
