"""The edits of TER: moves of blocks of words, chosen greedily, and then single edits.

The bounds on the search and its order of preference are sacreBLEU's, since the count depends on
them. Its edit distance keeps to a beam along the diagonal: row i of a table has the columns from
`bands[i, 0]` up to `bands[i, 1]`.
"""

import math

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, unsigned

_LONGEST_BLOCK, _FARTHEST, _MOST_TRIALS = 10, 50, 1000
_BEAM = 25  # cells on either side of the diagonal
_UNREACHABLE = 1 << 30
_MASKED = 256  # a b of up to so many words has bit masks of where each word is


@kernel
def edit_counts(ids: Array, offsets: Indices, size: int, left: Indices, right: Indices) -> Indices:
    counts, masks = np.empty(len(left), np.int64), np.zeros((_MASKED // 64, size), np.uint64)
    for pair in range(len(left)):
        a = ids[offsets[left[pair]] : offsets[left[pair] + 1]]
        b = ids[offsets[right[pair]] : offsets[right[pair] + 1]]
        for j in range(min(_MASKED, len(b))):
            masks[j // 64, b[j]] |= unsigned(1) << unsigned(j % 64)
        counts[pair] = _edit_count(a.copy(), b, masks) if len(a) and len(b) else len(a) + len(b)
        for j in range(min(_MASKED, len(b))):
            masks[j // 64, b[j]] = 0
    return counts


@kernel
def _edit_count(a: Array, b: Array, masks: Array) -> int:
    n, m = len(a), len(b)
    table, bands = _beam(n, m)
    moved, carries = np.empty_like(a), np.empty(n, np.int64)
    partners, wrong_a, wrong_b = np.empty(m, np.int64), np.empty(n, np.bool_), np.empty(m, np.bool_)
    # The distance without a beam is far quicker, and never greater. It is the same if it is below
    # this, since no cheaper path can leave the beam.
    certain = 2 * _BEAM - 2 - abs(n - m) if m <= _MASKED and abs(n - m) < _BEAM - 1 else 0
    shifts = trials = 0
    while True:
        distance = _fill(table, bands, a, b)
        _trace(table, bands, a, b, partners, wrong_a, wrong_b)
        best = 0, _LONGEST_BLOCK, 1, 1  # the gain, the length, and minus the start and the target
        for i in range(n):
            for j in range(max(0, i - _FARTHEST), min(m, i + _FARTHEST + 1)):
                if a[unsigned(i)] != b[unsigned(j)]:
                    continue
                in_a = in_b = False
                for length in range(1, 1 + min(_LONGEST_BLOCK, n - i, m - j)):
                    if a[i + length - 1] != b[j + length - 1]:
                        break
                    in_a, in_b = in_a | wrong_a[i + length - 1], in_b | wrong_b[j + length - 1]
                    if not (in_a and in_b) or i <= partners[j] < i + length:
                        continue
                    tried = -1
                    for beside in range(j - 1, j + length):
                        target = partners[beside] + 1 if beside >= 0 else 0
                        if target == tried:
                            continue
                        tried, trials = target, trials + 1
                        _move(a, i, length, target, moved)
                        after = _bit_distance(moved, m, masks, carries) if m <= _MASKED else 0
                        if after >= certain and (distance - after, length, -i, -target) > best:
                            after = _fill(table, bands, moved, b)
                        if (distance - after, length, -i, -target) > best:
                            best = distance - after, length, -i, -target
                    if trials >= _MOST_TRIALS:
                        return shifts + distance
        if best[0] == 0:
            return shifts + distance
        _move(a, -best[2], best[1], -best[3], moved)
        a, moved, shifts = moved, a, shifts + 1


@kernel
def _move(words: Array, start: int, length: int, target: int, moved: Array) -> None:
    place = target - length if target > start + length else min(target, len(words) - length)
    for at in range(len(words)):
        others = at if at < place else at - length  # its place among the words outside the block
        source = others + length * (others >= start)
        moved[at] = words[unsigned(start + at - place if place <= at < place + length else source)]


@kernel
def _bit_distance(a: Array, m: int, masks: Array, carries: Indices) -> int:
    """Levenshtein's distance by the bit vectors of Myers (1999), 64 words of b at a time."""
    one, distance = unsigned(1), m
    for block in range((m + 63) // 64):
        rises, falls, last = ~unsigned(0), unsigned(0), unsigned(min(63, m - 1 - 64 * block))
        distance = m
        for i in range(len(a)):
            carry = carries[i] if block else 1
            same = masks[block, a[i]] | falls | unsigned(carry < 0)
            level = ((same & rises) + rises) ^ rises | same
            up, down = falls | ~(level | rises), level & rises
            carries[i] = np.int64(up >> last & one) - np.int64(down >> last & one)
            distance += carries[i]
            up, down = up << one | unsigned(carry > 0), down << one | unsigned(carry < 0)
            rises, falls = down | ~(level | up), level & up
    return distance


@kernel
def _beam(n: int, m: int) -> tuple[Array, Array]:
    """A table with its first row filled, and the bands. The beam widens for a far longer b."""
    beam = _BEAM + (math.ceil(m / n / 2) if m / n / 2 > _BEAM else 0)
    table, bands = np.empty((n + 1, min(m, 3 * beam) + 1), np.int32), np.empty((n + 1, 2), np.int64)
    for i in range(1, n + 1):
        diagonal = int(i * (m / n))
        bands[i, 0], bands[i, 1] = max(0, diagonal - beam), min(m + 1, diagonal + beam)
    bands[0, 0], bands[0, 1], bands[n, 1] = 0, table.shape[1], m + 1
    for j in range(table.shape[1]):
        table[0, j] = j
    return table, bands


@kernel
def _fill(table: Array, bands: Array, a: Array, b: Array) -> int:
    cost = 0
    for i in range(len(a)):
        first, stop, start, word = bands[i, 0], bands[i, 1], bands[i + 1, 0], a[i]
        cost = corner = _UNREACHABLE
        if first < start <= stop:
            corner = table[i, start - 1 - first]
        for j in range(start, bands[i + 1, 1]):
            top = table[i, unsigned(j - first)] if j < stop else _UNREACHABLE
            cost = min(min(corner + (word != b[unsigned(max(j - 1, 0))]), top + 1), cost + 1)
            table[i + 1, unsigned(j - start)], corner = cost, top
    return cost


@kernel
def _trace(
    table: Array, bands: Array, a: Array, b: Array, partners: Array, wrong_a: Array, wrong_b: Array
) -> None:
    """Marks the words that need an edit, and the last word of a at or before each word of b."""
    i, j = len(a), len(b)
    while i or j:
        if i:
            cost, first, stop = table[i, j - bands[i, 0]], bands[i - 1, 0], bands[i - 1, 1]
            differ = a[i - 1] != b[j - 1]
            if first < j <= stop and cost == table[i - 1, j - 1 - first] + differ:
                i, j = i - 1, j - 1
                partners[j], wrong_a[i], wrong_b[j] = i, differ, differ
                continue
            if j < stop and cost == table[i - 1, j - first] + 1:
                i -= 1
                wrong_a[i] = True
                continue
        j -= 1
        partners[j], wrong_b[j] = i - 1, True
