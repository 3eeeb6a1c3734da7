"""One score from a score of words and a cosine. It rises with both."""

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, unsigned

_SINGLE_PRECISION = 1e-4  # more than the rounding of a product of unit vectors


@kernel
def _mixed(words: float, cosine: float, weight: float) -> float:
    lack = 1.0 - weight * words - (1.0 - weight) * min(max(cosine, 0.0), 1.0) ** 2
    return min(max(1.0 - lack * lack, 0.0), 1.0)


@kernel
def scores(words: Floats, cosines: Floats, weight: float) -> Floats:
    found = np.empty(len(words))
    for pair in range(len(words)):
        found[pair] = _mixed(words[pair], cosines[pair], weight)
    return found


@kernel
def ceilings(words: Floats, cosines: Array, bounds: Indices, weight: float, drift: float) -> None:
    """Raises a tile of `words` to what no score exceeds, if they may be `drift` times too low.

    Column c has the `cosines` from `bounds[c]` to `bounds[c + 1]`, in single precision.
    """
    for row in range(len(words)):
        for column in range(words.shape[1]):
            closest = 0.0
            for at in range(bounds[column], bounds[column + 1]):
                closest = max(closest, float(cosines[row, unsigned(at)]) + _SINGLE_PRECISION)
            if closest == _SINGLE_PRECISION:  # from a text with no words
                closest = 0.0
            score = words[row, column] * drift
            words[row, column] = 1.0 if score >= 1 else _mixed(score, closest, weight)
