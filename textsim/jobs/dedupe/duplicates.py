"""Going through texts in order, and keeping each that is close to no text kept before it."""

from typing import NamedTuple

import numpy as np

from ...basics.arrays import Floats, Indices
from ...searching.blocks import Searcher
from ...searching.cells import Cells
from ...searching.neighbours import Crowded, Wanted
from ...searching.repeats import Repeats

_PAIRS_A_TEXT, _SPARE_PAIRS = 5, 200_000  # beyond these, the texts are taken in halves


class Duplicates(NamedTuple):
    """For each text, the one that it is removed for, and its score against that; or -1 and NaN."""

    partners: Indices
    scores: Floats

    @classmethod
    def none(cls, count: int) -> "Duplicates":
        return cls(np.full(count, -1), np.full(count, np.nan))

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


def within(searcher: Searcher, threshold: float) -> Duplicates:
    """Among the searcher's texts a."""
    copies, found = Repeats.among(searcher.a), Duplicates.none(len(searcher.a.texts))
    _settle(searcher, copies.firsts, threshold, found)
    found.follow(copies.originals)
    return found


def against(searcher: Searcher, threshold: float) -> Duplicates:
    """The texts a that are close to one of the texts b."""
    a, b = searcher.a.texts, searcher.b.texts
    found, firsts = Duplicates.none(len(a)), {text: n for n, text in reversed([*enumerate(b)])}
    found.partners[:] = [firsts.get(text, -1) for text in a]
    found.scores[found.partners >= 0] = 1.0
    rows, columns = np.flatnonzero(found.partners < 0), np.sort(list(firsts.values()))
    found.remove(searcher.among(rows, columns, Wanted(1, threshold)))
    return found


def _settle(searcher: Searcher, rows: Indices, threshold: float, found: Duplicates) -> None:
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
