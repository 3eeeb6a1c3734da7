"""The whole matrix of a grid."""

from collections.abc import Callable

import numpy as np

from ..basics.arrays import Floats
from ..scoring.execution.executor import Executor
from .grid import Grid


def all_scores(grid: Grid, executor: Executor, advance: Callable[[int], None]) -> Floats:
    matrix, measure = np.empty(grid.shape), grid.measure
    if grid.is_indexed:
        bands = grid.bands()
        jobs = ((rows, None if executor.client else matrix[rows]) for rows in bands)
        for rows, band in zip(bands, executor.run(_band, grid, jobs), strict=True):
            if executor.client:
                matrix[rows] = band
            advance(band.size)
        return matrix
    mirrored = grid.itself and measure.symmetric
    cost = grid.bounds.cost if grid.bounds and grid.bounds.exact else grid.traits.cost
    tiles = ((*tile, mirrored) for tile in grid.tiles(cost, mirrored, executor))
    for rows, columns, scores in executor.run(_tile, grid, tiles):
        matrix[rows, columns] = scores
        advance(scores.size)
        if mirrored and rows != columns:
            matrix[columns, rows] = scores.T
            advance(scores.size)
    return matrix


def _band(grid: Grid, job: tuple[slice, Floats | None]) -> Floats:
    """A thread writes straight into the matrix: a copy would take as long as the scores do."""
    rows, out = job
    out = np.empty((rows.stop - rows.start, grid.shape[1])) if out is None else out
    grid.index(None).fill(rows, out)
    return out


def _tile(grid: Grid, job: tuple[slice, slice, bool]) -> tuple[slice, slice, Floats]:
    rows, columns, mirrored = job
    if grid.bounds and grid.bounds.exact:
        return rows, columns, grid.ceilings(rows, columns, 0.0)
    scores = np.empty((rows.stop - rows.start, columns.stop - columns.start))
    halved = mirrored and rows == columns
    i, j = np.triu_indices(len(scores)) if halved else np.indices(scores.shape).reshape(2, -1)
    scores[i, j] = grid.scores(i + rows.start, j + columns.start)
    if halved:
        scores[j, i] = scores[i, j]
    return rows, columns, scores
