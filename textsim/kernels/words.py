"""From UTF-8 bytes to word ids.

`data` holds the texts, each followed by the byte END, which UTF-8 never uses, and then PADDING
spare bytes, so that a word can be read sixteen bytes at a time. A splitter gives `edges`: word w
is `data[edges[2 * w]:edges[2 * w + 1]]`.
"""

import numpy as np

from ..basics.arrays import Array
from .jit import kernel, unsigned

END = 0xFF
PADDING = 16

# What a byte does to a word. DEPENDS bytes are decided by their neighbours or their code point.
OUTSIDE, INSIDE, DEPENDS = 0, 1, 2
# The classes of code points. An ALONE character is a word by itself.
OTHER, LETTER, MARK, DIGIT, ALONE = 0, 1, 2, 3, 4

_APOSTROPHE, _COMMA, _DASH, _PERIOD, _ZERO, _NINE, _PLUS, _SHARP = b"',-.09+#"
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_MIX_A, _MIX_B = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


@kernel
def _character(data: Array, classes: Array, at: int) -> tuple[int, int]:
    """The class of the character that starts at a byte, and how many bytes it takes."""
    lead = int(data[at])
    if lead == END:
        return OTHER, 1
    width = 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0)
    code = lead + 0 if width == 1 else lead & (0xFF >> (width + 1))
    for following in range(1, width):
        code = code << 6 | data[at + following] & 0x3F
    return classes[code] + 0, width


@kernel
def _joins(data: Array, classes: Array, at: int) -> bool:
    """Whether an apostrophe stands between letters, a period or comma between digits, or a sign
    at the end of a name such as "C++"."""
    previous = at - 1
    while data[previous] & 0xC0 == 0x80:
        previous -= 1
    before = _character(data, classes, previous)[0]
    after = _character(data, classes, at + 1)[0]
    if data[at] == _PLUS or data[at] == _SHARP:
        end = at + 1 + (data[at + 1] == _PLUS)
        follows = _character(data, classes, end)[0]
        return before != DIGIT and follows != LETTER and follows != DIGIT and data[end] != _PLUS
    if data[at] == _APOSTROPHE:
        return before != DIGIT and after == LETTER
    return before == DIGIT and after == DIGIT


@kernel
def split(data: Array, roles: Array, classes: Array, offsets: Array) -> Array:
    """The edges of all words, given each byte's role. Fills `offsets`."""
    edges = np.empty(len(data), np.int64)
    at = found = inside = text = 0
    offsets[0] = 0
    while text + 1 < len(offsets):
        # No branch hangs on where a word ends: the processor could not predict it.
        role = roles[data[unsigned(at)]]
        while role != DEPENDS:
            edges[unsigned(found)] = at
            found += role ^ inside
            inside = role
            at += 1
            role = roles[data[unsigned(at)]]

        kind, width = _character(data, classes, at)
        if data[at] < 0x80:
            belongs = inside == 1 and _joins(data, classes, at)
        else:
            belongs = (kind == LETTER) | (kind == DIGIT) | ((kind == MARK) & (inside == 1))
        edges[found] = at
        found += belongs ^ inside
        inside = belongs + 0
        if data[at] == END:
            text += 1
            offsets[text] = found // 2
        elif kind == ALONE:
            edges[found] = at
            while _character(data, classes, at + width)[0] == MARK:
                width += _character(data, classes, at + width)[1]
            edges[found + 1] = at + width
            found += 2
        at += width
    return edges


@kernel
def split_13a(data: Array, roles: Array, offsets: Array) -> Array:
    """The edges of mteval-v13a's tokens, in one pass. DEPENDS marks the punctuation."""
    edges = np.empty(2 * len(data), np.int64)
    at = found = inside = text = 0
    offsets[0] = 0
    last_spaced = -2
    while text + 1 < len(offsets):
        byte = data[unsigned(at)]
        role = roles[byte] + 0
        if role == DEPENDS:
            after_digit = (data[at - 1] >= _ZERO) & (data[at - 1] <= _NINE)
            before_digit = (data[at + 1] >= _ZERO) & (data[at + 1] <= _NINE)
            alone = byte != _DASH or after_digit
            if (byte == _PERIOD) | (byte == _COMMA):
                # The original's substitutions do not overlap, so in a run of periods and commas
                # only every other one counts as following a non-digit.
                if not after_digit and last_spaced != at - 1:
                    last_spaced = at
                alone = last_spaced == at or not before_digit
            role = OUTSIDE if alone else INSIDE
            if alone:
                edges[found] = at
                found += inside
                inside = 0
                if byte == END:
                    text += 1
                    offsets[text] = found // 2
                else:
                    edges[found] = at
                    edges[found + 1] = at + 1
                    found += 2
        edges[unsigned(found)] = at
        found += role ^ inside
        inside = role
        at += 1
    return edges


@kernel
def _eight_bytes(data: Array, at: int, count: int) -> np.uint64:
    """Up to eight bytes as one number. The compiler makes a single load of this."""
    value: np.uint64 = unsigned(0)
    for byte in range(8):
        value |= unsigned(data[unsigned(at + byte)]) << unsigned(8 * byte)
    return value & unsigned(_FIRST_BYTES[unsigned(max(0, min(count, 8)))])  # type: ignore[no-any-return]


@kernel
def intern(data: Array, edges: Array, lower_ascii: bool, ids: Array) -> Array:
    """Fills `ids` with a number for each distinct word. Returns (start, length) by number."""
    if lower_ascii:
        for at in range(len(data)):
            data[at] += 32 * ((data[at] >= 65) & (data[at] <= 90))
    bits = 4
    while 1 << bits < 1.5 * len(ids):
        bits += 1
    slots = np.zeros(1 << bits, np.uint32)  # a word's number plus one
    # By number plus one: start, length and the first sixteen bytes, which settle most words.
    seen = np.empty((len(ids) + 1, 4), np.uint64)
    distinct = 0
    for word in range(len(ids)):
        start = edges[2 * word]
        length = edges[2 * word + 1] - start
        head = _eight_bytes(data, start, length)
        tail = _eight_bytes(data, start + 8, length - 8)
        mixed = head * _MIX_A ^ tail * _MIX_B
        for done in range(16, length, 8):
            mixed = (mixed ^ mixed >> 29) * _MIX_A ^ _eight_bytes(data, start + done, length - done)
        slot = (mixed ^ mixed >> 32) * _MIX_B >> unsigned(64 - bits)
        while True:
            entry = slots[slot]
            if entry == 0:
                distinct += 1
                entry = slots[slot] = np.uint32(distinct)
                seen[entry, 0], seen[entry, 1] = start, length
                seen[entry, 2], seen[entry, 3] = head, tail
                break
            differs = seen[entry, 1] ^ unsigned(length) | seen[entry, 2] ^ head
            differs |= seen[entry, 3] ^ tail
            if differs == 0:
                for at in range(16, length):
                    differs |= data[start + at] ^ data[seen[entry, 0] + unsigned(at)]
                if differs == 0:
                    break
            slot = slot + unsigned(1) & unsigned(len(slots) - 1)
        ids[word] = entry - 1
    return seen[1 : distinct + 1]
