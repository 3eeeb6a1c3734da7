"""Hashes of a text's letters: of all of them, of a sample of its stretches, and of any stretch.

Text t has `letters[offsets[t]:offsets[t + 1]]`. Each letter is a random number.
"""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, signed, unsigned

STRETCH = 32  # letters; each shifts the hash by two bits, so that earlier ones drop out
BASE = np.uint64(0x9E3779B97F4A7C15)  # of the other hashes, which are polynomials (Karp and Rabin)
# A text is looked for by its first so many letters. Few texts need the short opening.
SHORT_OPENING, OPENING = 6, 18


@kernel
def spell(ids: Array, offsets: Indices, bounds: Indices, values: Array, letters: Array) -> Indices:
    """Fills `letters`, and gives their offsets. Character c has `values[bounds[c]:bounds[c + 1]]`.

    Both arrays have room for one more, so that no branch hangs on whether it is a letter.
    """
    found, count = np.zeros(len(offsets), np.int64), 0
    for text in range(len(offsets) - 1):
        for at in range(offsets[text], offsets[text + 1]):
            first = bounds[ids[unsigned(at)]]
            length = bounds[ids[unsigned(at)] + unsigned(1)] - first
            letters[unsigned(count)] = values[unsigned(first)]
            if length > 1:
                for further in range(1, length):
                    letters[count + further] = values[first + further]
            count += length
        found[text + 1] = count
    return found


@kernel
def _hashed(letters: Array, start: int, stop: int) -> np.uint64:
    mixed: np.uint64 = unsigned(0)
    for at in range(start, stop):
        mixed = mixed * BASE + unsigned(letters[unsigned(at)])
    return mixed


@kernel
def whole(letters: Array, offsets: Indices) -> Array:
    """A row for each text: its hash, the number of its letters, and the hash of its opening."""
    found = np.zeros((len(offsets) - 1, 3), np.uint64)
    for text in range(len(found)):
        start, stop = offsets[text], offsets[text + 1]
        opening = OPENING if stop - start >= OPENING else min(SHORT_OPENING, stop - start)
        found[text, 0], found[text, 1] = _hashed(letters, start, stop), stop - start
        found[text, 2] = _hashed(letters, start, start + opening)
    return found


@kernel
def lowest(letters: Array, offsets: Indices, found: Array) -> None:
    """Each row of `found` takes the lowest distinct hashes of a text's stretches, in order."""
    last = found.shape[1] - 1
    for text in range(len(found)):
        mixed, highest, first = unsigned(0), found[text, last], offsets[text] + STRETCH - 1
        for at in range(offsets[text], offsets[text + 1]):
            mixed = (mixed << unsigned(2)) + unsigned(letters[unsigned(at)]) * BASE
            if mixed < highest and at >= first:
                place = last
                while place and found[text, place - 1] >= mixed:
                    place -= 1
                if found[text, place] != mixed:
                    for later in range(last, place, -1):
                        found[text, later] = found[text, later - 1]
                    found[text, place] = mixed
                    highest = found[text, last]


@kernel
def occurrences(
    letters: Array,
    offsets: Indices,
    openings: Array,
    lengths: Indices,
    hashes: Array,
    seen: Array,
    powers: Array,
    widths: Indices,
) -> Indices:
    """Where a text has one of the sorted `hashes`: rows of (text, start, stop, hash).

    The sorted `openings` go with the `lengths` of what starts so, and have one of the `widths`.
    `seen` is a Bloom filter of both kinds: it marks the top bits of each, and of it times `BASE`.
    """
    most, shift = 0, 64
    for text in range(len(offsets) - 1):
        most = max(most, offsets[text + 1] - offsets[text])
    while 1 << 64 - shift < len(seen):
        shift -= 1
    before, found, top = np.zeros(most + 1, np.uint64), [0 for _ in range(0)], unsigned(shift)
    for text in range(len(offsets) - 1):
        mixed, count = unsigned(0), offsets[text + 1] - offsets[text]
        for at in range(count):
            mixed = mixed * BASE + unsigned(letters[unsigned(offsets[text] + at)])
            before[unsigned(at + 1)] = mixed
        for width in widths:
            power = powers[width]
            for start in range(count - width + 1):
                opening = before[unsigned(start + width)] - before[unsigned(start)] * power
                if not (seen[opening >> top] and seen[opening * BASE >> top]):
                    continue
                entry = signed(np.searchsorted(openings, opening))
                while entry < len(openings) and openings[entry] == opening:
                    length, entry = lengths[entry], entry + 1
                    if start + length > count:
                        break
                    mixed = before[start + length] - before[start] * powers[length]
                    if seen[mixed >> top]:
                        which = signed(np.searchsorted(hashes, mixed))
                        if which < len(hashes) and hashes[which] == mixed:
                            found.extend((text, start, start + length, which))
    return np.array(found, np.int64).reshape(-1, 4)
