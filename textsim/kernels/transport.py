"""Texts as bags of word vectors: the transport problem of two, a bound on it, and their means.

Text t has the distinct `words[bounds[t]:bounds[t + 1]]`, ascending, each `counts` times. A word
without a vector has a length of 0, and may lie beyond the table's last row.

Unit vectors are kept in fixed point. A sum of integers is the same in any order, so the compiler
may vectorise it, and a distance is the same in every batch.
"""

import math

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel

_ONE = float(1 << 30)
_UNRELATED = math.sqrt(2)  # between orthogonal unit vectors


@kernel
def lengths_of(table: Array, size: int) -> Floats:
    """Each word's length. A vector that is not finite counts as none."""
    lengths = np.zeros(size)
    for word in range(len(table)):
        square = 0.0
        for value in table[word]:
            square += np.float64(value) ** 2
        if math.isfinite(square):
            lengths[word] = math.sqrt(square)
    return lengths


@kernel
def fixed_units(table: Array, lengths: Floats) -> tuple[Array, Indices]:
    """The unit vectors in fixed point, and their squared lengths after rounding."""
    units, squares = np.zeros(table.shape, np.int32), np.zeros(len(lengths), np.int64)
    for word in range(len(table)):
        if lengths[word]:
            scale = _ONE / lengths[word]
            for axis in range(table.shape[1]):
                units[word, axis] = np.int32(np.rint(table[word, axis] * scale))
            squares[word] = _product(units, word, word)
    return units, squares


@kernel
def _product(units: Array, x: int, y: int) -> int:
    total = 0
    for axis in range(units.shape[1]):
        total += units[x, axis] * units[y, axis]
    return total


def _product_in_numpy(units: Array, x: int, y: int) -> int:
    return int(np.asarray(units[x], np.int64) @ np.asarray(units[y]))


@kernel
def problem(
    words: Indices, counts: Indices, bounds: Indices, units: Array, squares: Indices, a: int, b: int
) -> tuple[Floats, Floats, Floats, float]:
    """Supplies, demands, costs, and the mass that the optimum is to be divided by.

    The costs are a metric, so what both texts have of a word can stay where it is, and is left
    out. Masses are whole numbers, which balance exactly. Swapping a and b gives the same problem.
    """
    i, end_a, j, end_b = bounds[a], bounds[a + 1], bounds[b], bounds[b + 1]
    total_a, total_b = counts[i:end_a].sum(), counts[j:end_b].sum()
    most = max(end_a - i, end_b - j)
    moved, masses = np.empty((2, most), np.int64), np.empty((2, most))
    n = m = sign = 0
    while i < end_a or j < end_b:
        word = words[i] if j == end_b or (i < end_a and words[i] < words[j]) else words[j]
        excess = 0
        if i < end_a and words[i] == word:
            excess += counts[i] * total_b
            i += 1
        if j < end_b and words[j] == word:
            excess -= counts[j] * total_a
            j += 1
        if sign == 0:  # the first word that moves is a supply
            sign = np.sign(excess)
        if excess * sign > 0:
            moved[0, n], masses[0, n] = word, abs(excess)
            n += 1
        elif excess:
            moved[1, m], masses[1, m] = word, abs(excess)
            m += 1
    costs = np.full((n, m), _UNRELATED)
    for row in range(n):
        for column in range(m):
            x, y = moved[0, row], moved[1, column]
            if squares[x] and squares[y]:
                square = squares[x] + squares[y] - 2 * _product(units, x, y)
                costs[row, column] = math.sqrt(square) / _ONE
    return masses[0, :n], masses[1, :m], costs, float(total_a * total_b)


@kernel
def distances(
    words: Indices,
    counts: Indices,
    bounds: Indices,
    units: Array,
    squares: Indices,
    left: Indices,
    right: Indices,
) -> Floats:
    """For each pair of texts with words, the cost of the cheapest transport."""
    found = np.zeros(len(left))
    for pair in range(len(left)):
        supplies, demands, costs, mass = problem(
            words, counts, bounds, units, squares, left[pair], right[pair]
        )
        if costs.size:
            found[pair] = _cheapest(supplies, demands, costs) / mass
    return found


@kernel
def _cheapest(supplies: Floats, demands: Floats, costs: Floats) -> float:
    """Successive shortest paths, which use up the supplies and demands.

    Dijkstra's search runs on the costs less the prices u and v, which keep them from being
    negative. A path goes from a row to any column, and from a column back to a row that supplies
    it. Each path moves a whole number, so rounding cannot keep the loop from ending.
    """
    n, m = costs.shape
    flow, u, v, lengths = np.zeros((n, m)), np.zeros(n), np.zeros(m), np.empty(m)
    from_row, from_column = np.empty(m, np.int64), np.empty(n, np.int64)
    rows, columns = np.empty(n, np.int64), np.arange(m)  # in the order that the search takes them
    for start in range(n):
        while supplies[start] > 0:
            lengths[:], from_column[:], rows[0] = np.inf, -1, start
            from_column[start], scanned, reached, settled, length = m, 0, 1, 0, 0.0
            while True:
                for i in rows[scanned:reached]:
                    for j in columns[settled:]:
                        through = length + costs[i, j] - u[i] - v[j]
                        if through < lengths[j]:
                            lengths[j], from_row[j] = through, i
                scanned, nearest = reached, settled
                for place in range(settled + 1, m):
                    if lengths[columns[place]] < lengths[columns[nearest]]:
                        nearest = place
                end = columns[nearest]
                columns[nearest], columns[settled] = columns[settled], end
                settled, length = settled + 1, lengths[end]
                if demands[end] > 0:
                    break
                for i in range(start):
                    if flow[i, end] > 0 and from_column[i] < 0:
                        from_column[i], rows[reached] = end, i
                        reached += 1
            u[start] += length
            for i in rows[1:reached]:
                u[i] += length - lengths[from_column[i]]
            for j in columns[:settled]:
                v[j] -= length - lengths[j]
            _move(supplies, demands, flow, from_row, from_column, start, end)
    total = 0.0
    for i in range(n):
        for j in range(m):
            total += flow[i, j] * costs[i, j]
    return total


@kernel
def _move(
    supplies: Floats,
    demands: Floats,
    flow: Floats,
    from_row: Indices,
    from_column: Indices,
    start: int,
    end: int,
) -> None:
    """Moves as much as the path from the row `start` to the column `end` allows."""
    amount, i = min(supplies[start], demands[end]), from_row[end]
    while i != start:
        amount = min(amount, flow[i, from_column[i]])
        i = from_row[from_column[i]]
    supplies[start] -= amount
    demands[end] -= amount
    i = from_row[end]
    flow[i, end] += amount
    while i != start:
        j = from_column[i]
        flow[i, j] -= amount
        i = from_row[j]
        flow[i, j] += amount


@kernel
def lower_bounds(
    words: Indices,
    counts: Indices,
    bounds: Indices,
    units: Array,
    squares: Indices,
    left: Indices,
    right: Indices,
) -> Floats:
    """For each pair of texts with words, a distance that the true one is not below."""
    found = np.zeros(len(left))
    for pair in range(len(left)):
        supplies, demands, costs, mass = problem(
            words, counts, bounds, units, squares, left[pair], right[pair]
        )
        if costs.size:
            found[pair] = _dual_value(supplies, demands, costs) / mass
    return found


@kernel
def _dual_value(supplies: Floats, demands: Floats, costs: Floats) -> float:
    """Prices with u[i] + v[j] <= costs[i, j] are worth no more than the cheapest transport.

    The side with more words takes the cost to its nearest, which is Kusner's relaxed distance, and
    the other side takes what that leaves.
    """
    n, m = costs.shape
    u, v = np.zeros(n), np.zeros(m)
    if n < m:
        for j in range(m):
            v[j] = costs[:, j].min()
    for i in range(n):
        u[i] = np.inf
        for j in range(m):
            u[i] = min(u[i], costs[i, j] - v[j])
    value = 0.0
    for j in range(m):
        v[j] = np.inf
        for i in range(n):
            v[j] = min(v[j], costs[i, j] - u[i])
        value += v[j] * demands[j]
    for i in range(n):
        value += u[i] * supplies[i]
    return value


@kernel
def shared_unknown(
    words: Indices, counts: Indices, bounds: Indices, lengths: Floats, left: Indices, right: Indices
) -> Floats:
    """For each pair, the product of the two counts, summed over the words without a vector."""
    found = np.zeros(len(left))
    for pair in range(len(left)):
        j, end = bounds[right[pair]], bounds[right[pair] + 1]
        for i in range(bounds[left[pair]], bounds[left[pair] + 1]):
            if lengths[words[i]] == 0:
                while j < end and words[j] < words[i]:
                    j += 1
                if j < end and words[j] == words[i]:
                    found[pair] += counts[i] * counts[j]
    return found


@kernel
def sums(words: Indices, counts: Indices, bounds: Indices, table: Array, lengths: Floats) -> Floats:
    """Each text's sum of vectors, in units of their mean length."""
    found = np.zeros((len(bounds) - 1, table.shape[1]))
    for text in range(len(found)):
        known, length = 0, 0.0
        for i in range(bounds[text], bounds[text + 1]):
            word, count = words[i], np.float64(counts[i])
            if lengths[word]:
                known += counts[i]
                length += count * lengths[word]
                for axis in range(table.shape[1]):
                    found[text, axis] += count * table[word, axis]
        if known:
            for axis in range(table.shape[1]):
                found[text, axis] *= known / length
    return found


@kernel
def products(rows: Floats, left: Indices, right: Indices) -> Floats:
    found = np.empty(len(left))
    for pair in range(len(left)):
        x, y, total = left[pair], right[pair], np.float64(0)
        for axis in range(rows.shape[1]):
            total += rows[x, axis] * rows[y, axis]
        found[pair] = total
    return found
