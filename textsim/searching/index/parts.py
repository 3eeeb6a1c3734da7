"""Texts that were indexed together, and the search among them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np

from ...basics.arrays import Array, Floats, Indices, State, require
from ...measures.base import Measure, score_pairs, traits_of
from ...measures.routes import cosine_ceilings
from ...measures.traits import Embedded, Indexed, Mixed
from ...scoring.execution.executor import Executor
from ...storage.strings import check_bounds
from ...text.batch import Batch, Pairs
from ...text.inputs import Column
from ...text.sequences import offsets_of
from ..cells import Cells
from ..grid import Grid, unwrapped
from ..inverted import InvertedIndex
from ..neighbours import LEFT_OUT, Wanted, search
from ..repeats import Repeats
from .analyses import (
    Analysis,
    Fingerprints,
    KeptKeys,
    KeptMixture,
    KeptVectors,
    as_wide,
    fingerprints,
    kind_for,
)

_USUAL_LENGTH = 100  # it only sizes the jobs
_SLACK = 1e-9  # for rounding


@dataclass(frozen=True, eq=False)
class Part:
    """The analyses are those of the distinct texts. A measure with no route has none."""

    measure: Measure  # it rewrites the texts for the inner one
    inner: Measure | None  # with the statistics of the time; None if it has yet to learn them
    texts: Sequence[str]
    copies: Repeats
    analysis: Analysis | None = None
    fingerprints: Array = field(default_factory=lambda: np.zeros(0, np.uint32))

    @classmethod
    def of(cls, measure: Measure, inner: Measure | None, column: Column) -> Self:
        copies, route = Repeats.among(column), inner and traits_of(inner).route
        if not (kind := kind_for(route)):
            return cls(measure, inner, column.texts, copies)
        batch = batch_of(unwrapped(measure, copies.distinct(column))[1][0])
        return cls(measure, inner, column.texts, copies, kind.of(batch, route), fingerprints(batch))

    @classmethod
    def merged(
        cls,
        parts: list["Part"],
        places: list[Indices],
        order: Indices,
        measure: Measure,
        inner: Measure | None,
    ) -> Self:
        """Of the texts at these places, in this order. Vectors, which may be costly, are kept."""
        each = list(zip(parts, places, strict=True))
        texts = [part.texts[place] for part, own in each for place in own.tolist()]
        column = Column.of(list(map(texts.__getitem__, order.tolist())))
        kept = [
            own.analysis
            for own in parts
            if isinstance(own.analysis, KeptVectors) and own.inner is inner
        ]
        if len(kept) < len(parts):
            return cls.of(measure, inner, column)
        copies, starts = Repeats.among(column), offsets_of(len(own.notes) for own in kept)
        labels = [
            part.labels[own] + start for (part, own), start in zip(each, starts, strict=False)
        ]
        rows = np.concatenate(labels)[order[copies.firsts]]
        marks = np.concatenate([own.fingerprints for own in parts]).reshape(-1, 2)[rows].ravel()
        vectors = reduce(KeptVectors.followed_by, kept).take(rows)
        return cls(measure, inner, column.texts, copies, vectors, marks)

    @cached_property
    def labels(self) -> Indices:
        """For each place, the number of its distinct text."""
        labels, counts = np.empty_like(self.copies.places), np.diff(self.copies.starts)
        labels[self.copies.places] = np.arange(len(counts)).repeat(counts)
        return labels

    def drift(self, inner: Measure) -> float:
        """The most by which a score by the statistics of the time differs, as a factor."""
        if inner is self.inner or not (following := traits_of(inner).following):
            return 1.0
        if (last := vars(self).get("_drift", (None, 1.0)))[0] is not inner:
            last = vars(self)["_drift"] = inner, following.drift(self.inner) * (1 + _SLACK)
        return float(last[1])

    def check_fits(self, other: "Part") -> None:
        if isinstance(self.analysis, KeptVectors) and isinstance(other.analysis, KeptVectors):
            as_wide(self.analysis.vectors[:1], other.analysis.vectors[:1])

    def search(
        self,
        inner: Measure,
        queries: Batch,
        executor: Executor,
        advance: Callable[[int], None],
        wanted: Wanted,
        gone: Array,
    ) -> Cells:
        """Its columns are distinct texts. Any that are marked as `gone` take no row's place."""
        if self.analysis is None and wanted.k:
            wanted = wanted._replace(k=wanted.k + int(gone.sum()))
        return search(self._grid(inner, queries, gone), wanted, executor, advance)

    def scores(self, inner: Measure, query: Batch, places: Indices) -> Floats:
        grid = _KeptGrid(inner, traits_of(inner), query, (1, 0), 1, self, np.zeros(0, bool))
        return grid.scores(np.zeros_like(places), self.labels[places])

    def _grid(self, inner: Measure, queries: Batch, gone: Array) -> Grid:
        shape = len(queries.texts), len(self.copies.starts) - 1
        if self.analysis is not None:
            return _KeptGrid(inner, traits_of(inner), queries, shape, shape[0], self, gone)
        batch = Batch(queries.texts + self._all.texts, queries.tokenised or self._all.tokenised)
        return Grid(inner, traits_of(inner), batch, shape, shape[0])

    def distinct(self, numbers: Indices) -> Column:
        """Some of the distinct texts, as the inner measure gets them."""
        places = self.copies.places[self.copies.starts[numbers]].tolist()
        return unwrapped(self.measure, Column.of([self.texts[n] for n in places]))[1][0]

    def asked(self, queries: Batch, route: Indexed) -> InvertedIndex:
        assert isinstance(self.analysis, KeptKeys | KeptMixture)
        return self.analysis.asked(queries, route)

    def twins(self, queries: Batch) -> tuple[Indices, Indices]:
        return self._by_fingerprint.twins(queries)

    def state(self) -> State:
        analysis = self.analysis and self.analysis.state()
        return {"copies": self.copies, "analysis": analysis, "fingerprints": self.fingerprints}

    @classmethod
    def from_state(cls, state: State, measure: Measure, inner: Any, texts: Sequence[str]) -> Self:
        copies, route = Repeats(*state["copies"]), traits_of(inner).route
        check_bounds(copies.starts, len(texts))
        require(np.array_equal(np.sort(copies.places), np.arange(len(texts))))
        if not (kind := kind_for(route)):
            return cls(measure, inner, texts, copies)
        require(state["fingerprints"].shape == (2 * (count := len(copies.starts) - 1),))
        analysis = kind.from_state(state["analysis"], route, count)
        return cls(measure, inner, texts, copies, analysis, state["fingerprints"])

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
        index, drift = (
            self.batch.analysis(self.part.asked, self.traits.route),
            self.part.drift(self.measure),
        )
        for cells in index.search(rows, k, threshold / drift, self.gone, drift**-2):
            if drift > 1:
                best, floors = cells.best(k), np.zeros(rows.stop)
                floors[best.rows[best.ranks == k - 1]] = best.scores[best.ranks == k - 1]
                i, j, scores = cells = cells.take(cells.scores >= floors[cells.rows] / drift**2)
                scores[scores > 0] = self.scores(i[scores > 0], j[scores > 0])
                cells = cells.take(scores >= threshold)
            yield cells

    def ceilings(self, rows: slice, columns: slice, floor: float) -> Floats:
        route, kept = self.traits.route, self.part.analysis
        if isinstance(route, Mixed) and isinstance(kept, KeptMixture):
            words = self.batch.analysis(self.part.asked, route.words).tile(rows, columns)
            vectors = self.batch.analysis(route.wholes)[rows], kept.passages.of_texts(columns)
            ceilings = route.ceilings(words, *vectors, self.part.drift(self.measure))
        else:
            assert isinstance(kept, KeptVectors)
            ceilings = cosine_ceilings(*as_wide(self._asked().vectors[rows], kept.vectors[columns]))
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
        lengths, kept = np.full(self.shape[1], _USUAL_LENGTH), self.part.analysis
        if isinstance(kept, KeptMixture):
            lengths *= np.diff(kept.passages.bounds)
        return np.append(super()._lengths(), lengths)
