"""How varied each text's vocabulary is."""

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel


@kernel
def type_counts(ids: Array, offsets: Array, size: int) -> Indices:
    last_seen_in = np.zeros(size, np.int64)
    types = np.zeros(len(offsets) - 1, np.int64)
    for text in range(len(types)):
        for at in range(offsets[text], offsets[text + 1]):
            types[text] += last_seen_in[ids[at]] != text + 1
            last_seen_in[ids[at]] = text + 1
    return types


@kernel
def mtld(ids: Array, offsets: Array, size: int, threshold: float) -> Floats:
    """The mean of a forward and a backward pass; a text with no repeat gets its length."""
    last_seen_in = np.zeros(size, np.int64)
    values = np.zeros(len(offsets) - 1)
    segment = 0
    for text in range(len(values)):
        start, length = offsets[text], offsets[text + 1] - offsets[text]
        for backward in range(2):
            segment += 1
            factors, types, tokens = 0.0, 0, 0
            for step in range(length):
                unit = ids[start + (length - 1 - step if backward else step)]
                types += last_seen_in[unit] != segment
                last_seen_in[unit] = segment
                tokens += 1
                if types / tokens < threshold:
                    segment += 1
                    factors, types, tokens = factors + 1, 0, 0
            if tokens:
                factors += (1 - types / tokens) / (1 - threshold)
            values[text] += (length / factors if factors else length) / 2
    return values
