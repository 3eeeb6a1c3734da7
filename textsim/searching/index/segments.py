"""Parts of an index, from which texts can be taken out and to which others can be added."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ...basics.arrays import Array, Indices
from ...measures.base import Measure
from ...scoring.execution.executor import Executor
from ...text.batch import Batch
from ..cells import Cells
from ..neighbours import Wanted, search
from .grids import grid_of
from .parts import Part

_GROWTH = 4  # each segment is so many times the next, so there are few, and few merges
_DEAD = 0.2  # the share of a segment's texts that may be gone before it is built again


class Asking(NamedTuple):
    """One search. The measure and the queries are as `unwrapped` gives them."""

    inner: Measure
    queries: Batch
    executor: Executor
    advance: Callable[[int], None]


@dataclass(frozen=True, eq=False)
class Segment:
    """The part's texts are whole ones or passages. Each belongs to the text of some number."""

    part: Part
    numbers: Indices  # they never fall
    records: Sequence[Any]  # for a whole text, its id and its cells; for a passage, its span
    dead: Indices = field(default_factory=lambda: np.zeros(0, np.int64))  # places, in order

    @classmethod
    def merged(cls, segments: Sequence["Segment"], measure: Measure, inner: Measure | None) -> Self:
        places = [own.alive for own in segments]
        numbers = np.concatenate([own.numbers[own.alive] for own in segments])
        order = numbers.argsort(kind="stable")
        records = [own.records[place] for own in segments for place in own.alive.tolist()]
        part = Part.merged([own.part for own in segments], places, order, measure, inner)
        return cls(part, numbers[order], list(map(records.__getitem__, order.tolist())))

    def __len__(self) -> int:
        return len(self.numbers) - len(self.dead)

    @cached_property
    def alive(self) -> Indices:
        return np.delete(np.arange(len(self.numbers)), self.dead)

    def places_of(self, number: int) -> range:
        start, stop = self.numbers.searchsorted([number, number + 1]).tolist()
        is_dead = (
            len(self.dead) and self.dead.take(self.dead.searchsorted(start), mode="clip") == start
        )
        return range(0) if is_dead else range(start, stop)

    def without(self, numbers: Indices) -> "Segment":
        starts, stops = (self.numbers.searchsorted(numbers, side) for side in ("left", "right"))
        places = list(map(np.arange, starts[starts < stops], stops[starts < stops]))
        if not places:
            return self
        dead = np.sort(np.concatenate([self.dead, *places]), kind="stable")  # quick on long runs
        return replace(self, dead=dead[np.diff(dead, prepend=-1) > 0])

    def search(self, asking: Asking, wanted: Wanted) -> Cells:
        """Its columns are numbers. A text gets the score of its best passage."""
        k = most = wanted.k
        while True:
            cells = self._places(asking, wanted._replace(k=most))
            cells = cells._replace(columns=self.numbers[cells.columns])
            if not self._has_passages:
                return cells
            best = cells.distinct()
            counts = [
                np.bincount(own.rows, minlength=len(asking.queries.texts)) for own in (cells, best)
            ]
            if not ((counts[0] == most) & (counts[1] < k)).any():
                return best.best(k)
            most, asking = 8 * most, asking._replace(advance=lambda count: None)

    def _places(self, asking: Asking, wanted: Wanted) -> Cells:
        (gone, late), k = self._gone, wanted.k
        more = late + (int(gone.sum()) if self.part.analysis is None else 0)
        grid = grid_of(self.part, asking.inner, asking.queries, gone)
        cells = search(grid, wanted._replace(k=k and k + more), asking.executor, asking.advance)
        cells = self.part.copies.of_columns(cells, k and k + len(self.dead))
        return cells.take(~np.isin(cells.columns, self.dead)).best(k) if len(self.dead) else cells

    @cached_property
    def _has_passages(self) -> bool:
        return isinstance(self.records[0], tuple)

    @cached_property
    def _gone(self) -> tuple[Array, int]:
        """Which distinct texts have no copy left; and how many only lack their first, which wins
        their ties."""
        if not len(self.dead):
            return np.zeros(0, bool), 0
        (_, starts), labels = self.part.copies, self.part.labels[self.dead]
        touched, counts = np.unique(labels, return_counts=True)
        gone = np.zeros(len(starts) - 1, bool)
        gone[touched] = counts == starts[touched + 1] - starts[touched]
        is_first = self.part.copies.places[starts[labels]] == self.dead
        return gone, int((is_first & ~gone[labels]).sum())


Segments = tuple[Segment, ...]


def changed(
    segments: Segments,
    removed: Indices,
    new: Segment | None,
    measure: Measure,
    inner: Measure | None,
) -> Segments:
    """Without the texts of these numbers, and with a new segment."""
    left = [own.without(removed) for own in segments]
    left = [
        Segment.merged([own], measure, inner) if len(own.dead) > _DEAD * len(own.numbers) else own
        for own in left
        if len(own)
    ]
    last = [new] if new else []
    while left and len(left[-1]) <= _GROWTH * sum(map(len, last)):
        last.append(left.pop())
    return (*left, Segment.merged(last, measure, inner)) if len(last) > 1 else (*left, *last)
