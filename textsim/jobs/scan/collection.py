"""Many documents as one array of words."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Indices
from ...text.placed import Placed, placed
from ...text.prose import Span
from ...text.sequences import offsets_of

RUN = 8  # words


class Collection:
    def __init__(self, words: Placed, offsets: Indices, authors: Indices | None = None) -> None:
        """An author's documents stand together, and the authors' numbers rise."""
        self.words, self.offsets = words, offsets
        self.authors = np.arange(len(offsets) - 1) if authors is None else authors
        self._spreads: dict[range, Indices] = {}

    @classmethod
    def of(cls, texts: list[str], authors: Indices | None = None) -> "Collection":
        return cls(*placed(texts), authors)

    def rows(self, document: int) -> slice:
        return slice(*self.offsets[document : document + 2].tolist())

    def document(self, number: int) -> Placed:
        return self.words.at(self.rows(number))

    @cached_property
    def runs(self) -> Indices:
        """For each word, the number of the run of eight that starts there; -1 near a text's end."""
        runs = self.words.words
        for length in (1, 2, 4):
            runs = kernels.seeds.doubled(runs, length, self.offsets)
        return runs

    def spread(self, documents: range) -> Indices:
        """For each word, how many authors of these documents have the run that starts there."""
        if documents not in self._spreads:
            firsts = np.unique(self.authors[documents], return_index=True)[1] + documents.start
            bounds = self.offsets[[*firsts, documents.stop]]
            counts = kernels.seeds.frequencies(self.runs, bounds, len(self.runs))
            self._spreads[documents] = counts[self.runs]
        return self._spreads[documents]

    def within(self, spans: Iterable[Iterable[Span]]) -> Array:
        """For each word, whether it starts in a span. The spans come for each document in turn."""
        marked = np.zeros(self.offsets[-1], bool)
        for document, own in enumerate(spans):
            starts = self.words.spans[self.rows(document), 0].copy()
            for span in own:
                marked[self.rows(document)][slice(*starts.searchsorted(span))] = True
        return marked

    def spans_of(self, document: int, marked: Array) -> list[Span]:
        """The stretches of a document's text whose words are marked, among all the words."""
        spans, runs = self.words.spans[self.rows(document)], edges(marked[self.rows(document)])
        return [(int(spans[start, 0]), int(spans[stop - 1, 1])) for start, stop in runs]

    def without(self, dropped: Array) -> "Collection":
        """A sentence starts wherever words were dropped."""
        if not dropped.any():
            return self
        breaks = np.where(np.roll(dropped, 1), np.uint8(kernels.places.SENTENCE), self.words.breaks)
        kept = self.words._replace(breaks=breaks).at(~dropped)
        return Collection(kept, offsets_of(~dropped)[self.offsets], self.authors)


def in_runs(starts: Array) -> Array:
    """For each word, the greatest value among the runs that it is part of."""
    greatest = starts.copy()
    for step in range(1, RUN):
        np.maximum(greatest[step:], starts[:-step], out=greatest[step:])
    return greatest


def edges(marked: Array) -> Indices:
    """A row for each stretch of marked words: its start and end."""
    return np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2)
