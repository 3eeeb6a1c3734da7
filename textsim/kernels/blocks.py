"""TF-IDF cosines within blocks of texts, through an inverted index of each block.

`grams[n - 1, at]` numbers the n-gram that starts at a position of the batch. No two orders share a
number, and a text's last n - 1 positions are not read.
"""

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel


@kernel
def document_frequencies(grams: Array, offsets: Array, size: int) -> Array:
    seen = np.zeros((size, 2), np.uint32)  # in how many texts, and the latest plus one
    for order in range(len(grams)):
        for text in range(len(offsets) - 1):
            for gram in grams[order, offsets[text] : max(0, offsets[text + 1] - order)]:
                seen[gram, 0] += seen[gram, 1] != text + 1
                seen[gram, 1] = text + 1
    return seen[:, 0].copy()


@kernel
def lengths(grams: Array, offsets: Array, squares: Floats) -> Floats:
    """Of each text's vector. `squares` has each n-gram's squared weight."""
    counts, sums = np.zeros(len(squares), np.uint32), np.zeros(len(offsets) - 1)
    for order in range(len(grams)):
        for text in range(len(sums)):
            own = grams[order, offsets[text] : max(0, offsets[text + 1] - order)]
            for gram in own:
                sums[text] += (2 * counts[gram] + 1) * squares[gram]
                counts[gram] += 1
            for gram in own:
                counts[gram] = 0
    return np.sqrt(sums)


@kernel
def best_cosines(
    grams: Array,
    offsets: Array,
    squares: Floats,
    norms: Floats,
    left: Indices,
    left_bounds: Indices,
    right: Indices,
    right_bounds: Indices,
) -> Floats:
    """For each text in `left`, the greatest cosine with a text of its block in `right`."""
    best = np.zeros(len(left))
    latest = np.zeros(len(squares), np.uint32)  # each n-gram's latest entry; 0 for none
    for block in range(len(left_bounds) - 1):
        others = right[right_bounds[block] : right_bounds[block + 1]]
        room = 1
        for text in others:
            room += len(grams) * (offsets[text + 1] - offsets[text])
        entries, weights, used = np.zeros((room, 3), np.uint32), np.zeros(room), 0
        for place, text in enumerate(others):
            for order in range(len(grams)):
                for gram in grams[order, offsets[text] : max(0, offsets[text + 1] - order)]:
                    if latest[gram] == 0 or entries[latest[gram], 1] != place:
                        used += 1
                        entries[used, 0], entries[used, 1] = latest[gram], place
                        entries[used, 2], latest[gram] = gram, used
                    weights[latest[gram]] += squares[gram] / norms[text]
        products = np.zeros(len(others))
        for row in range(left_bounds[block], left_bounds[block + 1]):
            text = left[row]
            for order in range(len(grams)):
                for gram in grams[order, offsets[text] : max(0, offsets[text + 1] - order)]:
                    entry = latest[gram]
                    while entry:
                        products[entries[entry, 1]] += weights[entry]
                        entry = entries[entry, 0]
            for place in range(len(others)):
                if products[place] > 0:
                    best[row] = max(best[row], products[place] / norms[text])
                    products[place] = 0
        for entry in range(1, used + 1):
            latest[entries[entry, 2]] = 0
    return best
