"""The rows that another corpus has too: as copies, within longer texts, or around shorter ones.

The smaller corpus is indexed. One pass over the larger finds all but the copies, and its few rows
that may be copies.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .... import kernels
from ....basics.arrays import Array
from ..corpus.corpus import Corpus
from ..corpus.selection import Selection
from ..corpus.shards import Part, Shard
from ..duplicates import Duplicates
from . import finding, sketches
from .contained import Sought, span_of
from .sketches import Letters


class Inclusion(NamedTuple):
    """One text within another. Of several that a row has, the least counts."""

    contains: int  # where the row has the other text; -1 if the row is the shorter
    other: int
    start: int  # in the longer text
    stop: int
    cited: tuple[Any, str] | None  # the other's name and matching text, to spare a second pass


Inclusions = dict[int, Inclusion]  # by row


def against(own: Corpus, others: Corpus, threshold: float) -> tuple[Duplicates, Inclusions]:
    small, large = sorted((own, others), key=lambda corpus: corpus.size)
    for corpus in small, large:
        corpus.divide(own.width == others.width > 1, small.size * (corpus is large))
    marks = {small: sketches.joined(small.survey(sketches.marked))}
    is_cited = bool(own.held and not others.held)
    index = _Index(small.shards, small is own, is_cited, min(own.width, others.width) == 1)
    surveyed = large.survey(_surveyed, index)
    marks[large], inclusions = sketches.joined([each[0] for each in surveyed]), Inclusions()
    for (*_, found), start in zip(surveyed, large.starts.tolist(), strict=False):
        p, q = (0, start) if small is own else (start, 0)
        for row, new in found.items():
            new = new._replace(other=new.other + q)
            inclusions[row + p] = min(new, inclusions.get(row + p, new))

    may_be_copy = np.concatenate([np.zeros(0, bool), *(each[1] for each in surveyed)])
    may_be_copy |= np.isin(marks[large]["fingerprint"], marks[small]["fingerprint"])
    rows = {small: small.in_order(), large: np.flatnonzero(may_be_copy & (large.facts["size"] > 0))}
    found = Duplicates.none(len(own.facts))
    if len(rows[large]):
        both = Selection.of(others, rows[others]).followed_by(Selection.of(own, rows[own]))
        marked = np.append(marks[others][rows[others]], marks[own][rows[own]])
        copies = finding.across(both, marked, len(rows[others]), threshold)
        found = copies.spread(rows[own], rows[others], len(own.facts))
    return found, _added(found, inclusions, own)


def _added(found: Duplicates, inclusions: Inclusions, own: Corpus) -> Inclusions:
    """Those that count: a copy comes first. Only the first of equal rows was looked for."""
    originals = Selection.of(own, np.arange(len(own.facts))).originals()
    [rows] = np.isin(originals, list(inclusions)).nonzero()
    added = {
        row: inclusions[first]
        for row, first in zip(rows.tolist(), originals[rows].tolist(), strict=True)
    }
    rows = rows[found.partners[rows] < 0]
    found.partners[rows], found.scores[rows] = [added[row].other for row in rows.tolist()], 1.0
    return {row: own for row, own in added.items() if found.partners[row] == own.other}


class _Side:
    """Some rows of a corpus."""

    def __init__(self, parts: list[Part]) -> None:
        self.names = [name for part in parts for name in part.names]
        self.texts = [text for part in parts for text in part.texts]
        self.letters = Letters.of(self.texts)
        self.hashes = kernels.sketches.whole(*self.letters)
        self.marks = sketches.marks(self.texts, self.hashes)


@dataclass
class _Index:
    """Of the smaller corpus. Each process reads that, so no client need send it."""

    shards: Sequence[Shard]
    is_own: bool
    is_cited: bool
    finds_inclusions: bool

    @cached_property
    def side(self) -> _Side:
        return _Side([part for shard in self.shards for part in shard.parts()])

    @cached_property
    def sought(self) -> Sought:
        return Sought(self.side.texts, self.side.hashes, np.iinfo(np.int64).max)

    @cached_property
    def stretches(self) -> Array:
        found, counts = self.side.letters.sample()
        return np.unique(found[self.side.marks["is_long"].repeat(counts)])

    def may_be_reposted(self, side: _Side) -> Array:
        if not (len(self.stretches) and side.marks["is_long"].any()):
            return np.zeros(len(side.texts), bool)
        (found, counts), rows = side.letters.sample(), np.arange(len(side.texts))
        is_shared = self.stretches.take(self.stretches.searchsorted(found), mode="clip") == found
        return np.bincount(rows.repeat(counts), is_shared, len(rows)) >= sketches.LEAST_SHARED

    def include(self, side: _Side, first: int, found: Inclusions) -> None:
        """The side's rows are numbered from `first`."""
        longest = int(self.side.hashes[:, 1].max(initial=0))
        small, large = (self.side, 0), (side, first)
        for sought, (shorter, p), (longer, q) in (
            (self.sought, small, large),
            (Sought(side.texts, side.hashes, longest), large, small),
        ):
            is_within = self.is_own == (shorter is self.side)
            for host, row, letters in sought.candidates(longer.texts, longer.letters):
                own = row + p if is_within else host + q
                order = (-1, host + q) if is_within else (letters[0], row + p)
                if own in found and found[own][:2] <= order:
                    continue
                if span := span_of(text := shorter.texts[row], longer.texts[host], letters):
                    cited = shorter.names[row], text
                    if is_within:
                        cited = longer.names[host], longer.texts[host][slice(*span)]
                    found[own] = Inclusion(*order, *span, cited if self.is_cited else None)


def _surveyed(index: _Index, parts: Iterator[Part]) -> tuple[Array, Array, Inclusions]:
    """For each row its marks, and whether it may be a repost; and what the shard includes."""
    marks, reposts, found, first = [], [np.zeros(0, bool)], Inclusions(), 0
    for side in map(_Side, _in_batches(parts, len(index.side.letters.letters))):
        marks.append(side.marks)
        reposts.append(index.may_be_reposted(side))
        if index.finds_inclusions:
            index.include(side, first, found)
        first += len(side.texts)
    return sketches.joined(marks), np.concatenate(reposts), found


def _in_batches(parts: Iterator[Part], least: int) -> Iterator[list[Part]]:
    """The smaller corpus is searched for each batch's rows, so a batch is as large as that."""
    batch, size = [], 0
    for part in parts:
        batch.append(part)
        if (size := size + sum(map(len, part.texts))) >= least:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
