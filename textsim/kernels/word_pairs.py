"""Correlations over all pairs of shared words, without listing the pairs."""

import math

import numpy as np

from ..basics.arrays import Array, Floats
from .jit import kernel


@kernel
def _shared_positions(
    ids: Array, offsets: Array, a: int, b: int, first_in_b: Array
) -> tuple[Array, Array]:
    """Where each shared word first occurs in a and in b, from 1, in a's order."""
    for at in range(offsets[b + 1] - 1, offsets[b] - 1, -1):
        first_in_b[ids[at]] = at - offsets[b] + 1
    in_a = np.empty(offsets[a + 1] - offsets[a], np.int64)
    in_b = np.empty(len(in_a), np.int64)
    shared = 0
    for at in range(offsets[a], offsets[a + 1]):
        in_a[shared], in_b[shared] = at - offsets[a] + 1, first_in_b[ids[at]]
        shared += first_in_b[ids[at]] > 0
        first_in_b[ids[at]] = 0
    for at in range(offsets[b], offsets[b + 1]):
        first_in_b[ids[at]] = 0
    return in_a[:shared], in_b[:shared]


@kernel
def order_correlations(ids: Array, offsets: Array, size: int, left: Array, right: Array) -> Floats:
    """Kendall's tau, from inversions counted in a Fenwick tree; NaN below two shared words."""
    first_in_b = np.zeros(size, np.int64)
    found = np.empty(len(left))
    for pair in range(len(left)):
        _, in_b = _shared_positions(ids, offsets, left[pair], right[pair], first_in_b)
        tree = np.zeros(offsets[right[pair] + 1] - offsets[right[pair]] + 1, np.int64)
        concordant = 0
        for position in in_b:
            node = position
            while node > 0:
                concordant += tree[node]
                node -= node & -node
            node = position
            while node < len(tree):
                tree[node] += 1
                node += node & -node
        couples = len(in_b) * (len(in_b) - 1) // 2
        found[pair] = (2 * concordant - couples) / couples if couples else math.nan
    return found


@kernel
def distance_correlations(
    ids: Array, offsets: Array, size: int, left: Array, right: Array
) -> Floats:
    """Pearson's r of the pairs' signed distances, in closed form; NaN below three shared words."""
    first_in_b = np.zeros(size, np.int64)
    found = np.empty(len(left))
    for pair in range(len(left)):
        in_a, in_b = _shared_positions(ids, offsets, left[pair], right[pair], first_in_b)
        m = len(in_a)
        if m < 3:
            found[pair] = math.nan
            continue
        mean_x = mean_y = 0.0
        for i in range(m):
            mean_x += in_a[i] / m
            mean_y += in_b[i] / m
        # Over all i < j, the differences x_j - x_i add up to sum((2i + 1 - m) x_i), and their
        # products with y_j - y_i to m times the sum of the centred products.
        sum_x = sum_y = xx = yy = xy = 0.0
        for i in range(m):
            x, y = in_a[i] - mean_x, in_b[i] - mean_y
            sum_x += (2 * i + 1 - m) * x
            sum_y += (2 * i + 1 - m) * y
            xx += m * x * x
            yy += m * y * y
            xy += m * x * y
        couples = m * (m - 1) / 2
        spread = (xx - sum_x * sum_x / couples) * (yy - sum_y * sum_y / couples)
        found[pair] = max(-1.0, min(1.0, (xy - sum_x * sum_y / couples) / math.sqrt(spread)))
    return found
