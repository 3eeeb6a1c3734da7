"""Which sentences of two long texts answer to each other, in linear time."""

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, signed

_REACH = 24  # words on either side of a cut
_NEAR = 6  # sentences on either side of the one at the same share of the other text
_BY_WORD = 3  # of a sentence's rarest shared words, each of which names a further candidate


@kernel
def cuts(ids: Array, offsets: Indices, weights: Floats) -> Indices:
    """Where long sentences are cut: at a word that outweighs all those near it.

    Two versions of a sentence are then cut at the same words, whatever their lengths.
    """
    found, count = np.empty(len(ids) // _REACH, np.int64), 0
    for sentence in range(len(offsets) - 1):
        for at in range(offsets[sentence] + _REACH, offsets[sentence + 1] - _REACH):
            own, gap = weights[ids[at]], 1
            while gap <= _REACH and own > max(weights[ids[at - gap]], weights[ids[at + gap]]):
                gap += 1
            if gap > _REACH:
                found[count], count = at, count + 1
    return found[:count]


@kernel
def candidates(ids: Array, offsets: Indices, size: int, texts: Indices) -> Indices:
    """Rows of a pair's number, a sentence of its a, and a sentence of its b.

    Sentence s is `ids[offsets[s]:offsets[s + 1]]`. Side x of pair p has the sentences from
    `texts[p, x, 0]` up to `texts[p, x, 1]`. A row may come twice.
    """
    total = 0
    for pair in range(len(texts)):
        total += texts[pair, 0, 1] - texts[pair, 0, 0] + texts[pair, 1, 1] - texts[pair, 1, 0]
    found, count = np.empty((total * (2 * _NEAR + 1 + _BY_WORD), 3), np.int64), 0
    uses, places = np.zeros(size, np.int64), np.empty(size, np.int64)
    taken = np.zeros(size, np.bool_)
    for pair in range(len(texts)):
        for side in range(2):
            start, stop = texts[pair, side, 0], texts[pair, side, 1]
            first, end = texts[pair, 1 - side, 0], texts[pair, 1 - side, 1]
            for other in range(first, end):
                for word in ids[offsets[other] : offsets[other + 1]]:
                    uses[word], places[word] = uses[word] + 1, other
            for own in range(start, stop if end > first else start):
                middle = first + (2 * (own - start) + 1) * (end - first) // (2 * (stop - start))
                low, high = max(first, middle - _NEAR), min(end, middle + _NEAR + 1)
                for turn in range(low, high + _BY_WORD):
                    other = turn
                    if turn >= high:
                        rarest = _rarest(ids, offsets[own], offsets[own + 1], uses, taken)
                        other = places[rarest] if rarest >= 0 else low
                    if turn < high or not low <= other < high:
                        found[count, 0], found[count, 1 + side] = pair, own
                        found[count, 2 - side] = other
                        count += 1
                for word in ids[offsets[own] : offsets[own + 1]]:
                    taken[word] = False
            for word in ids[offsets[first] : offsets[end]]:
                uses[word] = 0
    return found[:count]


@kernel
def _rarest(ids: Array, start: int, stop: int, uses: Indices, taken: Array) -> int:
    """Of the words that the other text uses and that have not been taken yet; or -1."""
    rarest = -1
    for word in ids[start:stop]:
        if uses[word] and not taken[word] and (rarest < 0 or uses[word] < uses[rarest]):
            rarest = signed(word)
    if rarest >= 0:
        taken[rarest] = True
    return rarest
