"""An inverted index of a grid's columns, for the measures whose scores follow from shared keys."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Floats, Indices
from ..measures.routes import Keys
from ..text.profiles import Profiles, pooled
from ..text.sequences import Sequences, offsets_of
from .cells import Cells

Entries = tuple[Array, Floats, Floats, Indices]  # as in `kernels.index`

_COMMON = 256  # a key of more columns than this is worth sparing them
_NONE = np.zeros(0, bool)


class Postings(NamedTuple):
    """The columns, as `kernels.index.search` takes and describes them."""

    texts: Entries
    by_key: Entries
    sizes: Floats
    least: float
    common: int
    spare: Array

    @classmethod
    def of(cls, texts: Entries, sizes: Floats, counts: Indices, whole: int, k: int) -> Self:
        """`counts` are the keys' numbers of columns. Unless k is 0, only the best k are found."""
        keys, weights, after, bounds = texts
        if whole == kernels.index.ONE:
            after = kernels.index.peaks(weights, bounds)
        common = len(counts) - int((counts > _COMMON).sum())
        spare = _spare(texts, sizes, common, k) if k and common < len(counts) else np.zeros(0, bool)
        if len(spare):
            kept = (keys < common) | ~spare.repeat(np.diff(bounds))
            keys, weights, after = keys[kept], weights[kept], after[kept]
            bounds = offsets_of(kept)[bounds]
        weights = kernels.index.transposed(keys, weights, bounds, len(counts))[1]
        columns, after, starts = kernels.index.transposed(keys, after, bounds, len(counts))
        least = float(sizes[sizes > 0].min(initial=1e300))
        return cls(texts, (columns, weights, after, starts), sizes, least, common, spare)


class InvertedIndex(NamedTuple):
    asked: Entries  # the rows
    sizes: Floats
    postings: Postings
    whole: int
    itself: bool

    @classmethod
    def of(cls, keys: Keys, first: int, k: int | None) -> Self:
        """The columns are the texts from `first` on. k is None for a matrix, and 0 for no limit."""
        whole, profiles = kernels.index.WHOLES[keys.whole], keys.profiles
        rows, columns = slice(0, first or None), slice(first, None)
        each = np.arange(len(profiles.bounds))
        marks = [Profiles(each, ids, np.full(len(ids), np.inf), each) for ids in keys.equal]
        ranks, counts = [], np.zeros(0, np.int64)
        for part in [*marks, profiles]:  # in a search of a list in itself, no text meets itself
            in_columns = np.bincount(part.grams[part.bounds[first] :], minlength=len(part.keys))
            ranks.append(ranked(in_columns, k is not None and not first, len(counts)))
            useful = in_columns[ranks[-1] >= 0]
            counts = np.append(counts, useful * (part is profiles))  # no mark counts as common

        def side(profiles: Profiles, texts: slice) -> tuple[Entries, Floats]:
            parts = [part.of_texts(texts) for part in [*marks, profiles]]
            return arranged(parts, ranks, len(counts), whole)

        searched = side(profiles, columns)
        asked = side(keys.asked or profiles, rows) if first or keys.asked else searched
        return cls(*asked, Postings.of(*searched, counts, whole, k or 0), whole, not first)

    def fill(self, rows: slice, out: Floats, column: int = 0) -> None:
        columns = self.postings.by_key, self.postings.sizes
        kernels.index.fill(self.asked, self.sizes, *columns, self.whole, (rows.start, column), out)

    def tile(self, rows: slice, columns: slice) -> Floats:
        self.fill(
            rows,
            out := np.empty((rows.stop - rows.start, columns.stop - columns.start)),
            columns.start,
        )
        return out

    def scores(self, rows: Indices, columns: Indices) -> Floats:
        given = self.asked, self.sizes, self.postings.texts, self.postings.sizes
        return kernels.index.of_pairs(*given, self.whole, rows, columns)

    def search(
        self, rows: slice, k: int, threshold: float, gone: Array = _NONE, margin: float = 1.0
    ) -> Iterator[Cells]:
        """The cells that reach the threshold and, unless k is 0, may be among a row's best."""
        start, stop = rows.start, rows.stop
        given = self.asked, self.sizes, *self.postings, gone, self.whole, self.itself
        while start < stop:
            start, i, j, scores = kernels.index.search(*given, (start, stop), k, threshold, margin)
            yield Cells(i, j, scores)


def ranked(counts: Indices, above: int = 0, first: int = 0) -> Indices:
    """Numbers for the keys that more than `above` columns have, rarest first; -1 for the others."""
    useful, ranks = np.flatnonzero(counts > above), np.full(len(counts), -1)
    ranks[useful[counts[useful].argsort(kind="stable")]] = np.arange(first, first + len(useful))
    return ranks


def arranged(
    parts: list[Profiles], ranks: list[Indices], count: int, whole: int
) -> tuple[Entries, Floats]:
    """The texts' entries that have a rank, in its order; and their sizes, by the last part."""
    index = kernels.index
    sizes = index.rests(parts[-1].weights, parts[-1].bounds, whole)[1]
    _, keys, weights, bounds = pooled(list(map(Profiles.renumbered, parts, ranks)))
    keys, weights, bounds = index.transposed(keys, weights, bounds, count)
    keys, weights, bounds = index.transposed(keys, weights, bounds, len(sizes))
    return (keys, weights, index.rests(weights, bounds, whole)[0], bounds), sizes


def _spare(texts: Entries, sizes: Floats, common: int, k: int) -> Array:
    """The columns that have the same size and common keys as k + 1 earlier ones; empty if none do.

    By those keys alone such a column loses every tie, so only a rarer key need lead to it. Lines
    from one template would otherwise all meet each other.
    """
    keys, weights, _, bounds = texts
    is_common = keys >= common
    bounds = offsets_of(is_common)[bounds]
    labels = [Sequences(values[is_common], bounds, 0, list).labels() for values in (keys, weights)]
    order = np.lexsort((*labels, sizes))
    alike = [values[order[k + 1 :]] == values[order[: -k - 1]] for values in (*labels, sizes)]
    spare = np.zeros(len(sizes), bool)
    spare[order[k + 1 :]] = np.logical_and.reduce(alike)
    spare &= np.diff(bounds) > 0
    return spare if spare.any() else spare[:0]
