"""A search among some of the texts, or within each block of them."""

from dataclasses import dataclass

import numpy as np

from ..basics.arrays import Indices
from ..measures.base import Measure
from ..scoring.execution.executor import Placement
from ..scoring.execution.progress import Progress
from ..scoring.rows import score_rows
from ..text.inputs import Column
from .all_pairs import exact
from .cells import Cells
from .grid import Sides
from .neighbours import Wanted
from .repeats import Repeats

_FEW_PAIRS = 600  # which cost less than it does to start a search


@dataclass(frozen=True)
class Searcher:
    """Rows are texts of a, and columns are texts of b. Both are given as rising numbers."""

    measure: Measure
    a: Column
    b: Column
    progress: Progress
    placement: Placement

    def among(self, rows: Indices, columns: Indices | None, wanted: Wanted) -> Cells:
        """Without columns, each row is searched for among the other rows."""
        sides = Sides.between(self.a.take(rows), None if columns is None else self.b.take(columns))
        i, j, scores = exact(self.measure, sides, wanted, self.progress, self.placement)
        return Cells(rows[i], (rows if columns is None else columns)[j], scores)

    def in_blocks(
        self,
        rows: Indices,
        columns: Indices,
        blocks: tuple[Indices, Indices],
        wanted: Wanted,
    ) -> Cells:
        """As `among`, but two texts meet only if `blocks` has the same number for them."""
        labels = blocks[0][rows], blocks[1][columns]
        count = max(side.max(initial=0) for side in labels) + 1
        of_rows, of_columns = (Repeats.of(side, count) for side in labels)
        pairs = np.diff(of_rows.starts) * np.diff(of_columns.starts)
        [small] = (pairs[labels[0]] <= _FEW_PAIRS).nonzero()
        i, j = of_columns.spread(labels[0][small], _FEW_PAIRS + 1)
        cells = self.scored(rows[small[i]], columns[j])
        found = [cells.take(cells.scores >= wanted.threshold)]
        for block in np.flatnonzero(pairs > _FEW_PAIRS).tolist():
            others = columns[of_columns.of_one(block)]
            found.append(self.among(rows[of_rows.of_one(block)], others, wanted))
        return Cells.joined(found).best(wanted.k)

    def scored(self, rows: Indices, columns: Indices) -> Cells:
        texts = self.a.take(rows), self.b.take(columns)
        scores = score_rows([self.measure], *texts, self.progress, self.placement)
        return Cells(rows, columns, scores[:, 0])
