"""Every text of one list against every text of another, and the jobs that this is cut into."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np

from ..basics.arrays import Floats, Indices
from ..measures.base import Measure, score_pairs, traits_of
from ..measures.registry import MeasureLike, batch_measure
from ..measures.routes import Tile, in_pieces
from ..measures.traits import (
    MATRIX_PRODUCT,
    Bounded,
    Cost,
    Embedded,
    Indexed,
    Mixed,
    Parallel,
    Traits,
)
from ..scoring.corpus import learnt
from ..scoring.execution import chunks
from ..scoring.execution.executor import Executor, Placement
from ..text.batch import Batch, Pairs
from ..text.inputs import Column, TextLike, many_texts
from .cells import Cells
from .inverted import InvertedIndex

_BUDGETS = 8  # the texts are split already, so a tile takes more pairs than a chunk of `score`
_MOST_CELLS = 1 << 18
_TALLEST = 256  # wide tiles raise their rows' floors sooner
_THROUGH_AN_INDEX = 0.001  # about the most that a character costs against one column
_WIDEST = 50_000  # beyond it jobs grow, since each sets up memory for all the columns


class Sides(NamedTuple):
    """The texts that are not missing, and their places in the caller's lists."""

    a: Column
    b: Column | None  # None if a is compared with itself
    rows: Indices
    columns: Indices
    shape: tuple[int, int]  # with the missing ones

    @classmethod
    def of(
        cls,
        a_texts: Iterable[TextLike],
        b_texts: Iterable[TextLike] | None,
        missing: str,
        names: tuple[str, str] = ("a_texts", "b_texts"),
    ) -> Self:
        a = many_texts(a_texts, names[0], missing)
        b = a if b_texts is None else many_texts(b_texts, names[1], missing)
        rows, columns = (np.delete(np.arange(len(side.texts)), side.missing) for side in (a, b))
        shape = len(a.texts), len(b.texts)
        return cls(a.present(), None if b_texts is None else b.present(), rows, columns, shape)

    def learnt(self, measure: MeasureLike) -> Measure:
        """The texts that are searched are the corpus of a measure that needs one."""
        return learnt(one_measure(measure), (self.b or self.a).texts)

    @classmethod
    def between(cls, a: Column, b: Column | None) -> Self:
        """Of texts that are all present."""
        shape = len(a.texts), len((b or a).texts)
        return cls(a, b, np.arange(shape[0]), np.arange(shape[1]), shape)


def one_measure(measure: MeasureLike) -> Measure:
    if isinstance(measure, list | tuple):
        raise TypeError("Only textsim.score takes a list of measures. Pass one at a time here.")
    return batch_measure(measure)


def unwrapped(measure: Measure, *sides: Column) -> tuple[Measure, tuple[Column, ...]]:
    """The measure inside any that only rewrite texts, and the texts as it gets them."""
    while rewriting := traits_of(measure).rewriting:
        rewrite, measure = rewriting
        sides = tuple(many_texts(list(map(rewrite, side.texts)), "The texts") for side in sides)
    return measure, sides


@dataclass(frozen=True, eq=False)
class Grid:
    """The texts form one batch, so that a process analyses each of them once."""

    measure: Measure
    traits: Traits
    batch: Batch
    shape: tuple[int, int]
    first: int  # the text of column 0; which is 0 only if a list is compared with itself

    @classmethod
    def of(cls, measure: Measure, sides: Sides, placement: Placement) -> tuple[Self, Executor]:
        """With what runs its jobs."""
        a, b = sides.a, sides.b or Column.of([])
        measure, (a, b) = unwrapped(measure, a, b)
        batch = Batch(a.texts + b.texts, a.tokenised or b.tokenised, a.in_ascii + b.in_ascii)
        if specialise := traits_of(measure).specialise:
            measure = specialise(batch)
        traits, executor = traits_of(measure), Executor([measure], **placement, texts=(a, b))
        if executor.client and traits.encode:
            cuts = executor.cuts([measure], chunks.rough_lengths(batch.texts), 0)
            parts = executor.run(_encoded, traits.encode, (batch.texts[cut] for cut in cuts))
            batch.assume(traits.encode, list(chain.from_iterable(parts)))
        shape = len(sides.rows), len(sides.columns)
        return cls(measure, traits, batch, shape, len(a.texts) if sides.b else 0), executor

    @property
    def is_indexed(self) -> bool:
        return isinstance(self.traits.route, Indexed)

    @property
    def bounds(self) -> Bounded | None:
        if isinstance(route := self.traits.route, Embedded):
            return Bounded(route.ceilings, MATRIX_PRODUCT)
        if isinstance(route, Mixed):
            return Bounded(self._mixed_ceilings, MATRIX_PRODUCT)
        return route if isinstance(route, Bounded) else None

    @property
    def itself(self) -> bool:
        return self.first == 0

    def bands(self) -> list[slice]:
        """Runs of rows, each a job for the index."""
        if self.shape[0] == 1:
            return [slice(0, 1)]
        costs = self._lengths()[: self.shape[0]] * _THROUGH_AN_INDEX * min(self.shape[1], _WIDEST)
        return chunks.runs(costs, chunks.count_for(costs.sum() / _BUDGETS))

    def tiles(
        self, pair: Cost, mirrored: bool, executor: Executor
    ) -> Iterator[tuple[slice, slice]]:
        """Rows and columns, from left to right; if mirrored, none below the diagonal."""
        lengths, (height, width) = self._lengths(), self.shape
        a, b = lengths[:height], lengths[self.first :]
        total_a, total_b = float(a.sum()), float(b.sum())
        cost = pair.linear * (total_a * width + total_b * height)
        cost += pair.quadratic * total_a * total_b
        count = chunks.count_for(
            cost / (_BUDGETS if self.traits.parallel is Parallel.THREADS else 1)
        )
        count = max(count, executor.fewest_jobs, height * width // _MOST_CELLS)
        side = (height * width / count) ** 0.5
        down = round(height / min(side, height, height if mirrored else _TALLEST))
        rows = chunks.runs(a, max(down, -(-count // width)))
        columns = rows if mirrored else chunks.runs(b, -(-count // len(rows)))
        for number, across in enumerate(columns):
            yield from ((band, across) for band in (rows[: number + 1] if mirrored else rows))

    def index(self, k: int | None) -> InvertedIndex:
        return self.batch.analysis(self._indexed, k)

    def through_index(self, rows: slice, k: int, threshold: float) -> Iterator[Cells]:
        return self.index(k).search(rows, k, threshold)

    def ceilings(self, rows: slice, columns: slice, floor: float) -> Floats:
        texts = slice(self.first + columns.start, self.first + columns.stop)
        assert self.bounds
        return self.bounds.ceilings(Tile(self.batch, rows, texts), floor)

    def scores(self, rows: Indices, columns: Indices) -> Floats:
        if not len(rows):
            return np.zeros(0)
        return score_pairs(self.measure, Pairs(self.batch, rows, columns + self.first))

    def _indexed(self, batch: Batch, k: int | None) -> InvertedIndex:
        if isinstance(route := self.traits.route, Mixed):
            route, batch = route.words, in_pieces(batch)[0]
        assert isinstance(route, Indexed)
        return InvertedIndex.of(route.keys(batch), self.first, k)

    def _mixed_ceilings(self, tile: Tile, floor: float) -> Floats:
        def words(own: slice) -> Floats:
            columns = slice(own.start - self.first, own.stop - self.first)
            return self.index(None).tile(tile.rows, columns)

        route, (batch, pieces) = self.traits.route, in_pieces(tile.batch)
        assert isinstance(route, Mixed)
        vectors = batch.analysis(route.vectors)
        return route.ceilings(words, vectors[tile.rows], vectors, pieces, tile.columns)

    def _lengths(self) -> Indices:
        return np.fromiter(map(len, self.batch.texts), np.int64) + chunks.PER_PAIR // 2


def _encoded(encode: Callable[[Batch], list[Any]], texts: list[str]) -> list[Any]:
    return encode(Batch(texts, False))
