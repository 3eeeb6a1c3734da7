"""Common substrings from a suffix array: linear memory, however repetitive the texts.

A pair is laid out as a, a separator, b, a terminator. `order` lists its suffixes so that those
with a common prefix are neighbours, and `common[r]` is the length of the prefix that suffix
`order[r]` shares with the one before it.
"""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, signed, unsigned


@kernel
def _lay_out(ids: Array, offsets: Array, a: int, b: int, letters: Array) -> tuple[Array, int]:
    """The pair over a dense alphabet, and that alphabet's size. `letters` is left all zero."""
    length_a, length_b = offsets[a + 1] - offsets[a], offsets[b + 1] - offsets[b]
    text = np.empty(length_a + length_b + 2, np.uint32)
    text[length_a], text[-1] = 1, 0
    alphabet = 2
    for side, to in ((a, 0), (b, length_a + 1)):
        for at in range(offsets[side], offsets[side + 1]):
            if letters[ids[at]] == 0:
                letters[ids[at]] = alphabet
                alphabet += 1
            text[to + at - offsets[side]] = letters[ids[at]]
    for side in (a, b):
        for at in range(offsets[side], offsets[side + 1]):
            letters[ids[at]] = 0
    return text, alphabet


@kernel
def _suffix_array(text: Array, alphabet: int) -> tuple[Array, Array]:
    """`order` and `common`, by prefix doubling (Manber and Myers) and Kasai's method."""
    n = len(text)
    order, rank = np.empty(n, np.uint32), np.empty(n, np.uint32)
    spare, starts = np.empty(n, np.uint32), np.zeros(n + 1, np.uint32)
    for at in range(n):
        starts[text[at] + 1] += 1
    for letter in range(alphabet):
        starts[letter + 1] += starts[letter]
    for at in range(n):
        rank[at] = text[at]
        order[starts[text[at]]] = at
        starts[text[at]] += 1
    for letter in range(alphabet, 0, -1):
        starts[letter] = starts[letter - 1]
    starts[0] = 0

    # The terminator is unique, so sorting rotations sorts suffixes.
    classes, reach = alphabet, 1
    while classes < n:
        for r in range(n):
            at = order[r] - reach
            at += n * (at < 0)
            group = rank[unsigned(at)]
            spare[starts[group]] = at
            starts[group] += 1
        order, spare = spare, order
        classes, previous = 0, -1
        for r in range(n):
            at = order[r] + reach
            key = signed(rank[order[r]]) << 32 | rank[unsigned(at - n * (at >= n))]
            starts[unsigned(classes)] = r
            classes += key != previous
            spare[order[r]] = classes - 1
            previous = key
        rank, spare = spare, rank
        reach *= 2

    for r in range(n):
        rank[order[r]] = r
    common, shared = spare, 0
    common[0] = 0
    for at in range(n - 1):
        other = signed(order[unsigned(rank[at] - 1)])
        while text[unsigned(at + shared)] == text[unsigned(other + shared)]:
            shared += 1
        common[rank[at]] = shared
        shared = max(shared - 1, 0)
    return order, common


@kernel
def _longest_free_match(
    order: Array, common: Array, live: int, free: Array, length_a: int, shortest: int
) -> tuple[int, int]:
    """The longest match on free positions, and how many suffixes stay in `order`.

    Suffixes with fewer than `shortest` free units are removed on the way.
    """
    longest = reach_a = reach_b = kept = 0
    shared = 1 << 40
    for r in range(live):
        at, with_previous = order[r], signed(common[r])
        room = signed(free[at])
        room_a = room * (at < length_a)
        room_b = room - room_a
        reach_a, reach_b = min(reach_a, with_previous), min(reach_b, with_previous)
        longest = max(longest, max(min(room_a, reach_b), min(room_b, reach_a)))
        reach_a, reach_b = max(reach_a, room_a), max(reach_b, room_b)
        shared = min(shared, with_previous)
        order[unsigned(kept)], common[unsigned(kept)] = at, shared
        kept += room >= shortest
        shared += signed(room >= shortest) << 40
    return longest, kept


@kernel
def _lay_tiles(
    order: Array, common: Array, live: int, free: Array, length_a: int, length: int
) -> int:
    """Covers the free matches of one length, by position in a and then in b."""
    n = len(free)
    groups = np.zeros(n, np.uint32)  # positions that start the same `length` units
    group = 0
    for r in range(1, live):
        if common[r] >= length:
            group += common[r - 1] < length or r == 1
            groups[order[r - 1]] = groups[order[r]] = group
    first = np.zeros(group + 1, np.uint32)  # each group's positions in b, as a rising chain
    following = np.empty(n, np.uint32)
    for j in range(n - 1, length_a, -1):
        if groups[unsigned(j)]:
            following[j] = first[groups[j]]
            first[groups[j]] = j

    covered = 0
    for i in range(length_a):
        if groups[i] == 0 or free[i] < length:
            continue
        partner = first[groups[i]]
        while partner and free[partner] < length:
            partner = following[partner]
        first[groups[i]] = partner
        if partner:
            covered += length
            for tile in (i, signed(partner)):
                for step in range(length):
                    free[tile + step] = 0
                    # No later tile is longer, so room further back need not shrink.
                    if step <= tile:
                        free[tile - step] = min(free[tile - step], step)
    return covered


@kernel
def tile(
    ids: Array,
    offsets: Array,
    size: int,
    left: Array,
    right: Array,
    shortest: int,
    first_only: bool,
) -> Indices:
    """How many units of a greedy string tiling covers.

    With `first_only`, the length of the first tile instead: the longest common substring.
    """
    letters = np.zeros(size, np.uint32)
    covered = np.zeros(len(left), np.int64)
    for pair in range(len(left)):
        length_a = offsets[left[pair] + 1] - offsets[left[pair]]
        text, alphabet = _lay_out(ids, offsets, left[pair], right[pair], letters)
        order, common = _suffix_array(text, alphabet)
        live = len(text)
        free = text  # how many free units start at each position
        for at in range(live):
            free[at] = length_a - at if at <= length_a else live - 1 - at
        while True:
            length, live = _longest_free_match(order, common, live, free, length_a, shortest)
            if length < shortest:
                break
            if first_only:
                covered[pair] = length
                break
            covered[pair] += _lay_tiles(order, common, live, free, length_a, length)
    return covered
