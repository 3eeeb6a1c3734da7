"""Sequences with some of their units taken out."""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, unsigned


@kernel
def without(ids: Array, offsets: Array, dropped: Array) -> tuple[Array, Indices]:
    """The ids and offsets that are left. An id beyond the end of `dropped` stays."""
    kept, kept_offsets = np.empty(len(ids), np.uint32), np.zeros(len(offsets), np.int64)
    count = 0
    for text in range(len(offsets) - 1):
        for at in range(offsets[text], offsets[text + 1]):
            unit = kept[unsigned(count)] = ids[unsigned(at)]
            count += 1 - (dropped[unit] if unit < len(dropped) else 0)
        kept_offsets[text + 1] = count
    return kept[:count], kept_offsets
