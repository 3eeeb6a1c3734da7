"""Text that proves nothing, because many documents have it or the user said so."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...alignment.by_words import boxes, by_sentence
from ...basics.arrays import Array
from ...text.placed import Placed
from .collection import RUN, Collection, edges, in_runs

RING = 6  # an original and five copies
_MOST_SHARERS = 20
_RESTATED = 0.75  # of a sentence's words
# An essay that is mostly text of under half the class, or all but wholly common text, is a copy.
_MOSTLY, _WHOLLY, _LARGEST_RING = 0.5, 0.9, 100


class Common(NamedTuple):
    """For each word, whether it is discounted."""

    among_essays: Array
    with_sources: Array


class Stretch(NamedTuple):
    text: str
    documents: int  # that have some of it
    holders: list[int]  # the documents that have much of it
    marked: list[int]  # those of them in which it is marked


def most_sharers(count: int) -> int:
    """Among so many documents, how many may share a text that still counts."""
    return RING - 1 if count == RING else max(RING, min(count // 4, _MOST_SHARERS))


def common(
    collection: Collection, essays: range, sources: range, ignored: range, most: int
) -> Common:
    """A source that many essays copy is no prompt, unless most do or other sources have it too."""
    given = in_runs(collection.spread(ignored) > 0)
    for other in map(collection.document, ignored):
        for number in range(sources.stop):
            _mark_restated(given[collection.rows(number)], collection.document(number), other)
    among, authors = in_runs(collection.spread(essays)), len(set(collection.authors[essays]))
    many = among > most
    for rows in map(collection.rows, essays):
        for sharers, share in ((authors // 2, _MOSTLY), (authors, _WHOLLY)):
            ring = many[rows] & ~given[rows] & (among[rows] <= min(sharers, _LARGEST_RING))
            if ring.sum() > share * len(ring):
                many[rows] &= ~ring
    many[collection.offsets[essays.stop] :] = False  # it is enough to take it from the essay
    in_sources = in_runs(collection.spread(sources))
    prompt = many & ((among > authors // 2) | (in_sources > 1))
    usual = in_sources > max(most, most_sharers(len(sources)))
    return Common(given | many, given | prompt | usual)


def _mark_restated(marked: Array, document: Placed, prompt: Placed) -> None:
    """The sentences that mostly repeat the prompt, but not the answers between them."""
    for p, q, r, s in boxes(document, prompt):
        words = document.at(slice(p, q))
        shared = np.isin(words.words, prompt.words[r:s])
        marked[p:q] |= by_sentence(words, shared, np.ones(q - p, bool)) >= _RESTATED


def stretches(
    texts: list[str], collection: Collection, marked: Array, least: int = 1
) -> list[Stretch]:
    """The marked texts of at least so many words, the longest and most widespread first.

    One that mostly repeats another is left out.
    """
    spread, marking = collection.spread(range(len(texts))), dict[int, set[int]]()
    found: list[tuple[str, int, set[int]]] = []
    for number, text in enumerate(texts):
        rows, spans = collection.rows(number), collection.document(number).spans
        for start, stop in edges(marked[rows]).tolist():
            starts = slice(start, max(start + 1, stop - RUN + 1))
            runs = set(collection.runs[rows][starts].tolist()) - {-1}
            if stop - start >= least and 2 * len(runs & marking.keys()) < len(runs):
                count = int(spread[rows][starts].max())
                found.append((text[spans[start, 0] : spans[stop - 1, 1]], count, runs))
            for run in runs:
                marking.setdefault(run, set()).add(number)
    having: dict[int, set[int]] = {run: set() for run in marking}
    [places] = np.isin(collection.runs[: collection.offsets[len(texts)]], [*marking]).nonzero()
    owners = collection.offsets.searchsorted(places, "right") - 1
    for run, number in zip(collection.runs[places].tolist(), owners.tolist(), strict=True):
        having[run].add(number)

    def much_of(runs: set[int], by_run: dict[int, set[int]]) -> list[int]:
        counts = Counter(chain.from_iterable(by_run[run] for run in runs))
        return sorted(number for number, count in counts.items() if 4 * count >= len(runs))

    listed = (
        Stretch(text, count, much_of(runs, having), much_of(runs, marking))
        for text, count, runs in found
    )
    return sorted(listed, key=lambda stretch: -stretch.documents * len(stretch.text))
