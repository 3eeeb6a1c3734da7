"""Where words stand in their texts, what stands between them, and their beginnings.

`data` and `edges` are as in words.py.
"""

import numpy as np

from ..basics.arrays import Array, Indices
from .jit import kernel

# What comes before a word.
NOTHING, LINE, SENTENCE = 0, 1, 2

_END, _NEWLINE, _SPACE, _S = 0xFF, 10, 32, 115
_PERIOD, _BANG, _QUERY = b".!?"


@kernel
def locate(data: Array, edges: Indices, spans: Indices, breaks: Array, plain: Array) -> None:
    """Fills in each word's offsets in characters, the break before it, and whether it is ASCII."""
    at = characters = 0
    for word in range(len(spans)):
        kind, stopped = SENTENCE * (word == 0), False
        while at < edges[2 * word]:
            byte = data[at]
            characters += byte & 0xC0 != 0x80
            stopped |= (byte == _PERIOD) | (byte == _BANG) | (byte == _QUERY)
            wide = byte << 16 | data[at + 1] << 8 | data[at + 2]  # 。！？ need no space after them
            if byte == _END:
                kind, characters = SENTENCE, 0
            elif (stopped and byte <= _SPACE) or wide in (0xE38082, 0xEFBC81, 0xEFBC9F):
                kind = SENTENCE
            elif byte == _NEWLINE:
                kind = min(SENTENCE, kind + LINE)
            at += 1
        spans[word, 0], breaks[word], high = characters, kind, 0
        while at < edges[2 * word + 1]:
            characters += data[at] & 0xC0 != 0x80
            high |= data[at]
            at += 1
        spans[word, 1], plain[word] = characters, high < 0x80


@kernel
def beginnings(data: Array, edges: Indices, letters: int) -> Indices:
    """The edges of each word without a final s, cut to so many characters."""
    found = edges.copy()
    for word in range(len(edges) // 2):
        at, stop = edges[2 * word], edges[2 * word + 1]
        stop -= stop - at > 3 and data[stop - 1] == _S
        for _ in range(letters):
            at += 1
            while at < stop and data[at] & 0xC0 == 0x80:
                at += 1
        found[2 * word + 1] = min(at, stop)
    return found


@kernel
def firsts(ids: Array, size: int) -> Indices:
    """Where each id first occurs."""
    found = np.empty(size, np.int64)
    for at in range(len(ids) - 1, -1, -1):
        found[ids[at]] = at
    return found
