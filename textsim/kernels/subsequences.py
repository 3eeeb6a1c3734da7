"""Longest common subsequences, 64 cells at a time (Allison and Dix 1986).

A block of 64 units of b is a column of bits: bit i is 0 where the subsequence grows at unit i.
"""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel, signed, unsigned

_GROUP = 128  # blocks


@kernel
def _sweep(
    ids: Array,
    masks: Array,
    block: int,
    stop_b: int,
    start_a: int,
    length_a: int,
    carries: Array,
    carry_in: int,
    carry_out: int,
    columns: Array,
) -> None:
    """Runs a past one block of b, leaving in `columns[j]` the column after j units of a.

    The carries of the addition pass from block to block, at the given places in `carries`; the
    first block has a `carry_in` of -1.
    """
    width = min(64, stop_b - block)
    for i in range(width):
        masks[ids[unsigned(block + i)]] |= unsigned(1) << unsigned(i)
    column = columns[0] = ~unsigned(0)
    for j in range(length_a):
        matched = column & masks[ids[unsigned(start_a + j)]]
        total = column + matched + unsigned(carries[unsigned(carry_in + j)] if carry_in >= 0 else 0)
        carries[unsigned(carry_out + j)] = (matched | column & ~total) >> unsigned(63)
        column = columns[j + 1] = total | column - matched
    for i in range(width):
        masks[ids[unsigned(block + i)]] = 0


@kernel
def lengths(ids: Array, offsets: Array, size: int, left: Array, right: Array) -> Indices:
    """The length of each pair's longest common subsequence."""
    longest = 0
    for a in left:
        longest = max(longest, offsets[a + 1] - offsets[a])
    masks = np.zeros(size, np.uint64)
    carries = np.empty(longest, np.uint8)
    columns = np.empty(longest + 1, np.uint64)
    found = np.zeros(len(left), np.int64)
    for pair in range(len(left)):
        start_a, start_b = offsets[left[pair]], offsets[right[pair]]
        length_a, stop_b = offsets[left[pair] + 1] - start_a, offsets[right[pair] + 1]
        for block in range(start_b, stop_b, 64):
            carry_in, carry_out = -1 if block == start_b else 0, signed(0)
            _sweep(
                ids, masks, block, stop_b, start_a, length_a, carries, carry_in, carry_out, columns
            )
            grown, count = ~columns[length_a], 0
            while grown:
                grown &= grown - unsigned(1)
                count += 1
            found[pair] += count
    return found


@kernel
def _carry_row(number: int) -> int:
    """A group's last block has a row of its own, and the others share theirs with every group."""
    return number % _GROUP if (number + 1) % _GROUP else _GROUP - 1 + number // _GROUP


@kernel
def _mark_subsequence(
    ids: Array, masks: Array, start_a: int, stop_a: int, start_b: int, stop_b: int, marks: Array
) -> None:
    """Sets `marks[i]` for the units i of b in the subsequence that rouge-score would trace."""
    length_a, blocks = stop_a - start_a, (stop_b - start_b + 63) // 64
    # Only some carries are kept: on the way back, each group and each block is swept again.
    carries = np.empty((min(blocks, _GROUP) + blocks // _GROUP) * length_a, np.uint8)
    columns = np.empty(length_a + 1, np.uint64)
    i, j = stop_b - start_b - 1, length_a
    for number in range(blocks - 1, -1, -1):
        first = 0 if number == blocks - 1 else number - (_GROUP - 1) * ((number + 1) % _GROUP == 0)
        for own in range(first, number + 1):
            block, carry_out = start_b + 64 * own, _carry_row(own) * length_a
            carry_in = _carry_row(own - 1) * length_a if own else -1
            _sweep(ids, masks, block, stop_b, start_a, j, carries, carry_in, carry_out, columns)
        while i >= 64 * number and j > 0:
            if ids[start_b + i] == ids[start_a + j - 1]:
                marks[i] = True
                i -= 1
                j -= 1
            elif columns[j] >> unsigned(i % 64) & unsigned(1):
                i -= 1
            else:
                j -= 1
        if j == 0:
            return


@kernel
def union_hits(
    ids: Array, offsets: Array, size: int, sentences: Array, left: Array, right: Array
) -> Indices:
    """Summary-level ROUGE-L's hits. `offsets` bounds sentences and `sentences` bounds texts."""
    masks = np.zeros(size, np.uint64)
    unused = np.zeros(size, np.int64)  # a unit of a counts for one hit at most
    hits = np.zeros(len(left), np.int64)
    for pair in range(len(left)):
        first_a, last_a = sentences[left[pair]], sentences[left[pair] + 1]
        for at in range(offsets[first_a], offsets[last_a]):
            unused[ids[at]] += 1
        for b in range(sentences[right[pair]], sentences[right[pair] + 1]):
            marks = np.zeros(offsets[b + 1] - offsets[b], np.uint8)
            for a in range(first_a, last_a):
                _mark_subsequence(
                    ids, masks, offsets[a], offsets[a + 1], offsets[b], offsets[b + 1], marks
                )
            for i in range(len(marks)):
                if marks[i] and unused[ids[offsets[b] + i]] > 0:
                    unused[ids[offsets[b] + i]] -= 1
                    hits[pair] += 1
        for at in range(offsets[first_a], offsets[last_a]):
            unused[ids[at]] = 0
    return hits
