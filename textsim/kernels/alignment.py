"""Local alignment with affine gaps, at Monge and Elkan's costs."""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, unsigned

MATCH, _NEAR, _MISMATCH, _OPEN_GAP, _EXTEND_GAP = 5, 3, -3, 5, 1


@kernel
def best_local_scores(
    ids: Array, offsets: Array, groups: Array, left: Array, right: Array
) -> Indices:
    """Each pair's best alignment score. Units of the same non-zero group nearly match."""
    found = np.zeros(len(left), np.int64)
    for pair in range(len(left)):
        start_b = offsets[right[pair]]
        width = offsets[right[pair] + 1] - start_b
        # The row above: the best score that ends in a match, in a gap down, and in any way.
        matched, down = np.zeros(width, np.int64), np.zeros(width, np.int64)
        anyhow = np.zeros(width, np.int64)
        best = 0
        for i in range(offsets[left[pair]], offsets[left[pair] + 1]):
            unit = ids[i]
            group = groups[unit] if groups[unit] else -1
            diagonal = before = across = 0
            for j in range(width):
                other = ids[unsigned(start_b + j)]
                gain = _MISMATCH + (_NEAR - _MISMATCH) * (groups[other] == group)
                here = max(0, diagonal + (MATCH if other == unit else gain))
                down[j] = max(matched[j] - _OPEN_GAP, down[j] - _EXTEND_GAP)
                across = max(before - _OPEN_GAP, across - _EXTEND_GAP)
                diagonal = anyhow[j]
                anyhow[j] = max(here, max(down[j], across))
                matched[j] = before = here
                best = max(best, here)
        found[pair] = best
    return found
