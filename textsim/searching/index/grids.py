"""The queries against one part of an index."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import cast

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ...measures.base import Measure, score_pairs, traits_of
from ...measures.routes import cosine_ceilings
from ...measures.traits import Embedded, Mixed
from ...text.batch import Batch, Pairs
from ...text.inputs import Column
from ...text.passages import passages
from ..cells import Cells
from ..grid import Grid
from ..neighbours import LEFT_OUT
from .analyses import (
    KeptMixture,
    KeptVectors,
    as_wide,
)
from .parts import Part, batch_of

_USUAL_LENGTH = 100  # it only sizes the jobs
_NONE_GONE = np.zeros(0, bool)


def grid_of(part: Part, inner: Measure, queries: Batch, gone: Array = _NONE_GONE) -> Grid:
    """Its columns are the distinct texts. With no analysis, it keeps those that are gone."""
    shape, traits = (len(queries.texts), len(part.copies.starts) - 1), traits_of(inner)
    if part.analysis is None:
        batch = Batch(queries.texts + part.all.texts, queries.tokenised or part.all.tokenised)
        return Grid(inner, traits, batch, shape, shape[0])
    kind = MixtureGrid if isinstance(part.analysis, KeptMixture) else _KeptGrid
    return kind(inner, traits, queries, shape, shape[0], part, gone)


@dataclass(frozen=True, eq=False)
class _KeptGrid(Grid):
    """Its batch holds only the queries."""

    part: Part
    gone: Array  # a mark for each column; or empty

    def through_index(self, rows: slice, k: int, threshold: float) -> Iterator[Cells]:
        i, j = self._twins(rows, slice(0, self.shape[1]))
        if not len(i):
            yield from self._by_keys(rows, k, threshold)
            return
        # Equal texts score 1, even where they share no key.
        width, twins = self.shape[1], i * self.shape[1] + j
        unsettled = np.ones(len(twins), bool)
        for cells in self._by_keys(rows, k, threshold):
            found = cells.rows * width + cells.columns
            places = twins.searchsorted(found).clip(max=len(twins) - 1)
            is_twin, is_one = twins[places] == found, cells.scores == 1
            unsettled[places[is_twin & is_one]] = False
            yield cells.take(is_one | ~is_twin)
        cells = Cells(i[unsettled], j[unsettled], self.scores(i[unsettled], j[unsettled]))
        yield cells.take(cells.scores >= threshold)

    def _by_keys(self, rows: slice, k: int, threshold: float) -> Iterator[Cells]:
        """If the weights have drifted, the kept ones find what is worth scoring by the present."""
        index = self.batch.analysis(self.part.asked, self.traits.route)
        drift = self.part.drift(self.measure)
        for cells in index.search(rows, k, threshold / drift, self.gone, drift**-2):
            if drift > 1:
                best, floors = cells.best(k), np.zeros(rows.stop)
                floors[best.rows[best.ranks == k - 1]] = best.scores[best.ranks == k - 1]
                i, j, scores = cells = cells.take(cells.scores >= floors[cells.rows] / drift**2)
                scores[scores > 0] = self.scores(i[scores > 0], j[scores > 0])
                cells = cells.take(scores >= threshold)
            yield cells

    def ceilings(self, rows: slice, columns: slice, floor: float) -> Floats:
        ceilings = self._by_analysis(rows, columns)
        i, j = self._twins(rows, columns)
        ceilings[i - rows.start, j - columns.start] = 1.0
        ceilings[:, self.gone[columns].nonzero()[0]] = LEFT_OUT
        return ceilings

    def scores(self, rows: Indices, columns: Indices) -> Floats:
        """On a new batch of just these texts."""
        if not len(rows):
            return np.zeros(0)
        (asked, left), (found, right) = (np.unique(n, return_inverse=True) for n in (rows, columns))
        texts = [self.batch.texts[row] for row in asked.tolist()] + self.part.distinct(found).texts
        batch = batch_of(Column.of(texts))
        route, kept = self.traits.route, self.part.analysis
        if isinstance(route, Embedded) and route.restore and isinstance(kept, KeptVectors):
            vectors, notes = self._asked().take(asked).followed_by(kept.take(found))
            route.restore(batch, vectors, list(notes))
        return score_pairs(self.measure, Pairs(batch, left, right + len(asked)))

    def _by_analysis(self, rows: slice, columns: slice) -> Floats:
        assert isinstance(self.part.analysis, KeptVectors)
        vectors = self._asked().vectors[rows], self.part.analysis.vectors[columns]
        return cosine_ceilings(*as_wide(*vectors))

    def _asked(self) -> KeptVectors:
        return self.batch.analysis(KeptVectors.of, self.traits.route)

    def _twins(self, rows: slice, columns: slice) -> tuple[Indices, Indices]:
        if not self.measure.reflexive:
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        i, j = self.batch.analysis(self.part.twins)
        band = slice(*i.searchsorted([rows.start, rows.stop]))
        within = (columns.start <= j[band]) & (j[band] < columns.stop)
        within &= ~self.gone[j[band]] if len(self.gone) else True
        return i[band][within], j[band][within]

    def _lengths(self) -> Indices:
        return np.append(super()._lengths(), np.full(self.shape[1], _USUAL_LENGTH))


class MixtureGrid(_KeptGrid):
    """It scores from what is kept, since a long text would be slow to analyse again."""

    def scores(self, rows: Indices, columns: Indices) -> Floats:
        words, cosines, starts = self._of_pieces(rows, columns)
        scores = kernels.mixing.of_pieces(words, cosines, starts, self._route.weight)
        i, j = self.batch.analysis(self.part.twins)
        if (
            len(i)
            and (twins := np.isin(rows * self.shape[1] + columns, i * self.shape[1] + j)).any()
        ):
            scores[twins] = super().scores(rows[twins], columns[twins])
        return scores

    def best_passage(self, column: int) -> int:
        """Of a long text, for the first query."""
        words, cosines, _ = self._of_pieces(np.zeros(1, np.int64), np.array([column]))
        return int(self._each(words, cosines)[1:].argmax())

    def _of_pieces(self, rows: Indices, columns: Indices) -> tuple[Floats, Floats, Indices]:
        """Where the weights have drifted, only the pieces that may be best get the present ones."""
        route, (_, vectors, kept) = self._route, self._kept
        pieces, starts = kept.spread(columns)
        asked, counts = rows.repeat(np.diff(starts)), np.diff(starts)
        words = self.batch.analysis(self.part.asked, route.words).scores(asked, pieces)
        (own, left), (found, right) = (np.unique(n, return_inverse=True) for n in (asked, pieces))
        both = np.concatenate([self.batch.analysis(route.vectors)[own], vectors[found]])
        cosines = kernels.transport.products(both, left, right + len(own))
        if (drift := self.part.drift(self.measure)) == 1 or not words.any():
            return words, cosines, starts

        def may_be_best(high: Floats, low: Floats) -> Array:
            return high >= np.maximum.reduceat(low, starts[:-1]).repeat(counts)

        lows = self._each(words / drift, cosines)
        lows[starts[:-1]] = 0  # the whole text is no passage
        unsure = may_be_best(words * drift, words / drift)
        unsure |= may_be_best(self._each(words * drift, cosines), lows)
        [unsure] = (unsure & (words > 0)).nonzero()
        owners = columns.repeat(counts)[unsure]
        words[unsure] = self._by_words(asked[unsure], pieces[unsure], owners)
        return words, cosines, starts

    def _by_words(self, rows: Indices, pieces: Indices, owners: Indices) -> Floats:
        asked, left = np.unique(rows, return_inverse=True)
        found, firsts, right = np.unique(pieces, return_index=True, return_inverse=True)
        texts, owners = [self.batch.texts[row] for row in asked.tolist()], owners[firsts]
        places, cut = (found - self._kept.pieces.bounds[owners]).tolist(), cache(passages)
        for text, place in zip(self.part.distinct(owners).texts, places, strict=True):
            texts.append(text if place < 0 else cut(text)[place])
        return self._route.scores(Pairs(batch_of(Column.of(texts)), left, right + len(asked)))

    def _each(self, words: Floats, cosines: Floats) -> Floats:
        return kernels.mixing.of_pieces(
            words, cosines, np.arange(len(words) + 1), self._route.weight
        )

    def _by_analysis(self, rows: slice, columns: slice) -> Floats:
        route, drift = self._route, self.part.drift(self.measure)
        words = partial(self.batch.analysis(self.part.asked, route.words).tile, rows)
        asked = self.batch.analysis(route.vectors)[rows]
        return route.ceilings(words, asked, self._kept.vectors, self._kept.pieces, columns, drift)

    def _lengths(self) -> Indices:
        lengths = super()._lengths()
        lengths[self.first :] *= 1 + np.diff(self._kept.pieces.bounds)
        return lengths

    @property
    def _route(self) -> Mixed:
        return cast(Mixed, self.traits.route)

    @property
    def _kept(self) -> KeptMixture:
        return cast(KeptMixture, self.part.analysis)
