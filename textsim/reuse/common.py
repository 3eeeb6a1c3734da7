"""Text that proves nothing, because many documents have it or the user said so."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices
from .by_words import boxes, likeness
from .collection import RUN, Collection, in_runs

RING = 6  # an original and five copies
_MOST_SHARERS = 20
_RESTATED = 0.4


class Common(NamedTuple):
    """For each word, whether it is discounted."""

    among_essays: Array
    with_sources: Array


class Stretch(NamedTuple):
    text: str
    documents: int  # that have some of it


def most_sharers(count: int) -> int:
    """Among so many documents, how many may share a text that still counts."""
    return RING - 1 if count == RING else max(RING, min(count // 4, _MOST_SHARERS))


def common(
    collection: Collection, essays: range, sources: range, ignored: range, most: int
) -> Common:
    """A source that many essays copy is no prompt, unless most do or many sources have it too."""
    given = in_runs(collection.spread(ignored) > 0)
    for other in map(collection.document, ignored):
        for number in range(sources.stop):
            own, marked = collection.document(number), given[collection.rows(number)]
            for p, q, r, s in boxes(own, other):  # as a prompt that is restated
                marked[p:q] |= likeness(own.words[p:q], other.words[r:s]) >= _RESTATED
    among = in_runs(collection.spread(essays))
    prompt = among > max(most, len(essays) // 2)
    usual = in_runs(collection.spread(sources)) > max(most, most_sharers(len(sources)))
    return Common(given | (among > most), given | prompt | usual)


def stretches(texts: list[str], collection: Collection, dropped: Array) -> list[Stretch]:
    """The discounted texts, the most widespread first, without those that mostly repeat another."""
    spread, seen = collection.spread(range(len(texts))), set[int]()
    found: dict[str, int] = {}
    for number, text in enumerate(texts):
        rows, spans = collection.rows(number), collection.document(number).spans
        for start, stop in edges(dropped[rows]).tolist():
            starts = slice(start, max(start + 1, stop - RUN + 1))
            runs = set(collection.runs[rows][starts].tolist())
            if 2 * len(runs & seen) < len(runs):
                seen |= runs
                found[text[spans[start, 0] : spans[stop - 1, 1]]] = int(spread[rows][starts].max())
    return sorted(map(Stretch._make, found.items()), key=lambda own: -own.documents)


def edges(marked: Array) -> Indices:
    """A row for each stretch of marked words: its start and end."""
    return np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2)
