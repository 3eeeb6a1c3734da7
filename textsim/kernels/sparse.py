"""Comparing sparse rows. `rows` is (keys, values, bounds), and every key is below `size`."""

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, unsigned

Rows = tuple[Array, Array, Array]


@kernel
def shared(x: Rows, y: Rows, size: int, left: Array, right: Array, cheapest: bool) -> Floats:
    """For row `left[p]` of x and row `right[p]` of y, their dot product.

    With `cheapest`, the least sum of the two values of a key instead, or infinity. It is fastest
    where equal rows of x follow each other.
    """
    x_keys, x_values, x_bounds = x
    y_keys, y_values, y_bounds = y
    nothing = np.inf if cheapest else 0.0
    spread, found = np.empty(size), np.empty(len(left))
    for key in range(size):
        spread[key] = nothing
    start = stop = 0
    for pair in range(len(left)):
        if pair == 0 or left[pair] != left[pair - 1]:
            for at in range(start, stop):
                spread[x_keys[at]] = nothing
            start, stop = x_bounds[left[pair]], x_bounds[left[pair] + 1]
            for at in range(start, stop):
                spread[x_keys[at]] = x_values[at]
        result = nothing
        if start < stop:
            for at in range(y_bounds[right[pair]], y_bounds[right[pair] + 1]):
                own, other = y_values[unsigned(at)], spread[unsigned(y_keys[unsigned(at)])]
                result = min(result, own + other) if cheapest else result + own * other
        found[pair] = result
    return found


@kernel
def sum_products(texts: Rows, words: Rows, size: int, left: Array, right: Array) -> Floats:
    """The dot product of two texts' vectors, each a weighted sum of its words' rows.

    Only one vector is ever held, however many texts there are.
    """
    text_words, weights, text_bounds = texts
    keys, values, bounds = words
    vector, found = np.zeros(size), np.zeros(len(left))
    start = stop = 0
    for pair in range(len(left)):
        if pair == 0 or left[pair] != left[pair - 1]:
            for entry in range(start, stop):
                for at in range(bounds[text_words[entry]], bounds[text_words[entry] + 1]):
                    vector[unsigned(keys[unsigned(at)])] = 0.0
            start, stop = text_bounds[left[pair]], text_bounds[left[pair] + 1]
            for entry in range(start, stop):
                for at in range(bounds[text_words[entry]], bounds[text_words[entry] + 1]):
                    vector[unsigned(keys[unsigned(at)])] += weights[entry] * values[unsigned(at)]
        for entry in range(text_bounds[right[pair]], text_bounds[right[pair] + 1]):
            total = 0.0
            for at in range(bounds[text_words[entry]], bounds[text_words[entry] + 1]):
                total += values[unsigned(at)] * vector[unsigned(keys[unsigned(at)])]
            found[pair] += weights[entry] * total
    return found


@kernel
def distinct_cells(
    words: Array, starts: Array, lengths: Array, firsts: Array, others: Array, size: int
) -> tuple[Indices, Indices, Array]:
    """The distinct word pairs of some table rows, and each cell's place among them.

    Row r pairs `words[r]`, which never falls, with `lengths[r]` words of `others` from
    `starts[r]`. Its cells are numbered from `firsts[r]`.
    """
    cells = 0
    for length in lengths:
        cells += length
    left, right = np.empty(cells, np.int64), np.empty(cells, np.int64)
    places, latest = np.empty(cells, np.int32), np.zeros(size, np.int64)  # a place plus one
    found = before_word = 0
    for row in range(len(words)):
        if row and words[row] != words[row - 1]:
            before_word = found
        for column in range(lengths[row]):
            other = others[unsigned(starts[row] + column)]
            if latest[other] <= before_word:
                left[unsigned(found)], right[unsigned(found)] = words[row], other
                found += 1
                latest[other] = found
            places[unsigned(firsts[row] + column)] = latest[other] - 1
    return left[:found], right[:found], places


@kernel
def walks(starts: Rows, links: Rows, restart: float, tolerance: float) -> Rows:
    """Where a walk that keeps returning to each row's nodes spends its time.

    A node passes its share on only while that exceeds `tolerance` for each of its links (the push
    method of Andersen, Chung and Lang), so the work does not grow with the graph. A walk that
    reaches a node with no links starts again, which changes only the length of the row.
    """
    start_nodes, start_shares, start_bounds = starts
    targets, _, link_bounds = links
    size = len(link_bounds) - 1
    waiting, settled = np.zeros(size), np.zeros(size)
    queue, queued = np.empty(size + 1, np.int64), np.zeros(size, np.uint8)
    reached = np.empty(size, np.int64)
    keys, values = np.empty(size, np.int32), np.empty(size)
    bounds = np.zeros(len(start_bounds), np.int64)
    for row in range(len(start_bounds) - 1):
        head = tail = 0
        for at in range(start_bounds[row], start_bounds[row + 1]):
            node = queue[tail] = reached[tail] = start_nodes[at]
            waiting[node], queued[node] = start_shares[at], 1
            tail += 1
        count = tail
        while head < tail:
            node = queue[head % len(queue)]
            head += 1
            share, waiting[node], queued[node] = waiting[node], 0.0, 0
            settled[node] += restart * share
            for at in range(link_bounds[node], link_bounds[node + 1]):
                target = targets[at]
                if waiting[target] == 0 and settled[target] == 0:
                    reached[count] = target
                    count += 1
                waiting[target] += (
                    (1 - restart) * share / (link_bounds[node + 1] - link_bounds[node])
                )
                degree = max(1, link_bounds[target + 1] - link_bounds[target])
                if not queued[target] and waiting[target] > tolerance * degree:
                    queue[tail % len(queue)], queued[target] = target, 1
                    tail += 1

        filled = bounds[row]
        if filled + count > len(keys):
            keys, values = np.concatenate((keys, keys)), np.concatenate((values, values))
        for at in range(count):
            node = reached[at]
            keys[filled + at], values[filled + at] = node, settled[node] + restart * waiting[node]
            waiting[node] = settled[node] = 0.0
        bounds[row + 1] = filled + count
    return keys[: bounds[-1]], values[: bounds[-1]], bounds
