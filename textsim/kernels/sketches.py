"""Hashes of a text's letters: one for all of them, and a sample of those for its stretches.

Character c stands for the letters `values[bounds[c]:bounds[c + 1]]`, which are random numbers.
"""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, unsigned

STRETCH = 32  # letters; each shifts the hash by two bits, so that earlier ones drop out

_MIX = np.uint64(0x9E3779B97F4A7C15)


@kernel
def whole(ids: Array, offsets: Indices, bounds: Indices, values: Array) -> Array:
    hashes = np.zeros(len(offsets) - 1, np.uint64)
    for text in range(len(hashes)):
        mixed = unsigned(0)
        for at in range(offsets[text], offsets[text + 1]):
            character = ids[unsigned(at)]
            for letter in range(bounds[character], bounds[character + 1]):
                mixed = (mixed ^ mixed >> unsigned(32)) * _MIX + values[unsigned(letter)]
        hashes[text] = mixed
    return hashes


@kernel
def lowest(ids: Array, offsets: Indices, bounds: Indices, values: Array, found: Array) -> None:
    """Each row of `found` takes the lowest distinct hashes of a text's stretches, in order."""
    last = found.shape[1] - 1
    for text in range(len(found)):
        mixed, letters = unsigned(0), 0
        for at in range(offsets[text], offsets[text + 1]):
            character = ids[unsigned(at)]
            for letter in range(bounds[character], bounds[character + 1]):
                mixed = (mixed << unsigned(2)) + values[unsigned(letter)]
                letters += 1
                if mixed < found[text, last] and letters >= STRETCH:
                    place = last
                    while place and found[text, place - 1] >= mixed:
                        place -= 1
                    if found[text, place] != mixed:
                        for later in range(last, place, -1):
                            found[text, later] = found[text, later - 1]
                        found[text, place] = mixed
