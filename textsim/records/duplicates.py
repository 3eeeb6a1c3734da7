"""Going through texts in order, and keeping each that is close to no text kept before it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Indices
from ..scoring.search.cells import Cells
from ..scoring.search.copies import Copies
from ..scoring.search.neighbours import Crowded, Wanted
from ..text.inputs import many_texts
from .blocks import Searcher
from .differences import are_near_copies, number_blocks

_CHECKED = 20  # of a text's closest, for what they differ in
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


def within(searcher: Searcher, threshold: float, guarded: bool) -> Duplicates:
    """Among the searcher's texts a. If guarded, only near copies are removed."""
    copies, found = Copies.among(searcher.a), Duplicates.none(len(searcher.a.texts))
    if guarded:
        blocks, wanted = number_blocks(searcher.a), Wanted(_CHECKED, threshold)
        cells = searcher.in_blocks(copies.firsts, None, (blocks, blocks), wanted)
        _remove_in_order(cells, found, _guard(searcher))
    else:
        _settle(searcher, copies.firsts, threshold, found)
    # An exact copy goes where the first one went, or else is removed for it.
    firsts = copies.firsts.repeat(np.diff(copies.starts))
    later, firsts = copies.places[copies.places != firsts], firsts[copies.places != firsts]
    partners, is_kept = found.partners[firsts], found.partners[firsts] < 0
    scores = np.where(is_kept, 1.0, found.scores[firsts])
    found.remove(Cells(later, np.where(is_kept, firsts, partners), scores))
    return found


def against(searcher: Searcher, threshold: float, guarded: bool) -> Duplicates:
    """The texts a that are close to one of the texts b."""
    a, b = searcher.a.texts, searcher.b.texts
    found, firsts = Duplicates.none(len(a)), {text: n for n, text in reversed([*enumerate(b)])}
    found.partners[:] = [firsts.get(text, -1) for text in a]
    found.scores[found.partners >= 0] = 1.0
    rows, columns = np.flatnonzero(found.partners < 0), np.sort(list(firsts.values()))
    if not guarded:
        found.remove(searcher.among(rows, columns, Wanted(1, threshold)))
        return found
    blocks, allows = number_blocks(many_texts(a + b, "texts")), _guard(searcher)
    sides = blocks[: len(a)], blocks[len(a) :]
    cells = searcher.in_blocks(rows, columns, sides, Wanted(_CHECKED, threshold))
    for i, j, score in zip(*(part.tolist() for part in cells), strict=True):
        if found.partners[i] < 0 and allows(i, j):
            found.partners[i], found.scores[i] = j, score
    return found


def _guard(searcher: Searcher) -> Callable[[int, int], bool]:
    return lambda i, j: are_near_copies(searcher.a.texts[i], searcher.b.texts[j])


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
        _remove_in_order(cells, found, lambda i, j: True)


def _remove_in_order(cells: Cells, found: Duplicates, allows: Callable[[int, int], bool]) -> None:
    removed: dict[int, tuple[int, float]] = {}
    cells = cells.take(cells.columns < cells.rows).best_first()
    for i, j, score in zip(*(part.tolist() for part in cells), strict=True):
        if i not in removed and j not in removed and allows(i, j):
            removed[i] = j, score
    if removed:
        found.remove(
            Cells(np.array([*removed]), *map(np.array, zip(*removed.values(), strict=True)))
        )
