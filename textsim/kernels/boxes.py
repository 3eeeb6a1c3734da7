"""Fitting a box, which is a stretch of each of two texts, to what they share.

A box gains by each stem and each pair of words that its two sides share, and pays for each word.
`features` has those two for each word, and `terms` a row of numbers with the columns below.
`counts` has each feature's count on each side of the box, and is all 0 between calls.
"""

import math

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, signed

# The gains of sharing the word's stem and its pair; its cost; the cost of an edge before it.
_GAIN, _OF_PAIR, _COST, _CUT = range(4)

_PAIR_GAIN = 2.0
_LEAST_GAIN, _MOST_GAIN = 0.5, 7.5
_BACKGROUND = 30_000  # words, as if the texts stood among so many in which the stem is absent
_STOP_WORD_COST = 0.3
_CUTS = (6.6, 2.0, 0.0)  # within a line, at a line break, between sentences
_HOPELESS = 60.0  # how far a trim may fall behind the best one
_ROUNDS = 3


@kernel
def weighed(stems: Indices, twos: Indices, breaks: Array, sizes: Floats) -> tuple[Indices, Floats]:
    """`features` and `terms`. The rarer a stem is in the two texts, the more it gains."""
    size = len(stems)
    uses, gains = np.zeros(size + 1, np.int64), np.zeros(size + 1)
    for stem in stems:
        uses[stem] += 1
    features, terms = np.empty((size, 2), np.int64), np.zeros((size + 1, 4))
    for at in range(size):
        count = uses[stems[at]]
        if gains[count] == 0:
            rarity = math.log((size + _BACKGROUND) / 30 / max(1, count - 1))
            gains[count] = min(_MOST_GAIN, max(_LEAST_GAIN, rarity))
        features[at, 0], features[at, 1] = stems[at], size + twos[at] if twos[at] >= 0 else -1
        terms[at, _GAIN], terms[at, _OF_PAIR] = sizes[at] * gains[count], sizes[at] * _PAIR_GAIN
        terms[at, _COST] = sizes[at] * (1.0 if stems[at] >= 0 else _STOP_WORD_COST)
        terms[at, _CUT] = _CUTS[breaks[at]]
    return features, terms


@kernel
def _move(features: Indices, terms: Floats, counts: Array, side: int, at: int, step: int) -> float:
    """Puts a word into the box, or with a step of -1 takes it out. Returns what it shares."""
    shared = 0.0
    for kind in range(2):
        feature = features[at, kind]
        if feature >= 0:
            if counts[side, feature] + (step > 0) <= counts[1 - side, feature]:
                shared += terms[at, kind]
            counts[side, feature] += step
    return shared


@kernel
def fit(features: Indices, terms: Floats, counts: Array, box: Indices, prices: Floats) -> Floats:
    """Trims the box; `prices` scale each side's costs.

    Returns a row for each side: its part of the gain; and the depth, start and end of its deepest
    hole, the stretch whose words cost most beyond what they share.
    """
    put, take = signed(1), signed(-1)  # literals would compile `_move` twice
    for side in range(2):
        for at in range(box[2 * side], box[2 * side + 1]):
            _move(features, terms, counts, side, at, put)
    for turn in range(4 * _ROUNDS):
        edge = turn % 4
        side, inwards, at = edge // 2, 1 - 2 * (edge % 2), box[edge]
        best, gain = -terms[at, _CUT], 0.0
        for _ in range(box[2 * side + 1] - box[2 * side] - 1):
            word, at = min(at, at + inwards), at + inwards
            gain += prices[side] * terms[word, _COST] - _move(
                features, terms, counts, side, word, take
            )
            if gain - terms[at, _CUT] > best:
                best, box[edge] = gain - terms[at, _CUT], at
            if gain < best - _HOPELESS:
                break
        for word in range(min(at, box[edge]), max(at, box[edge])):
            _move(features, terms, counts, side, word, put)
    found = np.zeros((2, 4))
    for side in range(2):
        depth, start = 0.0, box[2 * side]
        for at in range(box[2 * side], box[2 * side + 1] - 1):
            depth += terms[at, _COST] - _move(features, terms, counts, side, at, take)
            _move(features, terms, counts, side, at, put)
            if depth <= 0:
                depth, start = 0.0, at + 1
            elif depth > found[side, 1] and start > box[2 * side]:
                found[side, 1], found[side, 2], found[side, 3] = depth, start, at + 1
    for side in range(2):
        for at in range(box[2 * side], box[2 * side + 1]):
            shared = _move(features, terms, counts, side, at, take)
            found[side, 0] += shared - prices[side] * terms[at, _COST]
    return found
