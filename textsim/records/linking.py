"""Finding each row's partner in another list."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Indices
from ..measures.base import Measure
from ..scoring.search.all_pairs import checked_threshold
from ..scoring.search.cells import Cells
from ..scoring.search.neighbours import Wanted
from .assignment import assigned, chosen_threshold
from .blocks import Searcher

_CANDIDATES, _SHORTLIST = 10, 50


class Links(NamedTuple):
    pairs: Cells  # in order
    runners_up: Cells  # each row's best column other than its partner
    threshold: float


def link(
    searcher: Searcher,
    rows: Indices,
    columns: Indices,
    blocks: tuple[Indices, Indices] | None,
    threshold: float | None,
    one_to_one: bool,
    shortlisting: Measure | None,
) -> Links:
    """With `shortlisting`, the searcher's measure scores only that measure's closest texts."""

    def closest(rows: Indices, columns: Indices, k: int) -> Cells:
        first = replace(searcher, measure=shortlisting) if shortlisting else searcher
        wanted = Wanted(max(k, _SHORTLIST) if shortlisting else k, 0.0)
        if blocks:
            cells = first.in_blocks(rows, columns, blocks, wanted)
        else:
            cells = first.among(rows, columns, wanted)
        cells = searcher.scored(*cells[:2]).best(k) if shortlisting else cells
        return cells.take(cells.scores > 0)

    k, candidates = _CANDIDATES, closest(rows, columns, _CANDIDATES)
    if threshold is None:
        places = rows.searchsorted(candidates.rows), columns.searchsorted(candidates.columns)
        shape = len(rows), len(columns)
        threshold = chosen_threshold(Cells(*places, candidates.scores), shape, one_to_one)
    least, cells, found = checked_threshold(threshold), candidates, []
    while len((cells := cells.take(cells.scores >= least)).rows):
        found.append(cells.take(assigned(cells, one_to_one)))
        # A row whose candidates all went to other rows may have more, among the columns left.
        rows = np.setdiff1d(cells.rows[cells.ranks == k - 1], found[-1].rows)
        columns, k = np.setdiff1d(columns, found[-1].columns), 2 * k
        cells = closest(rows, columns, k)
    pairs, partners = Cells.joined(found).in_order(), np.full(len(searcher.a.texts), -1)
    partners[pairs.rows] = pairs.columns
    others = candidates.take(candidates.columns != partners[candidates.rows])
    return Links(pairs, others.take(others.ranks == 0), threshold)
