"""The best run of sentences that match in order, by Smith and Waterman's local alignment."""

import numpy as np

from ..basics.arrays import Floats, Indices
from .jit import kernel

# How many sentences of a and of b a step takes. The first three match them; the others skip one.
STEPS = np.array([[1, 1], [1, 2], [2, 1], [1, 0], [0, 1]])


@kernel
def best_chain(gains: Floats, skip: float) -> tuple[float, Indices]:
    """Its sum, and for each of its matches the kind of step and the two sentences that end it.

    `gains[step, i, j]` is what a match that ends at sentence i of a and j of b adds.
    """
    _, height, width = gains.shape
    sums, moves = np.zeros((height + 2, width + 2)), np.full((height + 2, width + 2), -1, np.int8)
    best, i, j = 0.0, 0, 0
    for row in range(2, height + 2):
        for column in range(2, width + 2):
            for step in range(len(STEPS)):
                gain = gains[step, row - 2, column - 2] if step < 3 else -skip
                total = sums[row - STEPS[step, 0], column - STEPS[step, 1]] + gain
                if total > sums[row, column]:
                    sums[row, column], moves[row, column] = total, step
            if sums[row, column] > best:
                best, i, j = sums[row, column], row, column
    matches, count = np.empty((height, 3), np.int64), 0
    while moves[i, j] >= 0:
        move = moves[i, j]
        if move < 3:
            count += 1
            matches[-count, 0], matches[-count, 1], matches[-count, 2] = move, i - 2, j - 2
        i, j = i - STEPS[move, 0], j - STEPS[move, 1]
    return best, matches[height - count :]
