"""Scored cells of a matrix, and the best few of each row."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Floats, Indices


class Cells(NamedTuple):
    rows: Indices
    columns: Indices
    scores: Floats

    @classmethod
    def joined(cls, parts: Iterable["Cells"]) -> Self:
        none = np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0)
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    def moved(self, rows: int, columns: int = 0) -> "Cells":
        if not (rows or columns):
            return self
        return Cells(self.rows + rows, self.columns + columns, self.scores)

    def in_order(self) -> "Cells":
        return self.take(np.lexsort((self.columns, self.rows)))

    def best_first(self) -> "Cells":
        return self.take(np.lexsort((self.columns, -self.scores, self.rows)))

    @property
    def ranks(self) -> Indices:
        """Each cell's place in its row, from 0, if the rows never fall."""
        return np.arange(len(self.rows)) - self.rows.searchsorted(self.rows)

    def best(self, k: int) -> "Cells":
        """Each row's best k, best first; for 0, all in order."""
        if not k:
            return self.in_order()
        cells = self.best_first()
        return cells.take(cells.ranks < k)

    def distinct(self) -> "Cells":
        """Of the cells at one row and column, the best. They come in order."""
        cells = self.take(np.lexsort((-self.scores, self.columns, self.rows)))
        rows, columns = (np.diff(own, prepend=-1) != 0 for own in cells[:2])
        return cells.take(rows | columns)

    def take(self, which: Array | slice) -> "Cells":
        return Cells(self.rows[which], self.columns[which], self.scores[which])


def highest(scores: Floats, k: int) -> Indices:
    """The places of one row's k highest scores, best first. A tie goes to the earlier."""
    least = np.partition(scores, -k)[-k] if k < len(scores) else -np.inf
    places = np.flatnonzero(scores >= least)
    return places[np.argsort(-scores[places], kind="stable")[:k]]


class Best:
    """Each row's k highest scores so far, a tie going to the lower column."""

    def __init__(self, height: int, k: int) -> None:
        self._columns, self._scores = np.full((height, k), -1), np.full((height, k), -1.0)

    @classmethod
    def of_tile(cls, tile: Floats, k: int, floors: Floats) -> Self:
        """Among the cells that reach their row's floor."""
        best = cls(len(tile), min(k, tile.shape[1]))
        kernels.ranking.keep_highest(best._columns, best._scores, tile, floors)
        return best

    def add(self, cells: Cells) -> None:
        kernels.ranking.keep_best(self._columns, self._scores, *cells)

    @property
    def floors(self) -> Floats:
        """What a cell must reach to get in; -1 while its row has room."""
        return self._scores[:, 0]

    def cells(self) -> Cells:
        filled = self._columns >= 0
        return Cells(filled.nonzero()[0], self._columns[filled], self._scores[filled])

    def ranked(self) -> Cells:
        """Row by row, the best first."""
        order = np.lexsort((self._columns, -self._scores))
        order += np.arange(0, order.size, order.shape[1])[:, None]
        columns, scores = self._columns.take(order), self._scores.take(order)
        return Cells((columns >= 0).nonzero()[0], columns[columns >= 0], scores[columns >= 0])
