"""A grid's best cells, or those above a threshold, by the measure's quickest exact route."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Floats
from ..scoring.execution.executor import Executor
from ..scoring.memory import check_memory
from .cells import Best, Cells
from .grid import Grid

LEFT_OUT = -2.0  # below every floor
_BYTES_A_PAIR = 250  # in arrays, and then as a tuple
_HIGHER = "Raise the threshold, or take only the best few for each text."


class Crowded(Exception):
    """More pairs reach the threshold than the caller will take."""


class Wanted(NamedTuple):
    """Of the cells that reach the threshold, each row's best k, best first; for 0, all in order."""

    k: int
    threshold: float
    most: float = math.inf  # beyond so many in all, `Crowded` is raised


class _Job(NamedTuple):
    rows: slice
    columns: slice
    k: int  # 0 for all
    floors: Floats  # what each row's cells must reach
    mirrored: bool = False  # whether a cell stands for its mirror image too
    most: float = math.inf


def search(grid: Grid, wanted: Wanted, executor: Executor, advance: Callable[[int], None]) -> Cells:
    """No text meets itself."""
    best = Best(grid.shape[0], max(1, min(wanted.k, grid.shape[1])))
    work = _through_index if grid.is_indexed else _in_tile

    def results() -> Iterator[Cells]:
        for cells, count in executor.run(work, grid, _jobs(grid, wanted, best, executor)):
            yield cells
            advance(count)

    if not wanted.k:
        return _gathered(results(), wanted.most).in_order()
    for cells in results():
        best.add(cells)
    return best.ranked()


def check_pairs(count: int, what: str) -> None:
    check_memory(_BYTES_A_PAIR * count, what, _HIGHER)


def _gathered(parts: Iterator[Cells], most: float) -> Cells:
    kept, held, checked = [], 0, 0
    for cells in parts:
        if len(cells.rows):
            kept.append(cells)
            held += len(cells.rows)
            if held > most:
                raise Crowded
            if held > 1.1 * checked:  # the check reads several files
                check_pairs(checked := held, f"The first {held:,} pairs that were found")
    return Cells.joined(kept)


def _jobs(grid: Grid, wanted: Wanted, best: Best, executor: Executor) -> Iterator[_Job]:
    """They are made as results come in, so later ones have higher floors."""
    (k, threshold, most), bounds, width = wanted, grid.bounds, grid.shape[1]
    if grid.is_indexed:
        floor, columns = np.array([threshold]), slice(0, width)
        return (_Job(rows, columns, min(k, width), floor, most=most) for rows in grid.bands())
    # With ceilings, a cell that its row can spare may be the best of its mirror image's row.
    mirrored = grid.itself and grid.measure.symmetric and not (k and bounds and not bounds.exact)
    tiles = grid.tiles(bounds.cost if bounds else grid.traits.cost, mirrored, executor)

    def floors(rows: slice, columns: slice) -> Floats:
        lowest = best.floors[columns].min() if mirrored else 1.0
        return best.floors[rows].clip(max=lowest).clip(min=threshold)

    return (_Job(rows, columns, k, floors(rows, columns), mirrored) for rows, columns in tiles)


def _through_index(grid: Grid, job: _Job) -> tuple[Cells, int]:
    start, height = job.rows.start, job.rows.stop - job.rows.start
    parts = grid.through_index(job.rows, job.k, job.floors[0])
    if not job.k:
        return _gathered(parts, job.most), height * grid.shape[1]
    best = Best(height, job.k)
    for cells in parts:
        best.add(cells.moved(-start))
    return best.cells().moved(start), height * grid.shape[1]


def _in_tile(grid: Grid, job: _Job) -> tuple[Cells, int]:
    rows, columns, k, floors, mirrored, _ = job
    bounds, corner = grid.bounds, (rows.start, columns.start)
    shape = rows.stop - rows.start, columns.stop - columns.start
    ceilings = grid.ceilings(rows, columns, floors.min()) if bounds else np.ones(shape)
    if mirrored and rows == columns:
        ceilings[np.tril_indices(shape[0])] = LEFT_OUT
    elif grid.itself:
        diagonal = np.arange(max(corner), min(rows.stop, columns.stop))
        ceilings[diagonal - rows.start, diagonal - columns.start] = LEFT_OUT

    if k and bounds and not bounds.exact:
        return _highest_first(grid, job, ceilings).moved(*corner), ceilings.size
    scores, is_exact = ceilings, bounds and bounds.exact
    if not (k and is_exact):
        i, j = np.divmod(np.flatnonzero(ceilings >= floors[:, None]), shape[1])
        if not is_exact:
            scores[i, j] = grid.scores(i + rows.start, j + columns.start)
    if k:
        cells = Best.of_tile(scores, k, floors).cells()
    else:
        cells = Cells(i, j, scores[i, j]).take(scores[i, j] >= floors[i])
    found = [cells.moved(*corner)]
    if mirrored:
        image = Cells(cells.columns, cells.rows, cells.scores)
        if k:
            image = Best.of_tile(scores.T.copy(), k, np.full(shape[1], floors.min())).cells()
        found.append(image.moved(*corner[::-1]))
    return Cells.joined(found), scores.size * (2 if mirrored and rows != columns else 1)


def _highest_first(grid: Grid, job: _Job, ceilings: Floats) -> Cells:
    """Scores each row's cells, highest ceiling first, until none can reach its k-th score."""
    best, count = Best(len(ceilings), min(job.k, ceilings.shape[1])), job.k
    while True:
        # A ceiling that only equals the k-th score may still win the tie.
        i, j, _ = Best.of_tile(ceilings, count, np.maximum(job.floors, best.floors)).cells()
        if not len(i):
            return best.cells()
        cells, some = Cells(i, j, np.zeros(len(i))), ceilings[i, j] > 0
        cells.scores[some] = grid.scores(i[some] + job.rows.start, j[some] + job.columns.start)
        ceilings[i, j] = LEFT_OUT
        best.add(cells.take(cells.scores >= job.floors[i]))
        count *= 2
