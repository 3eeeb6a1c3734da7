"""The best k of a stream of scores. A row is a heap, with its worst entry first."""

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel


@kernel
def keep_best(indices: Array, best: Array, rows: Indices, columns: Indices, scores: Floats) -> None:
    """Merges cells into the rows of `best`, a tie going to the lower column."""
    for x in range(len(scores)):
        if scores[x] >= best[rows[x], 0]:
            _offer(indices[rows[x]], best[rows[x]], columns[x], scores[x])


@kernel
def keep_highest(indices: Array, best: Array, tile: Floats, floors: Floats) -> None:
    """The same for the cells of a tile that reach their row's floor."""
    for row in range(len(tile)):
        floor = floors[row]
        for column in range(tile.shape[1]):
            if tile[row, column] >= floor:
                _offer(indices[row], best[row], column, tile[row, column])
                floor = max(floor, best[row, 0])


@kernel
def _offer(indices: Array, best: Array, column: int, score: float) -> None:
    if not _is_worse(best[0], indices[0], score, column):
        return
    place = 0
    while 2 * place + 1 < len(best):
        child = 2 * place + 1
        if child + 1 < len(best):
            child += _is_worse(best[child + 1], indices[child + 1], best[child], indices[child])
        if not _is_worse(best[child], indices[child], score, column):
            break
        indices[place], best[place], place = indices[child], best[child], child
    indices[place], best[place] = column, score


@kernel
def _is_worse(score: float, column: int, other_score: float, other_column: int) -> bool:
    return score < other_score or (score == other_score and column > other_column)
