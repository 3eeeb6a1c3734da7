"""One score from a score of words and a cosine. It rises with both."""

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, unsigned

_SINGLE_PRECISION = 1e-4  # more than the rounding of a product of unit vectors


@kernel
def _mixed(words: float, cosine: float, weight: float) -> float:
    lack = 1.0 - weight * min(words, 1.0) - (1.0 - weight) * min(max(cosine, 0.0), 1.0) ** 2
    return min(max(1.0 - lack * lack * lack, 0.0), 1.0)


@kernel
def of_pieces(words: Floats, cosines: Floats, starts: Indices, weight: float) -> Floats:
    """For each pair, from the best of each kind among its pieces."""
    found = np.empty(len(starts) - 1)
    for pair in range(len(found)):
        score = cosine = 0.0
        for piece in range(starts[pair], starts[pair + 1]):
            score, cosine = max(score, words[piece]), max(cosine, cosines[piece])
        found[pair] = _mixed(score, cosine, weight)
    return found


@kernel
def ceilings(
    words: Floats,
    cosines: Array,
    passage_words: Floats,
    passage_cosines: Array,
    bounds: Indices,
    weight: float,
    drift: float,
) -> None:
    """Raises a tile of `words` to what no score exceeds, if they may be `drift` times too low.

    Column c has the passages from `bounds[c]` to `bounds[c + 1]`. Cosines are in single precision.
    """
    for row in range(len(words)):
        for column in range(words.shape[1]):
            score, cosine = words[row, column], float(cosines[row, column])
            for at in range(bounds[column], bounds[column + 1]):
                score = max(score, passage_words[row, unsigned(at)])
                cosine = max(cosine, float(passage_cosines[row, unsigned(at)]))
            cosine += _SINGLE_PRECISION * (cosine != 0)  # a text with no words has exactly 0
            words[row, column] = 1.0 if score >= 1 else _mixed(score * drift, cosine, weight)
