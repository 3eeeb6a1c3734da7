"""The few sentences of a source that together supply a sentence's words."""

import numpy as np

from ..basics.arrays import Floats

MOST = 3

_LEAST_SUPPLIED = 0.02


def cover(supply: Floats, weights: Floats, first: int, merits: Floats, least: float) -> list[int]:
    """After the first, the sentences that in turn supply most of what is left.

    `supply[word, sentence]` is from 0 to 1. A sentence's gain is the weight that it adds plus its
    merit, and must be above the least.
    """
    chosen = [first]
    while len(chosen) < min(MOST, len(merits)):
        added = weights @ (supply - supply[:, chosen].max(axis=1, keepdims=True)).clip(0)
        gains = added + merits
        gains[chosen] = -np.inf
        if gains.max() <= least or added[gains.argmax()] < _LEAST_SUPPLIED:
            break
        chosen.append(int(gains.argmax()))
    return chosen
