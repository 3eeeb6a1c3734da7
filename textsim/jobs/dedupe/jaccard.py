"""An exact search by `ngram-jaccard` among rows that stay on disk."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ...measures.base import Measure, score_pairs, traits_of
from ...measures.content.ngrams import NGramJaccard
from ...measures.traits import Indexed
from ...searching.blocks import Searcher
from ...searching.cells import Cells
from ...searching.grid import unwrapped
from ...searching.neighbours import Crowded, Wanted
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.inputs import Column
from ...text.sequences import offsets_of
from .corpus import pairs
from .corpus.selection import Rows, Selection
from .corpus.shards import Part

_HELD = 8_000_000  # characters; so many are searched in memory
_SHORT = 150  # characters
_SAMPLED, _SLOTS = 8_000_000, 1 << 23  # characters, and places for the counts of their n-grams
_PAIRS_A_ROW, _SPARE_PAIRS = 10, 1_000_000  # beyond these, the rows are taken in halves


def can_stream(measure: Measure, threshold: float, selection: Selection) -> bool:
    """At 0, texts that share nothing would count. Short rows take less memory than their keys."""
    is_short = selection.lengths.mean() < _SHORT and not selection.placement.get("client")
    is_jaccard = type(unwrapped(measure)[0]) is NGramJaccard
    return is_jaccard and threshold > 0.01 and not (selection.is_held or is_short)


class Keys(NamedTuple):
    measure: Measure
    threshold: float
    rarity: Array

    def of(self, texts: list[str]) -> tuple[Array, Indices]:
        return kernels.signatures.keys(
            *_ngram_sets(self.measure, texts), self.rarity, self.threshold
        )


@dataclass(frozen=True)
class StreamedSearcher:
    """As a `Searcher` whose rows and columns are places of one selection."""

    selection: Selection
    keys: Keys

    @classmethod
    def of(cls, measure: Measure, selection: Selection, threshold: float) -> Self:
        """A sample tells which n-grams are common. That affects only the speed."""
        step = 1 + int(selection.lengths.sum()) // _SAMPLED
        sample = selection.take(np.arange(0, len(selection.rows), step)).scan(_slots, measure)
        counts = np.bincount(np.concatenate([np.zeros(0, np.uint32), *sample]), minlength=_SLOTS)
        bits = np.log2((2 * counts.sum() + 2) / np.arange(1, counts.max() + 2)).astype(np.uint8)
        return cls(selection, Keys(measure, threshold, bits[counts]))

    def among(self, rows: Indices, columns: Indices | None, wanted: Wanted) -> Cells:
        """Without columns, it gives each pair only with the later place as the row."""
        first = 0 if columns is None else len(columns)
        if not len(rows) or not (first or columns is None):
            return Cells.joined([])
        places = rows if columns is None else np.append(columns, rows)
        selection, measure = self.selection.take(places), self.keys.measure
        if (size := int(selection.lengths.sum())) <= _HELD:
            everything = [np.arange(len(places))]
            [cells] = selection.with_rows(_searched, measure, [(first, wanted)], everything)
            return Cells(places[cells.rows], places[cells.columns], cells.scores)
        most = _PAIRS_A_ROW * len(places) + _SPARE_PAIRS
        sharing = pairs.Sharing(
            self.keys.of, kernels.signatures.LEAST, most_pairs=most, first=first
        )
        try:
            found = sharing.among(selection, self._keys_in(size, len(places)))
        except Crowded:
            if columns is None:
                raise
            halves = [(own, columns) for own in np.array_split(rows, 2)]
            if len(rows) < len(columns):
                halves = [(rows, own) for own in np.array_split(columns, 2)]
            return Cells.joined(self.among(*half, wanted) for half in halves).best(wanted.k)
        i, j = places[found].T
        cells = Cells(i, j, pairs.scored(selection, found, _scores, measure))
        return cells.take(cells.scores >= wanted.threshold).best(wanted.k)

    def _keys_in(self, characters: int, rows: int) -> int:
        route = _route(self.keys.measure)
        ngrams = characters * len(range(route.orders[0], route.orders[1] + 1))
        ngrams //= 1 if route.reading and route.reading.unit in ("char", "subword") else 5
        return int(1.5 * (1 - self.keys.threshold) * ngrams) + kernels.signatures.LEAST * rows


def _route(measure: Measure) -> Indexed:
    route = traits_of(unwrapped(measure)[0]).route
    assert isinstance(route, Indexed)
    return route


def _ngram_sets(measure: Measure, texts: list[str]) -> tuple[Array, Indices]:
    [column] = unwrapped(measure, Column.of(texts))[1]
    route, kernel = _route(measure), kernels.signatures
    assert route.reading
    read = units.units(batch := Batch(column.texts, False, column.in_ascii), route.reading)
    if route.reading.unit == "char":
        hashes = read.ids + np.uint64(1)
    else:
        hashes = kernel.of_units(*read.encoded)[read.ids]
    # A text with no unit scores 1 against an equal one, and so needs an n-gram too.
    [empty] = (read.lengths == 0).nonzero()
    spelt = units.words(Batch([batch.strings[n] for n in empty] or [""], False)).lists()
    whole = (" ".join(words) or batch.strings[n] for n, words in zip(empty, spelt, strict=False))
    standing = np.array(
        [1 + crc32(own.encode("utf-8", "surrogatepass")) for own in whole], np.uint64
    )
    hashes = np.insert(hashes, read.offsets[empty], standing)
    return kernel.ngram_sets(hashes, offsets_of(read.lengths.clip(min=1)), *route.orders)


def _slots(measure: Measure, part: Part) -> Array:
    return (_ngram_sets(measure, part.texts)[0] % np.uint64(_SLOTS)).astype(np.uint32)


def _scores(measure: Measure, found: Indices, rows: Rows) -> Floats:
    places, numbers = np.unique(found, return_inverse=True)
    batch = Batch([rows[place].text for place in places.tolist()], False)
    return score_pairs(measure, Pairs(batch, *numbers.reshape(-1, 2).T.copy()))


def _searched(measure: Measure, job: tuple[int, Any], rows: Rows) -> Cells:
    (first, wanted), places = job, np.arange(len(rows))
    texts = Column.of([rows[place].text for place in places.tolist()])
    searcher = Searcher(measure, texts, texts, False, {"workers": 1})
    return searcher.among(places[first:], places[:first] if first else None, wanted)
