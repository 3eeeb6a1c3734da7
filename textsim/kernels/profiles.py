"""N-gram profiles: each text's distinct n-grams, numbered across the batch, with their counts.

Text t's entries are `grams[bounds[t]:bounds[t + 1]]`, in the order in which the text first uses
them. Sums follow that order, never the numbering, so that no score depends on the batch; and they
run through both texts, so that swapping the two changes no bit.
"""

import numpy as np

from ..basics.arrays import Array, Floats
from .jit import kernel, unsigned

_MIX = np.uint64(0x9E3779B97F4A7C15)


@kernel
def extend(units: Array, offsets: Array, size: int, n: int, at_position: Array) -> Array:
    """Turns `at_position`, the (n - 1)-gram that starts at each position, into the n-gram.

    Returns each n-gram's key: the number of its first n - 1 units, times 2**32, plus its last unit.
    """
    bits = 2
    while 1 << bits < 2 * min(len(units), float(size) ** n):  # a small table stays in the cache
        bits += 1
    slots = np.zeros(1 << bits, np.uint32)  # an n-gram's number plus one
    keys = np.empty(len(units), np.int64)
    distinct = 0
    for text in range(len(offsets) - 1):
        for at in range(offsets[text], offsets[text + 1] - n + 1):
            key = np.int64(at_position[at]) << 32 | units[at + n - 1]
            slot = unsigned(key ^ key >> 19) * _MIX >> unsigned(64 - bits)
            while slots[slot] and keys[slots[slot] - 1] != key:
                slot = slot + unsigned(1) & unsigned(len(slots) - 1)
            if slots[slot] == 0:
                keys[distinct] = key
                distinct += 1
                slots[slot] = distinct
            at_position[at] = slots[slot] - 1
    return keys[:distinct]


@kernel
def count(at_position: Array, offsets: Array, size: int, n: int) -> tuple[Array, Array, Array]:
    """The profiles: `grams`, their `counts`, and `bounds`."""
    entry_of = np.zeros(size, np.int64)  # an n-gram's latest entry plus one
    grams, counts = np.empty(len(at_position), np.uint32), np.zeros(len(at_position), np.int64)
    bounds = np.zeros(len(offsets), np.int64)
    entries = 0
    for text in range(len(offsets) - 1):
        for at in range(offsets[text], offsets[text + 1] - n + 1):
            gram = at_position[at]
            if entry_of[gram] <= bounds[text]:
                grams[entries] = gram
                entries += 1
                entry_of[gram] = entries
            counts[entry_of[gram] - 1] += 1
        bounds[text + 1] = entries
    return grams[:entries], counts[:entries], bounds


@kernel
def differences(
    grams: Array, weights: Array, bounds: Array, size: int, left: Array, right: Array
) -> tuple[Floats, Floats]:
    """For each pair, a sum over the n-grams that both texts have, and how many those are.

    The terms are the squared relative differences of the two weights, which are positive.
    """
    in_other = np.zeros(size)
    sums, shared = np.zeros(len(left)), np.zeros(len(left))
    for pair in range(len(left)):
        for one, other in ((left[pair], right[pair]), (right[pair], left[pair])):
            for entry in range(bounds[other], bounds[other + 1]):
                in_other[grams[unsigned(entry)]] = weights[unsigned(entry)]
            total, found = 0.0, 0
            for entry in range(bounds[one], bounds[one + 1]):
                x, y = weights[unsigned(entry)], in_other[grams[unsigned(entry)]]
                difference = 2 * (x - y) / (x + y)
                total += difference * difference * (y > 0)
                found += y > 0
            for entry in range(bounds[other], bounds[other + 1]):
                in_other[grams[unsigned(entry)]] = 0
            sums[pair] += total / 2
            shared[pair] = found
    return sums, shared
