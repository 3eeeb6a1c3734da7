"""Greedy string tiling from a list of all maximal matches: the fast way, while they are few.

Their number grows with |a| |b|, so a long or repetitive pair is left to `substrings.tile`.
A match is a row of `matches`. Lists of them are chained through NEXT, and end at row 0.
"""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, signed, unsigned

IN_A, IN_B, NEXT = range(3)

# For each unit of the pair. Beyond these, the suffix array is the faster way.
_MOST_MATCHES, _MOST_STEPS = 4, 48
_LONGEST_SEED = 8
_MIX = np.uint64(0x9E3779B97F4A7C15)


@kernel
def _slot(text: Array, at: int, length: int, bits: int) -> int:
    mixed = unsigned(0)
    for step in range(min(length, _LONGEST_SEED)):
        mixed = (mixed ^ mixed >> unsigned(29) ^ text[unsigned(at + step)]) * _MIX
    return signed(mixed >> unsigned(64 - bits))  # type: ignore[no-any-return]


@kernel
def _index(b: Array, length: int) -> tuple[Array, int]:
    """Rising chains of the places in b whose next `length` units may be the same.

    `links[j + 1]` is the place after j, plus one; the chains' first links follow those.
    """
    bits = 4
    while 1 << bits < 2 * len(b):
        bits += 1
    links = np.zeros(len(b) + 1 + (1 << bits), np.uint32)
    for j in range(len(b) - length, -1, -1):
        first = unsigned(len(b) + 1 + _slot(b, j, length, bits))
        links[unsigned(j + 1)], links[first] = links[first], j + 1
    return links, bits


@kernel
def _list_matches(a: Array, b: Array, shortest: int, matches: Array, by_length: Array) -> bool:
    """Chains each maximal match to `by_length`. False if there are too many."""
    links, bits = _index(b, shortest)
    found, steps_left = 0, _MOST_STEPS * (len(a) + len(b))
    for i in range(len(a) - shortest + 1):
        place = links[unsigned(len(b) + 1 + _slot(a, i, shortest, bits))]
        while place:
            j, length = signed(place) - 1, 0
            place = links[place]
            if i == 0 or j == 0 or a[unsigned(i - 1)] != b[unsigned(j - 1)]:
                room = min(len(a) - i, len(b) - j)
                while length < room and a[unsigned(i + length)] == b[unsigned(j + length)]:
                    length += 1
            steps_left -= length + 1
            if steps_left < 0 or found + 1 == len(matches):
                return False
            if length >= shortest:
                found += 1
                matches[found, IN_A], matches[found, IN_B] = i, j
                matches[found, NEXT], by_length[length] = by_length[length], found
    return True


@kernel
def _cover(taken_a: Array, taken_b: Array, shortest: int, matches: Array, by_length: Array) -> int:
    """Lays the tiles, longest first.

    No earlier tile is shorter than the match in hand, so it cannot lie inside it: a match is free
    if both its ends are, and otherwise what is free of it is one shorter match.
    """
    length_a, length_b = len(taken_a), len(taken_b)
    by_start = np.zeros(length_a, np.uint32)
    covered = 0
    for length in range(len(by_length) - 1, shortest - 1, -1):
        first, last = length_a, -1
        while by_length[length]:
            match = by_length[length]
            i = signed(matches[match, IN_A])
            by_length[length], matches[match, NEXT] = matches[match, NEXT], by_start[i]
            by_start[i] = match
            first, last = min(first, i), max(last, i)

        for i in range(first, last + 1):
            match = by_start[unsigned(i)]
            if match == 0:
                continue
            partner = length_b
            while match and not taken_a[i] | taken_a[i + length - 1]:
                j = signed(matches[match, IN_B])
                partner = partner if taken_b[j] | taken_b[j + length - 1] else min(partner, j)
                match = matches[match, NEXT]
            if partner < length_b:
                covered += length
                for step in range(length):
                    taken_a[unsigned(i + step)] = taken_b[unsigned(partner + step)] = 1

            while by_start[i] and length > shortest:
                match = by_start[i]
                by_start[i] = matches[match, NEXT]
                j, start, stop = signed(matches[match, IN_B]), 0, length
                while start < stop and taken_a[i + start] | taken_b[j + start]:
                    start += 1
                while start < stop and taken_a[i + stop - 1] | taken_b[j + stop - 1]:
                    stop -= 1
                matches[match, IN_A], matches[match, IN_B] = i + start, j + start
                matches[match, NEXT], by_length[stop - start] = by_length[stop - start], match
    return covered


@kernel
def _cover_rest(a: Array, b: Array, taken_a: Array, taken_b: Array, length: int) -> int:
    """Lays the shortest tiles. Most matches are of this length, and few are still free by now."""
    links, bits = _index(b, length)
    covered = 0
    for i in range(len(a) - length + 1):
        if taken_a[i] | taken_a[unsigned(i + length - 1)]:
            continue
        link = len(b) + 1 + _slot(a, i, length, bits)
        while links[link]:
            j, alike = signed(links[link]) - 1, 0
            if taken_b[j] | taken_b[j + length - 1]:
                links[link] = links[j + 1]
                continue
            while alike < length and a[i + alike] == b[j + alike]:
                alike += 1
            if alike == length:
                covered += length
                for step in range(length):
                    taken_a[i + step] = taken_b[j + step] = 1
                break
            link = j + 1
    return covered


@kernel
def tile(ids: Array, offsets: Array, left: Array, right: Array, shortest: int) -> Indices:
    """How many units of a the tiles cover, or -1 for a pair with too many matches."""
    covered = np.empty(len(left), np.int64)
    for pair in range(len(left)):
        a = ids[offsets[left[pair]] : offsets[left[pair] + 1]]
        b = ids[offsets[right[pair]] : offsets[right[pair] + 1]]
        matches = np.empty((_MOST_MATCHES * (len(a) + len(b)) + 1, 3), np.uint32)
        by_length = np.zeros(len(a) + 1, np.uint32)
        covered[pair] = -1
        if _list_matches(a, b, shortest + 1, matches, by_length):
            taken_a, taken_b = np.zeros(len(a), np.uint8), np.zeros(len(b), np.uint8)
            covered[pair] = _cover(taken_a, taken_b, shortest + 1, matches, by_length)
            covered[pair] += _cover_rest(a, b, taken_a, taken_b, shortest)
    return covered
