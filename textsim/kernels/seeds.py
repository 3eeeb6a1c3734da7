"""Places where two texts agree, and their clusters.

The arrays have a row for each word of a, and from `middle` on for each of b. A box is a start and
an end in a, and the same in b. A stop word's stem is negative.
"""

import numpy as np

from ..basics.arrays import Floats, Indices
from .jit import kernel, unsigned

_MIX = np.uint64(0x9E3779B97F4A7C15)
_MOST_TRIED = 8  # places in b of one seed
_RUN = 6


@kernel
def numbered(first: Indices, second: Indices) -> Indices:
    """A number from 0 for each distinct pair of ids; -1 where the first is negative."""
    bits = 2
    while 1 << bits < 2 * len(first):
        bits += 1
    slots, keys = np.zeros(1 << bits, np.uint32), np.empty(len(first) + 1, np.int64)
    found, distinct = np.full(len(first), -1), 0
    for at in range(len(first)):
        if first[at] >= 0:
            key = first[at] << 32 | second[at] & 0xFFFFFFFF
            slot = unsigned(key ^ key >> 19) * _MIX >> unsigned(64 - bits)
            while slots[slot] and keys[slots[slot]] != key:
                slot = slot + unsigned(1) & unsigned(len(slots) - 1)
            if slots[slot] == 0:
                distinct += 1
                keys[distinct], slots[slot] = key, distinct
            found[at] = slots[slot] - 1
    return found


@kernel
def doubled(grams: Indices, n: int, offsets: Indices) -> Indices:
    """From the n-gram that starts at each word, the one twice as long; -1 past a text's end."""
    first, second = np.full(len(grams), -1), np.zeros(len(grams), np.int64)
    for text in range(len(offsets) - 1):
        for at in range(offsets[text], offsets[text + 1] - 2 * n + 1):
            first[at], second[at] = grams[at], grams[at + n]
    return numbered(first, second)


@kernel
def close_stems(stems: Indices, offsets: Indices, reach: int) -> tuple[Indices, Indices]:
    """Each two different stems within reach, in either order, and where they start."""
    size = reach * len(stems)
    low, high, places = np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64)
    content, found = np.empty(len(stems), np.int64), 0
    for text in range(len(offsets) - 1):
        count = 0
        for at in range(offsets[text], offsets[text + 1]):
            content[count] = at
            count += stems[at] >= 0
        for x in range(count):
            for y in range(x + 1, min(count, x + 1 + reach)):
                one, other = stems[content[x]], stems[content[y]]
                low[found], high[found], places[found] = (
                    min(one, other),
                    max(one, other),
                    content[x],
                )
                found += one != other
    return numbered(low[:found], high[:found]), places[:found]


@kernel
def _chains(keys: Indices, start: int) -> tuple[Indices, Indices, Indices]:
    """Among the keys from `start` on: each key's first place and count, and each place's next."""
    first, counts = np.full(len(keys) + 1, -1), np.zeros(len(keys) + 1, np.int64)
    following = np.empty(len(keys), np.int64)
    for at in range(len(keys) - 1, start - 1, -1):
        if keys[at] >= 0:
            following[at], first[keys[at]] = first[keys[at]], at
            counts[keys[at]] += 1
    return first, counts, following


@kernel
def runs(words: Indices, fours: Indices, middle: int, sure: int) -> Indices:
    """For each word of a that is in a long shared run, its place in b; else -1.

    A run of `sure` words may take over the end of an earlier one.
    """
    first, _, following = _chains(fours, middle)
    found, at, reached = np.full(middle, -1), 0, 0
    while at < middle:
        longest = best = tried = 0
        other = first[fours[at]]
        while other >= 0 and tried < _MOST_TRIED:
            length, room = 4, min(middle - at, len(words) - other)
            while length < room and words[at + length] == words[other + length]:
                length += 1
            if length > longest:
                longest, best = length, other
            other, tried = following[other], tried + 1
        if at + longest > reached and longest >= (_RUN if at >= reached else sure):
            for step in range(longest):
                found[at + step] = best + step
            reached = at + longest
        at = max(at + 1, reached - sure + 1)
    return found


@kernel
def seeds(in_runs: Indices, keys: Indices, places: Indices, first_of_b: int) -> Indices:
    """A row for each, in the order of a: a place in each text, and how many b has of its kind."""
    first, counts, following = _chains(keys, first_of_b)
    found = np.empty((len(in_runs) + _MOST_TRIED * first_of_b, 3), np.int64)
    entry = used = 0
    for at in range(len(in_runs)):
        if in_runs[at] >= 0:
            found[used, 0], found[used, 1], found[used, 2] = at, in_runs[at], 1
            used += 1
        while entry < first_of_b and places[entry] == at:
            count = counts[keys[entry]]
            other = first[keys[entry]] if in_runs[at] < 0 and count <= _MOST_TRIED else -1
            while other >= 0:
                found[used, 0], found[used, 1], found[used, 2] = at, places[other], count
                other, used = following[other], used + 1
            entry += 1
    return found[:used]


@kernel
def clusters(found: Indices, gap_a: int, gap_b: int) -> tuple[Indices, Floats]:
    """The box and the weight of each chain of near seeds. Rows with a weight of 0 are unused."""
    parents = np.empty(len(found), np.int64)
    for x in range(len(found)):
        parents[x], y = x, x - 1
        if x % 8 and found[x, 0] == found[y, 0] + 1 and found[x, 1] == found[y, 1] + 1:
            parents[x], y = parents[y], -1  # within a run, looking around now and then is enough
        while y >= 0 and found[x, 0] - found[y, 0] <= gap_a:
            if abs(found[x, 1] - found[y, 1]) <= gap_b:
                other = y
                while parents[other] != other:
                    other = parents[other]
                root = min(parents[x], other)
                parents[max(parents[x], other)] = root
                parents[x] = parents[y] = root
            y -= 1
    boxes, weights = np.zeros((len(found), 4), np.int64), np.zeros(len(found))
    for x in range(len(found)):
        root = parents[x] = parents[parents[x]]
        if root == x:
            boxes[x, 0], boxes[x, 2] = found[x, 0], found[x, 1]
        boxes[root, 1], boxes[root, 2] = found[x, 0] + 1, min(boxes[root, 2], found[x, 1])
        boxes[root, 3] = max(boxes[root, 3], found[x, 1] + 1)
        weights[root] += 1 / found[x, 2]
    return boxes, weights


@kernel
def frequencies(keys: Indices, bounds: Indices, size: int) -> Indices:
    """In how many of the texts each key is; and, last, a 0 for the key -1, which is none."""
    found, latest = np.zeros(size + 1, np.int64), np.full(size, -1)
    for text in range(len(bounds) - 1):
        for key in keys[bounds[text] : bounds[text + 1]]:
            if key >= 0 and latest[key] != text:
                found[key], latest[key] = found[key] + 1, text
    return found
