"""Keys that two sets of n-grams are sure to share if their Jaccard score reaches a threshold.

Such sets differ in at most d elements. Put all possible elements in one order: the first few that
the sets share then lie among the first d + few of each (Chaudhuri, Ganti and Kaushik 2006). A
large set is first dealt into buckets, and each bucket becomes one element, which unrelated texts
hardly ever share. A differing n-gram spoils only one bucket (Deng, Li, Wen and Feng 2015).
"""

import math

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, unsigned

LEAST = 3  # the keys that they share

_LARGE, _HIGH = 64, 0.7  # for fewer n-grams, or a lower threshold, too many buckets would be empty
_SMALL = 32  # n-grams; further keys of so small a set would often be those of a template
_SLACK = 1e-6
_MIX = np.uint64(0x9E3779B97F4A7C15)


@kernel
def _mixed(value: np.uint64) -> np.uint64:
    value = (value ^ value >> unsigned(32)) * _MIX
    return value ^ value >> unsigned(29)  # type: ignore[no-any-return]


@kernel
def of_units(data: Array, spans: Array) -> Array:
    """A hash for each unit of `Sequences.encoded`, which is the same in every batch."""
    hashes = np.empty(len(spans), np.uint64)
    for unit in range(len(spans)):
        mixed = unsigned(1)
        for byte in data[spans[unit, 0] : spans[unit, 0] + spans[unit, 1]]:
            mixed = _mixed(mixed + unsigned(byte))
        hashes[unit] = mixed
    return hashes


@kernel
def ngram_sets(units: Array, offsets: Indices, lowest: int, highest: int) -> tuple[Array, Indices]:
    """The hashes of each text's distinct n-grams. A text that is too short counts as one."""
    found = np.empty(len(units) * (highest - lowest + 1), np.uint64)
    bounds, count = np.zeros(len(offsets), np.int64), 0
    for text in range(len(offsets) - 1):
        start, stop, size = offsets[text], offsets[text + 1], 2
        while size < 2 * (stop - start) * (highest - lowest + 1):
            size *= 2
        slots, mask = np.zeros(size, np.uint64), unsigned(size - 1)
        least = min(lowest, stop - start)
        for first in range(start, stop):
            mixed = unsigned(0)
            for at in range(first, min(first + highest, stop)):
                mixed = _mixed(mixed + units[unsigned(at)])
                if at - first + 1 >= least:
                    slot = mixed & mask
                    while slots[slot] and slots[slot] != mixed:
                        slot = slot + unsigned(1) & mask
                    if not slots[slot]:
                        slots[slot] = found[count] = mixed
                        count += 1
        bounds[text + 1] = count
    return found[:count], bounds


@kernel
def _buckets(size: int, threshold: float) -> int:
    """0 for none, and -1 for a small set. Sets of about one size have the same number."""
    if size <= _SMALL:
        return -1
    most = _LARGE
    while most < size:
        most *= 2
    if most == _LARGE or threshold < _HIGH:
        return 0
    return int(1.5 * most * (1 - threshold) / threshold) + LEAST + 1


@kernel
def _in_order(hashes: Array, rarity: Array, buckets: int) -> Array:
    """The elements, rarest first. The top byte of each tells how common it is."""
    count, mask = buckets if buckets else len(hashes), unsigned(len(rarity) - 1)
    elements, bits = np.zeros(count, np.uint64), np.zeros(count, np.int64)
    for at in range(len(hashes)):
        place = (hashes[at] >> unsigned(32)) % unsigned(buckets) if buckets else unsigned(at)
        elements[place] += hashes[at]
        bits[place] += rarity[hashes[at] & mask]
    for at in range(count):
        mixed = _mixed(elements[at] + unsigned((buckets << 32) + at if buckets else 0))
        elements[at] = unsigned(max(0, 255 - bits[at])) << unsigned(56) | mixed >> unsigned(8)
    return np.sort(elements)


@kernel
def keys(hashes: Array, bounds: Indices, rarity: Array, threshold: float) -> tuple[Array, Indices]:
    """Each set's keys, and their number. `rarity` is looked up by a hash's last bits."""
    found = np.empty(2 * LEAST * (len(hashes) + len(bounds)), np.uint64)
    counts, count = np.zeros(len(bounds) - 1, np.int64), 0
    for text in range(len(counts)):
        own, first = hashes[bounds[text] : bounds[text + 1]], count
        shared = math.ceil(len(own) * threshold - _SLACK)
        spoilt = int(len(own) / threshold + _SLACK) - len(own)
        # Two sets meet in the buckets of the larger.
        kinds = _buckets(len(own), threshold), _buckets(len(own) + spoilt, threshold)
        for kind in range(1 + (kinds[0] != kinds[1])):
            differing = spoilt if kinds[kind] > 0 else len(own) - shared
            # Where one shared element must do, it gives all the keys.
            copies = LEAST if kinds[kind] < 0 or shared < LEAST else 1
            taken = differing + (1 if kinds[kind] < 0 else LEAST)
            for key in _in_order(own, rarity, max(0, kinds[kind]))[:taken]:
                for copy in range(copies):
                    found[count] = key + unsigned(copy)
                    count += 1
        counts[text] = count - first
    return found[:count], counts
