"""The assignment problem on a sparse matrix, by shortest augmenting paths (Jonker and Volgenant).

scipy's solver takes time for every column on each path, which is minutes for long lists.
"""

import heapq
import math

import numpy as np

from ..basics.arrays import Floats, Indices
from .jit import kernel


@kernel
def best_cells(bounds: Indices, columns: Indices, gains: Floats, width: int) -> Indices:
    """Each row's cell in the one-to-one choice with the greatest sum of gains, or -1 for none.

    Row r has the cells from `bounds[r]` to `bounds[r + 1]`. Column `width + r` stands for leaving
    it out. With whole gains the sums are exact. A tie goes to the earlier row and column.
    """
    height = len(bounds) - 1
    chosen, owners = np.full(height, -1), np.full(width + height, -1)
    prices, distances = np.zeros(width + height), np.full(width + height, math.inf)
    by_row, by_cell = np.empty(width + height, np.int64), np.empty(width + height, np.int64)
    for start in range(height):
        row, base, heap, met = start, 0.0, [(math.inf, 0, 0)], [width + start]
        while row >= 0:
            for cell in range(bounds[row], bounds[row + 1] + 1):
                is_real = cell < bounds[row + 1]
                column = columns[cell] if is_real else width + row
                distance = base + prices[column] - (gains[cell] if is_real else 0.0)
                if distance < distances[column]:
                    distances[column], by_row[column] = distance, row
                    by_cell[column] = cell if is_real else -1
                    # Of equally near columns, a free one ends the search soonest.
                    order = 1 + (owners[column] >= 0) if is_real else -row
                    heapq.heappush(heap, (distance, order, column))
                    met.append(column)
            nearest, _, column = heapq.heappop(heap)
            while nearest > distances[column]:
                nearest, _, column = heapq.heappop(heap)
            row = owners[column]
            if row >= 0:
                base = nearest - prices[column] + gains[chosen[row]]
        for other in met:
            prices[other] += max(0.0, nearest - distances[other])
            distances[other] = math.inf
        while row != start:
            row, left = by_row[column], chosen[by_row[column]]
            owners[column], chosen[row] = row, by_cell[column]
            column = columns[left]
    return chosen
