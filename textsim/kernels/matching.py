"""METEOR's one-to-one matching of words."""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel


@kernel
def matches_and_chunks(
    ids: Array,
    offsets: Array,
    size: int,
    left: Array,
    right: Array,
    offered: Array,
    wanted: Array,
    wanted_bounds: Array,
) -> Indices:
    """Each pair's matched words, and the unbroken runs that they form.

    In stage s, word w has the entry `s * size + w`: in b it offers one key, and in a it wants any
    of several. From the end of a, each free word takes the last free word of b that it wants.
    """
    found = np.zeros((2, len(left)), np.int64)
    last = np.zeros(size, np.int64)  # places in b count from 1, so that 0 is none
    for pair in range(len(left)):
        a = ids[offsets[left[pair]] : offsets[left[pair] + 1]]
        b = ids[offsets[right[pair]] : offsets[right[pair] + 1]]
        partner = np.zeros(len(a), np.int64)
        earlier = np.zeros(len(b) + 1, np.int64)  # with the same key; -1 once matched
        for stage in range(0, len(offered), size):
            for j in range(len(b)):
                if earlier[j + 1] >= 0:
                    key = offered[stage + b[j]]
                    earlier[j + 1], last[key] = last[key], j + 1
            for i in range(len(a) - 1, -1, -1):
                if partner[i] == 0:
                    best = 0
                    for at in range(wanted_bounds[stage + a[i]], wanted_bounds[stage + a[i] + 1]):
                        best = max(best, last[wanted[at]])
                    if best:
                        last[offered[stage + b[best - 1]]] = earlier[best]
                        partner[i], earlier[best] = best, -1
            for j in range(len(b)):
                last[offered[stage + b[j]]] = 0
        previous = 0
        for i in range(len(a)):
            place = partner[i]
            found[0, pair] += place > 0
            found[1, pair] += (place > 0) & ((previous == 0) | (place != previous + 1))
            previous = place
    return found
