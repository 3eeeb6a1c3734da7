"""Going through texts in order, and keeping each that is close to no text kept before it."""

from typing import NamedTuple, Protocol

import numpy as np

from ...basics.arrays import Floats, Indices
from ...searching.cells import Cells
from ...searching.neighbours import Crowded, Wanted

_PAIRS_A_TEXT, _SPARE_PAIRS = 5, 200_000  # beyond these, the texts are taken in halves


class Searching(Protocol):
    def among(self, rows: Indices, columns: Indices | None, wanted: Wanted) -> Cells: ...


class Duplicates(NamedTuple):
    """For each text, the one that it is removed for, and its score against that; or -1 and NaN."""

    partners: Indices
    scores: Floats

    @classmethod
    def none(cls, count: int) -> "Duplicates":
        return cls(np.full(count, -1), np.full(count, np.nan))

    def spread(self, rows: Indices, columns: Indices, count: int) -> "Duplicates":
        """Among so many rows, if the texts are these `rows`, and the partners these `columns`."""
        found, [removed] = Duplicates.none(count), (self.partners >= 0).nonzero()
        found.remove(Cells(rows[removed], columns[self.partners[removed]], self.scores[removed]))
        return found

    def remove(self, cells: Cells) -> None:
        self.partners[cells.rows], self.scores[cells.rows] = cells.columns, cells.scores

    def remove_in_order(self, cells: Cells) -> None:
        """Each text for its closest earlier one that stays."""
        cells = cells.take(cells.columns < cells.rows).best_first()
        chosen: dict[int, int] = {}
        for cell, (i, j) in enumerate(
            zip(cells.rows.tolist(), cells.columns.tolist(), strict=True)
        ):
            if i not in chosen and j not in chosen:
                chosen[i] = cell
        self.remove(cells.take(np.array([*chosen.values()], np.int64)))

    def follow(self, firsts: Indices) -> None:
        """A text that equals `firsts[text]` goes where that one went, or else is removed for it."""
        [later] = (firsts != np.arange(len(firsts))).nonzero()
        partners, scores = self.partners[firsts[later]], self.scores[firsts[later]]
        is_kept = partners < 0
        partners[is_kept], scores[is_kept] = firsts[later][is_kept], 1.0
        self.remove(Cells(later, partners, scores))


def within(searcher: Searching, originals: Indices, threshold: float) -> Duplicates:
    """For each text, `originals` has the first that is equal to it."""
    found = Duplicates.none(len(originals))
    _settle(searcher, np.flatnonzero(originals == np.arange(len(originals))), threshold, found)
    found.follow(originals)
    return found


def against(searcher: Searching, originals: Indices, given: int, threshold: float) -> Duplicates:
    """Which of the texts after the first so many are close to one of those."""
    found, wanted = Duplicates.none(len(originals)), Wanted(1, threshold)
    [firsts] = (originals == np.arange(len(originals))).nonzero()
    found.remove(searcher.among(firsts[firsts >= given], firsts[firsts < given], wanted))
    partners, scores = (part[originals[given:]] for part in found)
    is_equal = originals[given:] < given
    return Duplicates(
        np.where(is_equal, originals[given:], partners), np.where(is_equal, 1.0, scores)
    )


def _settle(searcher: Searching, rows: Indices, threshold: float, found: Duplicates) -> None:
    """Halving keeps the same texts, and spares a large cluster from meeting itself."""
    try:
        most = _PAIRS_A_TEXT * len(rows) + _SPARE_PAIRS
        cells = searcher.among(rows, None, Wanted(0, threshold, most))
    except Crowded:
        first, second = np.array_split(rows, 2)
        _settle(searcher, first, threshold, found)
        kept = first[found.partners[first] < 0]
        found.remove(searcher.among(second, kept, Wanted(1, threshold)))
        _settle(searcher, second[found.partners[second] < 0], threshold, found)
    else:
        found.remove_in_order(cells)
