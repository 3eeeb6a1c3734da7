"""From counts to scores. Compiled, because on one pair each numpy call costs as much as a count."""

import math

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel

# What `shares` divides by.
OF_A, OF_B, OF_MEAN, OF_MAX = range(4)
WHOLES = {"a": OF_A, "b": OF_B, "mean": OF_MEAN, "max": OF_MAX}


@kernel
def equal_pairs(ids: Array, offsets: Array, left: Array, right: Array) -> tuple[Indices, bool]:
    """The pairs whose two sequences are the same and not empty; and whether any are both empty."""
    rows = np.empty(len(left), np.int64)
    found, both_empty = 0, False
    for pair in range(len(left)):
        a, b = offsets[left[pair]], offsets[right[pair]]
        stop = offsets[left[pair] + 1]
        if stop - a != offsets[right[pair] + 1] - b:
            continue
        if a == stop:
            both_empty = True
        else:
            while a < stop and ids[a] == ids[b]:
                a += 1
                b += 1
            rows[found] = pair
            found += a == stop
    return rows[:found], both_empty


@kernel
def shares(common: Array, offsets: Array, left: Array, right: Array, n: int, of: int) -> Floats:
    """`common` as a share of the texts' n-grams; 0 where nothing is in common."""
    scores = np.empty(len(left))
    for pair in range(len(left)):
        in_a = offsets[left[pair] + 1] - offsets[left[pair]] - n + 1
        in_b = offsets[right[pair] + 1] - offsets[right[pair]] - n + 1
        if of == OF_MEAN:
            whole = (in_a + in_b) / 2
        else:
            whole = in_a if of == OF_A else in_b if of == OF_B else max(in_a, in_b)
        scores[pair] = common[pair] / max(whole, 1.0)
    return scores


@kernel
def bleu(matches: Array, offsets: Array, left: Array, right: Array) -> Floats:
    """Sentence BLEU with effective order and exponential smoothing, from clipped counts."""
    scores = np.zeros(len(left))
    for pair in range(len(left)):
        if matches[0, pair] == 0:
            continue
        candidate = offsets[left[pair] + 1] - offsets[left[pair]]
        reference = offsets[right[pair] + 1] - offsets[right[pair]]
        orders = min(len(matches), candidate)
        matched = offered = smoothing = 1.0
        for order in range(orders):
            smoothing *= 1.0 if matches[order, pair] else 0.5
            matched *= matches[order, pair] if matches[order, pair] else smoothing
            offered *= candidate - order
        brevity = min(0.0, 1 - reference / candidate)
        scores[pair] = math.exp(brevity + math.log(matched / offered) / orders)
    return scores


@kernel
def add_precision_and_recall(
    matches: Array, offsets: Array, left: Array, right: Array, sums: Array
) -> None:
    """Adds precision, recall and 1 to `sums[:, pair]` for each order that both texts have."""
    for pair in range(len(left)):
        candidate = offsets[left[pair] + 1] - offsets[left[pair]]
        reference = offsets[right[pair] + 1] - offsets[right[pair]]
        for order in range(min(len(matches), candidate, reference)):
            sums[0, pair] += matches[order, pair] / (candidate - order)
            sums[1, pair] += matches[order, pair] / (reference - order)
            sums[2, pair] += 1
