"""Texts that were indexed together, and the search among them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ...basics.arrays import Array, Floats, Indices, State, require
from ...measures.base import Measure, score_pairs, traits_of
from ...measures.routes import cosine_ceilings
from ...measures.traits import Embedded, Indexed
from ...scoring.execution.executor import Executor
from ...storage.strings import check_bounds
from ...text.batch import Batch, Pairs
from ...text.inputs import Column
from ..cells import Cells
from ..grid import Grid, unwrapped
from ..inverted import InvertedIndex
from ..neighbours import Wanted, search
from ..repeats import Repeats
from .analyses import Fingerprints, KeptKeys, KeptVectors, as_wide, fingerprints

_USUAL_LENGTH = 100  # it only sizes the jobs


@dataclass(frozen=True, eq=False)
class Part:
    """The analyses are those of the distinct texts. A measure with neither route has none."""

    measure: Measure
    texts: Sequence[str]
    copies: Repeats
    analysis: KeptKeys | KeptVectors | None
    fingerprints: Array

    @classmethod
    def of(cls, measure: Measure, column: Column) -> Self:
        copies = Repeats.among(column)
        inner, [distinct] = unwrapped(measure, copies.distinct(column))
        batch, route = batch_of(distinct), traits_of(inner).route
        if isinstance(route, Indexed):
            analysis: KeptKeys | KeptVectors = KeptKeys.of(route, batch)
        elif isinstance(route, Embedded):
            analysis = KeptVectors.of(batch, route)
        else:
            return cls(measure, list(column.texts), copies, None, np.zeros(0, np.uint32))
        return cls(measure, list(column.texts), copies, analysis, fingerprints(batch))

    def followed_by(self, other: "Part") -> "Part":
        """Keys are found again, and vectors, which may be costly, are not."""
        texts = [*self.texts, *other.texts]
        if not (isinstance(self.analysis, KeptVectors) and isinstance(other.analysis, KeptVectors)):
            return Part.of(self.measure, Column.of(texts))
        count = len(self.texts)
        places = np.append(self.copies.places, other.copies.places + count)
        copies = Repeats(places, np.append(self.copies.starts, other.copies.starts[1:] + count))
        vectors = self.analysis.followed_by(other.analysis)
        return Part(
            self.measure, texts, copies, vectors, np.append(self.fingerprints, other.fingerprints)
        )

    def search(
        self,
        inner: Measure,
        queries: Batch,
        wanted: Wanted,
        executor: Executor,
        advance: Callable[[int], None],
    ) -> Cells:
        """The measure and the queries are as `unwrapped` gives them."""
        shape = len(queries.texts), len(self.copies.starts) - 1
        grid: Grid
        if self.analysis is None:
            tokenised = queries.tokenised or self._all.tokenised
            batch = Batch(queries.texts + self._all.texts, tokenised)
            grid = Grid(inner, traits_of(inner), batch, shape, shape[0])
        else:
            grid = _KeptGrid(inner, traits_of(inner), queries, shape, shape[0], self)
        return self.copies.of_columns(search(grid, wanted, executor, advance), wanted.k)

    def distinct(self, numbers: Indices) -> Column:
        """Some of the distinct texts, as the inner measure gets them."""
        places = self.copies.places[self.copies.starts[numbers]].tolist()
        return unwrapped(self.measure, Column.of([self.texts[n] for n in places]))[1][0]

    def asked(self, queries: Batch, route: Indexed) -> InvertedIndex:
        assert isinstance(self.analysis, KeptKeys)
        return self.analysis.asked(queries, route)

    def twins(self, queries: Batch) -> tuple[Indices, Indices]:
        return self._by_fingerprint.twins(queries)

    def state(self) -> State:
        analysis = self.analysis and self.analysis.state()
        return {"copies": self.copies, "analysis": analysis, "fingerprints": self.fingerprints}

    @classmethod
    def from_state(cls, state: State, measure: Measure, texts: Sequence[str]) -> Self:
        copies, saved = Repeats(*state["copies"]), state["analysis"]
        check_bounds(copies.starts, len(texts))
        require(np.array_equal(np.sort(copies.places), np.arange(len(texts))))
        count, route = len(copies.starts) - 1, traits_of(unwrapped(measure)[0]).route
        if isinstance(route, Indexed):
            analysis: KeptKeys | KeptVectors = KeptKeys.from_state(saved, route, count)
        elif isinstance(route, Embedded):
            analysis = KeptVectors.from_state(saved, count)
        else:
            return cls(measure, texts, copies, None, state["fingerprints"])
        require(state["fingerprints"].shape == (2 * count,))
        return cls(measure, texts, copies, analysis, state["fingerprints"])

    @cached_property
    def _all(self) -> Column:
        return self.distinct(np.arange(len(self.copies.starts) - 1))

    @cached_property
    def _by_fingerprint(self) -> Fingerprints:
        return Fingerprints.of(self.fingerprints)


def batch_of(column: Column) -> Batch:
    return Batch(column.texts, column.tokenised, column.in_ascii)


@dataclass(frozen=True, eq=False)
class _KeptGrid(Grid):
    """Its batch holds only the queries."""

    part: Part

    def through_index(self, rows: slice, k: int, threshold: float) -> Iterator[Cells]:
        index = self.batch.analysis(self.part.asked, self.traits.route)
        i, j = self._twins(rows, slice(0, self.shape[1]))
        if not len(i):
            yield from index.search(rows, k, threshold)
            return
        # Equal texts score 1, even where they share no key.
        width, twins = self.shape[1], i * self.shape[1] + j
        unsettled = np.ones(len(twins), bool)
        for cells in index.search(rows, k, threshold):
            found = cells.rows * width + cells.columns
            places = twins.searchsorted(found).clip(max=len(twins) - 1)
            is_twin, is_one = twins[places] == found, cells.scores == 1
            unsettled[places[is_twin & is_one]] = False
            yield cells.take(is_one | ~is_twin)
        cells = Cells(i[unsettled], j[unsettled], self.scores(i[unsettled], j[unsettled]))
        yield cells.take(cells.scores >= threshold)

    def ceilings(self, rows: slice, columns: slice, floor: float) -> Floats:
        assert isinstance(self.part.analysis, KeptVectors)
        vectors = self._asked().vectors[rows], self.part.analysis.vectors[columns]
        ceilings, (i, j) = cosine_ceilings(*as_wide(*vectors)), self._twins(rows, columns)
        ceilings[i - rows.start, j - columns.start] = 1.0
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

    def _asked(self) -> KeptVectors:
        return self.batch.analysis(KeptVectors.of, self.traits.route)

    def _twins(self, rows: slice, columns: slice) -> tuple[Indices, Indices]:
        if not self.measure.reflexive:
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        i, j = self.batch.analysis(self.part.twins)
        band = slice(*i.searchsorted([rows.start, rows.stop]))
        within = (columns.start <= j[band]) & (j[band] < columns.stop)
        return i[band][within], j[band][within]

    def _lengths(self) -> Indices:
        return np.append(super()._lengths(), np.full(self.shape[1], _USUAL_LENGTH))
