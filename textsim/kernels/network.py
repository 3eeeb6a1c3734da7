"""The reader's network, on what `links.py` gives. experiments/built_in/reader trains its twin.

A layer's weights have a row for each input, a multiple of eight, and a last row of offsets. Zeros
fill them up to WIDTH columns. Each output adds up its inputs in a fixed order, so the compiler may
work on many outputs at once and change no bit.
"""

import math

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, unsigned

CODE, WIDTH = 24, 48  # the compiler does far better with a width that it knows
_PARTNER, _RIVAL, _COUNTERPART = range(3)  # as in links.py; numba's cache would miss an edit there


@kernel
def codes(
    words: Indices, rows: Array, norms: Floats, pieces: Indices, coder: tuple[Array, ...]
) -> Array:
    """A short vector for each id among `words`: its piece's, or else a map of its direction."""
    table, steps, coding = coder
    found, is_done = np.empty((len(rows), CODE), np.float32), np.zeros(len(rows), np.bool_)
    inputs, out = np.empty((1, rows.shape[1]), np.float32), np.empty((1, WIDTH), np.float32)
    for word in words:
        if not is_done[word] and pieces[word] >= 0:
            for axis in range(CODE):
                found[word, axis] = steps[axis] * np.float32(table[pieces[word], axis])
        elif not is_done[word]:
            _code(rows, norms, word, coding, inputs, out)
            for axis in range(CODE):
                found[word, axis] = out[0, axis]
        is_done[word] = True
    return found


@kernel
def recode(
    words: Indices,
    rows: Array,
    norms: Floats,
    denials: Floats,
    coding: Array,
    denying: Array,
    codes: Array,
) -> None:
    """Adds to the codes what a foreign word's closest English piece leaves out."""
    is_done = np.zeros(len(rows), np.bool_)
    inputs, out = np.empty((1, rows.shape[1]), np.float32), np.empty((1, WIDTH), np.float32)
    for word in words:
        if not is_done[word]:
            _code(rows, norms, word, coding, inputs, out)
            for axis in range(CODE):
                codes[word, axis] += out[0, axis] + np.float32(denials[word]) * denying[axis]
        is_done[word] = True


@kernel
def _code(rows: Array, norms: Floats, word: int, coding: Array, inputs: Array, out: Array) -> None:
    factor = np.float32(1 / norms[word])
    for axis in range(rows.shape[1]):
        inputs[0, axis] = factor * np.float32(rows[unsigned(word), axis])
    _layer(inputs, 1, coding, out, np.float32(-np.inf))


@kernel
def read(
    spans: Indices,
    words: Indices,
    linked: Indices,
    cues: Array,
    codes: Array,
    layers: tuple[Array, ...],
    marks: Floats,
) -> Floats:
    """For each reading, the chance that one sentence changes what the other says.

    Fills `marks`, unless it is empty, with the log odds that each word takes part in a change.
    """
    first, second, third, marking, pooled, last = layers
    chances = np.empty(len(spans))
    longest, zero, lowest = 1, np.float32(0), np.float32(-np.inf)
    for reading in range(len(spans)):
        n = spans[reading, 0, 1] - spans[reading, 0, 0]
        longest = max(longest, n + spans[reading, 1, 1] - spans[reading, 1, 0])
    inputs = np.empty((longest, max(len(first), len(pooled))), np.float32)
    states, start = np.empty((longest, WIDTH), np.float32), 0
    pools, out = np.empty((2, 2 * WIDTH), np.float32), np.empty((longest, WIDTH), np.float32)
    sources = np.empty((longest, 3), np.int64)
    for reading in range(len(spans)):
        n = spans[reading, 0, 1] - spans[reading, 0, 0]
        count = n + spans[reading, 1, 1] - spans[reading, 1, 0]
        _word_inputs(words, linked, cues, start, count, codes, inputs)
        _layer(inputs, count, first, states, zero)
        for at in range(count):  # each word with its neighbours
            sources[at, 0], sources[at, 1] = -1 if at in (0, n) else at - 1, at
            sources[at, 2] = -1 if at + 1 in (n, count) else at + 1
        _gather(states, sources, count, 3, inputs)
        _layer(inputs, count, second, states, zero)
        for at in range(count):  # with its counterpart
            sources[at, 0], sources[at, 1] = at, linked[start + at, _COUNTERPART] - start
        _gather(states, sources, count, 2, inputs)
        _layer(inputs, count, third, states, zero)
        if len(marks):
            _layer(states, count, marking, out, lowest)
            for at in range(count):
                marks[start + at] = out[at, 0]
        _pool(states, 0, n, pools, 0)
        _pool(states, n, count, pools, 1)
        for axis in range(2 * WIDTH):
            inputs[0, axis] = pools[0, axis] + pools[1, axis]
            inputs[0, 2 * WIDTH + axis] = abs(pools[0, axis] - pools[1, axis])
        _layer(inputs, 1, pooled, states, zero)
        _layer(states, 1, last, out, lowest)
        chances[reading] = 1 / (1 + math.exp(min(50.0, -np.float64(out[0, 0]))))
        start += count
    return chances


@kernel
def _layer(inputs: Array, rows: int, weights: Array, out: Array, floor: np.float32) -> None:
    """Fills the first rows of `out`. Eight inputs at a time spare loads and stores of the sums."""
    size = len(weights) - 1
    for row in range(rows):
        for axis in range(WIDTH):
            out[row, axis] = weights[size, axis]
        for block in range(size // 8):
            i, j, k, m = 8 * block, 8 * block + 1, 8 * block + 2, 8 * block + 3
            p, q, r, s = i + 4, j + 4, k + 4, m + 4
            a, b, c, d = inputs[row, i], inputs[row, j], inputs[row, k], inputs[row, m]
            e, f, g, h = inputs[row, p], inputs[row, q], inputs[row, r], inputs[row, s]
            for axis in range(WIDTH):
                low = a * weights[i, axis] + b * weights[j, axis]
                low += c * weights[k, axis] + d * weights[m, axis]
                high = e * weights[p, axis] + f * weights[q, axis]
                high += g * weights[r, axis] + h * weights[s, axis]
                out[row, axis] += low + high
        for axis in range(WIDTH):
            out[row, axis] = max(out[row, axis], floor)


def _layer_in_numpy(
    inputs: Array, rows: int, weights: Array, out: Array, floor: np.float32
) -> None:
    weights = np.asarray(weights)
    terms = np.asarray(inputs).T[: len(weights) - 1, :rows, None] * weights[:-1, None]
    for _ in range(3):
        terms = terms[::2] + terms[1::2]
    terms[0] += weights[-1]
    out[:rows] = np.maximum(np.add.accumulate(terms)[-1], floor)


@kernel
def _word_inputs(
    words: Indices,
    linked: Indices,
    cues: Array,
    start: int,
    count: int,
    codes: Array,
    inputs: Array,
) -> None:
    for at in range(count):
        row = unsigned(start + at)
        word, partner, rival = words[row], words[linked[row, _PARTNER]], words[linked[row, _RIVAL]]
        for axis in range(CODE):
            inputs[at, axis] = codes[word, axis]
        for axis in range(CODE):
            inputs[at, CODE + axis] = codes[word, axis] * codes[partner, axis]
        for axis in range(CODE):
            inputs[at, 2 * CODE + axis] = codes[word, axis] * codes[rival, axis]
        for axis in range(cues.shape[1]):
            inputs[at, 3 * CODE + axis] = cues[row, axis]


@kernel
def _gather(states: Array, sources: Indices, rows: int, count: int, out: Array) -> None:
    """Sets the states that `sources` names side by side. -1 gives zeros."""
    for row in range(rows):
        for place in range(count):
            source, kept = (
                unsigned(max(0, sources[row, place])),
                np.float32(sources[row, place] >= 0),
            )
            for axis in range(WIDTH):
                out[row, unsigned(place * WIDTH + axis)] = kept * states[source, axis]


def _gather_in_numpy(states: Array, sources: Indices, rows: int, count: int, out: Array) -> None:
    named = np.asarray(sources)[:rows, :count]
    chosen = np.asarray(states)[named.clip(0)] * (named >= 0)[:, :, None]
    out[:rows, : count * WIDTH] = chosen.reshape(rows, -1)


@kernel
def _pool(states: Array, start: int, stop: int, pools: Array, side: int) -> None:
    """Each state's greatest value in a sentence, and its sum over the root of the length."""
    share = np.float32(1 / math.sqrt(stop - start))
    pools[side] = 0
    for row in range(start, stop):
        for axis in range(WIDTH):
            pools[side, axis] = max(pools[side, axis], states[unsigned(row), axis])
        for axis in range(WIDTH):
            pools[side, unsigned(WIDTH + axis)] += share * states[unsigned(row), axis]
