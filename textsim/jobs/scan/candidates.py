"""The pairs of a collection that are worth aligning."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ... import kernels
from ...alignment.by_words import REACH
from ...basics.arrays import Indices
from ...searching.cells import Cells
from ...searching.keys import key_sets, sharing
from ...text.sequences import offsets_of
from .collection import Collection

_MOST_SPREAD = 20  # documents, for two close stems to say something about a pair
_WINDOW, _LEAST_CLOSE = 60, 4  # words; the pairs of stems in so many
_MOST_LOOSE = 20  # for each document, the candidates that share no run
# A long document is cut into parts, and only those around its hits are aligned.
_LONG, _PART, _SURE = 3000, 500, 8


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
    asked, held = (range(firsts[side.start], firsts[side.stop]) for side in (queries, others))
    authors = collection.authors[owners]
    runs = _sharing(collection.runs, np.arange(offsets[-1]), offsets, [offsets], asked, held)
    keys, places = kernels.seeds.close_stems(collection.words.stems, collection.offsets, REACH)
    windows = [np.union1d(offsets, np.arange(n, offsets[-1], _WINDOW)) for n in (0, _WINDOW // 2)]
    loose = _sharing(keys, places, offsets, windows, asked, held, _MOST_SPREAD, _LEAST_CLOSE)
    runs, loose = (own.take(authors[own.rows] != authors[own.columns]) for own in (runs, loose))
    loose = loose.take(np.lexsort((-loose.scores, owners[loose.rows])))
    ranks = loose._replace(rows=owners[loose.rows]).ranks
    is_sure = (counts[owners[loose.rows]] > 1) & (loose.scores >= _SURE)
    hits = np.transpose(Cells.joined([runs, loose.take((ranks < _MOST_LOOSE) | is_sure)])[:2])
    by_pair: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for x, y in np.sort(hits).tolist():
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
    parts: Indices,
    windows: list[Indices],
    queries: range,
    others: range,
    most: int = 1 << 62,
    least: int = 1,
) -> Cells:
    """For two parts, the most keys that one window of the query has in common with the other.

    `parts`, and each way of cutting them into `windows`, are the words that they start at. A key
    that more than `most` of the others have does not count.
    """
    held = parts[others.start : others.stop + 1]
    spread = kernels.seeds.frequencies(keys, places.searchsorted(held), keys.max(initial=0) + 1)
    is_useful = (spread > (queries == others)) & (spread <= most)
    [kept] = is_useful[keys].nonzero()
    keys, places = (is_useful.cumsum(dtype=np.uint32) - 1)[keys[kept]], places[kept]
    columns, found = places.searchsorted(held), []
    for starts in windows:
        starts = starts[(parts[queries.start] <= starts) & (starts <= parts[queries.stop])]
        rows = places.searchsorted(starts)
        both = np.append(keys[rows[0] : rows[-1]], keys[columns[0] : columns[-1]])
        sets = key_sets(both, np.append(np.diff(rows), np.diff(columns)))
        for i, j, shared in sharing(sets, len(rows) - 1, least) if len(rows) > 1 else ():
            found.append(
                Cells(parts.searchsorted(starts[i], "right") - 1, j + others.start, shared)
            )
    cells = Cells.joined(found).best_first()
    return cells.take(np.unique(cells.rows * len(parts) + cells.columns, return_index=True)[1])
