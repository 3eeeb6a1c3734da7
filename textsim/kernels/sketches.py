"""Hashes of a text's letters: of all of them, of a sample of its stretches, and of any stretch.

Character c stands for the letters `values[bounds[c]:bounds[c + 1]]`, which are random numbers.
"""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, signed, unsigned

STRETCH = 32  # letters; each shifts the hash by two bits, so that earlier ones drop out
BASE = np.uint64(0x9E3779B97F4A7C15)  # of the other hashes, which are polynomials (Karp and Rabin)
# A text is looked for by its first so many letters. Few texts need the short opening.
SHORT_OPENING, OPENING = 6, 18


@kernel
def whole(ids: Array, offsets: Indices, bounds: Indices, values: Array) -> Array:
    """A row for each text: its hash, the number of its letters, and the hash of its opening."""
    found = np.zeros((len(offsets) - 1, 3), np.uint64)
    for text in range(len(found)):
        mixed, letters = unsigned(0), 0
        for at in range(offsets[text], offsets[text + 1]):
            character = ids[unsigned(at)]
            for letter in range(bounds[character], bounds[character + 1]):
                mixed = mixed * BASE + values[unsigned(letter)]
                letters += 1
                if letters <= OPENING and letters in (SHORT_OPENING, OPENING):
                    found[text, 2] = mixed
        found[text, 0], found[text, 1] = mixed, letters
    return found


@kernel
def lowest(ids: Array, offsets: Indices, bounds: Indices, values: Array, found: Array) -> None:
    """Each row of `found` takes the lowest distinct hashes of a text's stretches, in order."""
    last = found.shape[1] - 1
    for text in range(len(found)):
        mixed, letters = unsigned(0), 0
        for at in range(offsets[text], offsets[text + 1]):
            character = ids[unsigned(at)]
            for letter in range(bounds[character], bounds[character + 1]):
                mixed = (mixed << unsigned(2)) + values[unsigned(letter)]
                letters += 1
                if mixed < found[text, last] and letters >= STRETCH:
                    place = last
                    while place and found[text, place - 1] >= mixed:
                        place -= 1
                    if found[text, place] != mixed:
                        for later in range(last, place, -1):
                            found[text, later] = found[text, later - 1]
                        found[text, place] = mixed


@kernel
def occurrences(
    letters: tuple[Array, Indices, Indices, Array],
    openings: Array,
    lengths: Indices,
    hashes: Array,
    seen: Array,
    powers: Array,
    widths: Indices,
) -> Indices:
    """Where a text has one of the sorted `hashes` as a part: rows of (text, start, stop, hash).

    The sorted `openings` go with the `lengths` of what starts so, and have one of the `widths`.
    `seen` marks the top bits of both kinds of hash. Starts and stops count characters.
    """
    ids, offsets, bounds, values = letters
    most, shift = 0, 64
    for text in range(len(offsets) - 1):
        most = max(most, offsets[text + 1] - offsets[text])
    while 1 << 64 - shift < len(seen):
        shift -= 1
    room = 1 + most * max(1, (bounds[1:] - bounds[:-1]).max())
    before, places = np.empty(room, np.uint64), np.empty(room, np.int64)
    found = [0 for _ in range(0)]
    for text in range(len(offsets) - 1):
        count = 0
        before[0] = mixed = unsigned(0)
        for at in range(offsets[text], offsets[text + 1]):
            character = ids[unsigned(at)]
            for letter in range(bounds[character], bounds[character + 1]):
                mixed = mixed * BASE + values[unsigned(letter)]
                places[unsigned(count)], before[unsigned(count + 1)] = at - offsets[text], mixed
                count += 1
        for width in widths:
            power = powers[width]
            for start in range(count - width + 1):
                opening = before[unsigned(start + width)] - before[unsigned(start)] * power
                if not seen[opening >> unsigned(shift)]:
                    continue
                entry = signed(np.searchsorted(openings, opening))
                while entry < len(openings) and openings[entry] == opening:
                    length, entry = lengths[entry], entry + 1
                    if start + length > count or length == count:
                        break
                    mixed = before[start + length] - before[start] * powers[length]
                    if seen[mixed >> unsigned(shift)]:
                        which = signed(np.searchsorted(hashes, mixed))
                        if which < len(hashes) and hashes[which] == mixed:
                            found.extend(
                                (text, places[start], places[start + length - 1] + 1, which)
                            )
    return np.array(found, np.int64).reshape(-1, 4)
