"""Scores that follow from the keys that two texts share, by pairs or through an inverted index.

Text t has `keys[bounds[t]:bounds[t + 1]]`, each with a positive weight. A score is the sum of a
term for each shared key, divided by a whole: some function of that sum and of the two texts' sizes,
a size being what a text shares with itself. Every sum is exact, and so is the same in any order:
each route gives the same bits. A key of infinite weight marks texts that count as equal.
"""

import heapq
import math

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, signed, unsigned

# The wholes. For the first two a term is the product of the two weights, and otherwise the lesser.
# With ONE nothing is divided: no weight is above 1, and a size is the sum of a text's weights.
COSINE, ONE, UNION, OF_A, OF_B, MEAN, LESSER, GREATER = range(8)
WHOLES = {"cosine": COSINE, "one": ONE, "union": UNION, "a": OF_A, "b": OF_B}
WHOLES |= {"mean": MEAN, "min": LESSER, "max": GREATER}

_GRAIN = 2.0**-52
_SLACK = 1e-9  # a bound is not summed exactly
_LIKELY = 80  # times k: the columns that the rarest keys met hold most of the best
_AHEAD = 0.8  # following keys down to this share of the floor leaves far fewer columns to finish
_ROOM = 65_536  # for cells, beyond those of one row


@kernel
def _term(x: float, y: float, whole: int) -> float:
    """Whole numbers stay so. Unit vectors give multiples of the grain, whose sums are below 2."""
    return max(x * y + 1.0 - 1.0, _GRAIN) if whole <= ONE else min(x, y)


@kernel
def _divisor(shared: float, a: float, b: float, whole: int) -> float:
    if whole == COSINE:
        return math.sqrt(a * b)
    if whole == ONE:
        return 1.0
    if whole == UNION:
        return a + b - shared
    if whole == MEAN:
        return (a + b) / 2
    if whole == LESSER:
        return min(a, b)
    return a if whole == OF_A else b if whole == OF_B else max(a, b)


@kernel
def _score(shared: float, a: float, b: float, whole: int) -> float:
    divisor = _divisor(shared, a, b, whole)
    return min(1.0, shared / (divisor if divisor > 0 else 1.0))


@kernel
def cosines(
    keys: Array, weights: Floats, bounds: Indices, count: int, left: Indices, right: Indices
) -> Floats:
    """For each pair of texts. Every key is below `count`."""
    in_b, found = np.zeros(count), np.empty(len(left))
    for pair in range(len(left)):
        shared = size_a = size_b = 0.0
        for entry in range(bounds[right[pair]], bounds[right[pair] + 1]):
            y = in_b[keys[unsigned(entry)]] = weights[unsigned(entry)]
            size_b += _term(y, y, COSINE)
        for entry in range(bounds[left[pair]], bounds[left[pair] + 1]):
            x, y = weights[unsigned(entry)], in_b[keys[unsigned(entry)]]
            size_a += _term(x, x, COSINE)
            shared += _term(x, y, COSINE) * (y > 0)
        for entry in range(bounds[right[pair]], bounds[right[pair] + 1]):
            in_b[keys[unsigned(entry)]] = 0
        found[pair] = _score(shared, size_a, size_b, COSINE)
    return found


@kernel
def products(
    keys: Array, xs: Floats, ys: Floats, bounds: Indices, count: int, left: Indices, right: Indices
) -> Floats:
    """As `cosines`, with the whole ONE. A text has the weights `xs` as a, and `ys` as b."""
    in_b, found = np.zeros(count), np.zeros(len(left))
    for pair in range(len(left)):
        for entry in range(bounds[right[pair]], bounds[right[pair] + 1]):
            in_b[keys[entry]] = ys[entry]
        for entry in range(bounds[left[pair]], bounds[left[pair] + 1]):
            found[pair] += _term(xs[entry], in_b[keys[entry]], ONE) * (in_b[keys[entry]] > 0)
        for entry in range(bounds[right[pair]], bounds[right[pair] + 1]):
            in_b[keys[entry]] = 0
        found[pair] = min(found[pair], 1.0)
    return found


@kernel
def rests(weights: Floats, bounds: Indices, whole: int) -> tuple[Floats, Floats]:
    """For each entry, the size of the part of its text that comes after it; and the sizes."""
    after, sizes = np.empty(len(weights)), np.zeros(len(bounds) - 1)
    for text in range(len(sizes)):
        size = 0.0
        for entry in range(bounds[text + 1] - 1, bounds[text] - 1, -1):
            after[entry] = size
            size += _term(weights[entry], 1.0 if whole == ONE else weights[entry], whole)
        sizes[text] = size
    return after, sizes


@kernel
def peaks(weights: Floats, bounds: Indices) -> Floats:
    """For each entry, the greatest weight after it. With ONE, these are a column's rests."""
    after = np.empty(len(weights))
    for text in range(len(bounds) - 1):
        peak = 0.0
        for entry in range(bounds[text + 1] - 1, bounds[text] - 1, -1):
            after[entry], peak = peak, max(peak, weights[entry])
    return after


@kernel
def transposed(
    keys: Array, values: Floats, bounds: Indices, count: int
) -> tuple[Array, Floats, Indices]:
    """For each key below `count`, the texts that have it, in order, with their values."""
    starts = np.zeros(count + 2, np.int64)
    owners, moved = np.empty(len(keys), np.uint32), np.empty(len(keys))
    for key in keys:
        starts[key + 2] += 1
    for key in range(count):
        starts[key + 2] += starts[key + 1]
    for text in range(len(bounds) - 1):
        for entry in range(bounds[text], bounds[text + 1]):
            place = starts[keys[entry] + 1]
            owners[place], moved[place], starts[keys[entry] + 1] = text, values[entry], place + 1
    return owners, moved, starts[:-1]


# Below, `asked`, `texts` and `postings` are (keys, weights, rests, bounds): of the rows, of the
# columns, and of the keys, whose own keys are columns. A text's keys rise, from the rarest.
Entries = tuple[Array, Floats, Floats, Indices]


@kernel
def fill(
    asked: Entries,
    asked_sizes: Floats,
    postings: Entries,
    sizes: Floats,
    whole: int,
    corner: tuple[int, int],
    out: Floats,
) -> None:
    """The scores of a tile, which starts at this row and column."""
    keys, weights, _, bounds = asked
    (columns, others, _, starts), (top, left) = postings, corner
    for row in range(top, top + len(out)):
        shared = out[row - top]
        shared[:] = 0.0
        for entry in range(bounds[row], bounds[row + 1]):
            x, start, stop = weights[entry], starts[keys[entry]], starts[keys[entry] + 1]
            if len(shared) < len(sizes):
                stop = start + signed(np.searchsorted(columns[start:stop], left + len(shared)))
                start += signed(np.searchsorted(columns[start:stop], left))
            for at in range(start, stop):
                column = unsigned(columns[unsigned(at)] - left)
                shared[column] += _term(x, others[unsigned(at)], whole)
        size = asked_sizes[row]
        for place in range(len(shared)):
            shared[place] = _score(shared[place], size, sizes[unsigned(left + place)], whole)


@kernel
def of_pairs(
    asked: Entries,
    asked_sizes: Floats,
    texts: Entries,
    sizes: Floats,
    whole: int,
    rows: Indices,
    columns: Indices,
) -> Floats:
    found, bounds = np.empty(len(rows)), asked[3]
    for pair in range(len(rows)):
        row, column = rows[pair], columns[pair]
        shared = _tails(asked, bounds[row], bounds[row + 1], texts, column, whole)
        found[pair] = _score(shared, asked_sizes[row], sizes[column], whole)
    return found


@kernel
def search(
    asked: Entries,
    asked_sizes: Floats,
    texts: Entries,
    postings: Entries,
    sizes: Floats,
    least: float,
    common: int,
    spare: Array,
    gone: Array,
    whole: int,
    itself: bool,
    rows: tuple[int, int],
    k: int,
    threshold: float,
    margin: float,
) -> tuple[int, Indices, Indices, Floats]:
    """The cells that reach the threshold and, unless `k` is 0, may be among their row's best `k`.

    It stops early when its memory is full, and so first gives the row to go on from. `least` is the
    least size above 0. A row's keys are followed until those that are left could not lift a column
    that has not been met to the floor. Only the met columns that they could lift are finished.
    A `spare` column has no postings for the keys from `common` on, and one that is `gone` is left
    out. With a `margin` below 1, a cell need only reach that share of the k-th score.
    """
    keys, weights, after, bounds = asked
    columns, others, others_after, starts = postings
    width = len(sizes)
    state, met = np.zeros((width, 2)), np.empty(width + 1, np.uint32)  # what is shared, and left
    cells, scores, found = np.empty((2, width + _ROOM), np.int64), np.empty(width + _ROOM), 0
    for row in range(rows[0], rows[1]):
        if found > _ROOM:
            return row, cells[0, :found], cells[1, :found], scores[:found]
        size, own = asked_sizes[row], row if itself else -1
        divisor = _divisor(min(size, least), size, least, whole) * (1 - _SLACK)  # none is lower
        floor, rest, count = threshold, 0.0, 0
        entry, end = bounds[row], bounds[row + 1]
        if entry < end:  # the keys that no column has are not among the entries
            x = weights[entry]
            rest = after[entry] + _term(x, 1.0 if whole == ONE else x, whole)
        fork, fork_rest = entry, rest  # how far the spare columns have been followed
        while True:
            start, stop = (starts[keys[entry]], starts[keys[entry] + 1]) if entry < end else (0, 0)
            likely = met[: count if entry == end else min(count, _LIKELY * k)]
            if k and (entry == end or 2 * (stop - start) > len(likely)):  # pays before a long list
                kth = _raised(
                    floor / margin, k, likely, state, size, sizes, divisor, own, gone, whole
                )
                floor = max(floor, kth * margin)
            enough = floor * (_AHEAD if k else 1) - _SLACK
            if entry == end or _score(rest, size, min(rest, size), whole) < enough:
                break
            x = weights[entry]
            for at in range(start, stop):
                column = met[unsigned(count)] = columns[unsigned(at)]
                count += state[column, 0] == 0
                state[column, 0] += _term(x, others[unsigned(at)], whole)
                state[column, 1] = others_after[unsigned(at)]
            rest, entry = after[entry], entry + 1
            if keys[entry - 1] < common:
                fork, fork_rest = entry, rest
        # With too few in common, the first columns that share nothing fill the row.
        wanted = k if k else width
        for column in range(0 if floor > 0 else width):
            if state[column, 0] == 0 and column != own and not (len(gone) and gone[column]):
                cells[0, found], cells[1, found], scores[found] = row, column, 0.0
                found, wanted = found + 1, wanted - 1
                if not wanted:
                    break
        for column in met[:count]:
            shared, left = state[column, 0], state[column, 1]
            state[column, 0], lacking = 0, floor * divisor - shared
            reached, ahead = (fork, fork_rest) if len(spare) and spare[column] else (entry, rest)
            if lacking * (1 if whole == ONE else abs(lacking)) > ahead * left + _SLACK:
                continue  # by the next test, roughly and faster
            if reached < end:
                most = math.sqrt(ahead * left) if whole == COSINE else min(ahead, left)
                most += shared
                if _score(most, size, sizes[column], whole) < floor - _SLACK:
                    continue
                shared += _tails(asked, reached, end, texts, column, whole)
            score = _score(shared, size, sizes[column], whole)
            if score >= floor and column != own and not (len(gone) and gone[column]):
                cells[0, found], cells[1, found], scores[found] = row, column, score
                found += 1
    return rows[1], cells[0, :found], cells[1, :found], scores[:found]


@kernel
def _raised(
    floor: float,
    k: int,
    met: Array,
    state: Floats,
    size: float,
    sizes: Floats,
    divisor: float,
    own: int,
    gone: Array,
    whole: int,
) -> float:
    """The k-th best score by the keys so far, which no later key can lower."""
    if len(met) < k:
        return floor
    best = [floor] * k
    for column in met:
        if (
            state[column, 0] > floor * divisor
            and column != own
            and not (len(gone) and gone[column])
        ):
            heapq.heappushpop(best, _score(state[column, 0], size, sizes[column], whole))
            floor = best[0]
    return floor


@kernel
def _tails(asked: Entries, start: int, stop: int, texts: Entries, column: int, whole: int) -> float:
    """What a column shares with these entries, which are the last of their row."""
    (keys, weights, _, _), (other_keys, others, _, bounds) = asked, texts
    i, j, shared = stop - 1, bounds[column + 1] - 1, 0.0
    while i >= start and j >= bounds[column]:
        x, y = keys[unsigned(i)], other_keys[unsigned(j)]
        if x == y:
            shared += _term(weights[unsigned(i)], others[unsigned(j)], whole)
        i, j = i - (x >= y), j - (y >= x)
    return shared
