"""Which texts of a collection have keys in common, through an inverted index.

Text t's keys are `keys[bounds[t]:bounds[t + 1]]`, at the word numbers in `places`. A negative
key is none.
"""

import math

import numpy as np

from ..basics.arrays import Floats, Indices
from .jit import kernel


@kernel
def frequencies(keys: Indices, bounds: Indices, size: int) -> Indices:
    """In how many of the texts each key is; and, last, a 0 for no key."""
    found, latest = np.zeros(size + 1, np.int64), np.full(size, -1)
    for text in range(len(bounds) - 1):
        for key in keys[bounds[text] : bounds[text + 1]]:
            if key >= 0 and latest[key] != text:
                found[key], latest[key] = found[key] + 1, text
    return found


@kernel
def postings(keys: Indices, bounds: Indices, starts: Indices) -> Indices:
    """The texts with key k, ascending, are at `starts[k]` up to `starts[k + 1]`. None may fit."""
    found, filled = np.empty(starts[-1], np.int64), starts.copy()
    for text in range(len(bounds) - 1):
        for key in keys[bounds[text] : bounds[text + 1]]:
            has_room = key >= 0 and filled[key] < starts[key + 1]
            if has_room and (filled[key] == starts[key] or found[filled[key] - 1] != text):
                found[filled[key]] = text
                filled[key] += 1
    return found


@kernel
def peaks(
    keys: Indices, places: Indices, starts: Indices, texts: Indices, fading: float, state: Floats
) -> tuple[Indices, Floats]:
    """For one text's keys: the texts that share any, and the most that each shares in one stretch.

    A shared key counts 1, and fades by a factor of e every `fading` words. `state` has a row of
    three zeros for each text, before and after.
    """
    met, count = np.empty(len(state), np.int64), 0
    for entry in range(len(keys)):
        for text in texts[starts[keys[entry]] : starts[keys[entry] + 1]]:
            if state[text, 0] == 0:
                met[count], count = text, count + 1
            level = 1 + state[text, 1] * math.exp((state[text, 2] - places[entry]) / fading)
            state[text, 0] = max(level, state[text, 0])
            state[text, 1], state[text, 2] = level, places[entry]
    heights = np.empty(count)
    for number in range(count):
        text = met[number]
        heights[number] = state[text, 0]
        state[text, 0] = state[text, 1] = state[text, 2] = 0
    return met[:count], heights
