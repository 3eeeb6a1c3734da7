"""Measures of words by their spelling, and any text measure as one of words."""

import numpy as np
from rapidfuzz import distance

from .... import kernels
from ....basics.arrays import Floats, Indices
from ....text.batch import Batch, Pairs
from ....text.edit_scores import edit_scores
from ....text.sequences import Sequences
from ...base import Measure, score_pairs
from ...builtin import ratio
from ...limits import BIT_PARALLEL
from ..tables import WordScores


def by_measure(words: list[str], measure: Measure) -> WordScores:
    batch = Batch(words, tokenised=False)
    return lambda left, right: score_pairs(measure, Pairs(batch, left, right))


def spelling(words: list[str]) -> WordScores:
    """Islam and Inkpen's: the mean of L² / (|x| |y|) for subsequence, prefix and substring."""
    letters, strings = Sequences.from_characters(words), np.array(words, object)

    def score(left: Indices, right: Indices) -> Floats:
        lengths = letters.lengths[left], letters.lengths[right]
        BIT_PARALLEL.check("with_spelling", "characters of two words", *lengths)
        x, y = strings[left].tolist(), strings[right].tolist()
        common = [
            edit_scores(distance.LCSseq.similarity, x, y),
            edit_scores(distance.Prefix.similarity, x, y),
            kernels.substrings.tile(*letters.arrays, left, right, 1, True),
        ]
        return ratio(np.square(common).mean(0), np.multiply(*lengths))

    return score
