"""How each word of two sentences links up with the other sentence. The reader starts from this.

Reading r compares the words `ids[spans[r, 0, 0]:spans[r, 0, 1]]` with those of `spans[r, 1]`. The
results have a row for each of these words, in that order. A word's *partner* is the word of the
other sentence that is most like it. Its *rival* is the word that stands in its place there.

Both sentences go through the same code, so swapping them changes no bit.
"""

import math

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, signed, unsigned

CUES = 48
PARTNER, RIVAL, COUNTERPART = range(3)  # the last is the partner if that is firm, or else the rival

_EDGE = 2  # rows and columns around a table of cosines, for the neighbours of the outer words
_FIRM = 0.55  # the cosine from which two words that choose each other are a firm link
_TELLING = 0.3  # the weight from which a word is more than grammar
_ZERO, _NINE, _POINT = b"09."


@kernel
def whole_readings(
    ids: Array,
    offsets: Indices,
    left: Indices,
    right: Indices,
    cosines: Floats,
    alignments: Floats,
    longest: int,
    far: float,
    close: float,
) -> tuple[Indices, Indices, Floats, Indices]:
    """The short pairs that are not far apart, their spans, and their trust; and the long pairs."""
    rows, long, count, longs = np.empty(len(left), np.int64), np.empty(len(left), np.int64), 0, 0
    spans, trust = np.empty((len(left), 2, 2), np.int64), np.empty(len(left))
    for pair in range(len(left)):
        a, b, closeness = left[pair], right[pair], (cosines[pair] + alignments[pair]) / 2
        n, m = offsets[a + 1] - offsets[a], offsets[b + 1] - offsets[b]
        if min(n, m) > 0 and max(n, m) > longest:
            long[longs], longs = pair, longs + 1
        elif closeness > far:
            spans[count, 0, 0], spans[count, 0, 1] = offsets[a], offsets[a + 1]
            spans[count, 1, 0], spans[count, 1, 1] = offsets[b], offsets[b + 1]
            rows[count], trust[count] = pair, min(1.0, (closeness - far) / (close - far))
            count += unequal(ids, spans[count : count + 1])[0]
    return rows[:count], spans[:count], trust[:count], long[:longs]


@kernel
def unequal(ids: Array, spans: Indices) -> Array:
    """For each reading, whether its two sides have different words. Others need no network."""
    found = np.empty(len(spans), np.bool_)
    for reading in range(len(spans)):
        a, b = spans[reading, 0, 0], spans[reading, 1, 0]
        n, m, at = spans[reading, 0, 1] - a, spans[reading, 1, 1] - b, 0
        while at < n == m and ids[a + at] == ids[b + at]:
            at += 1
        found[reading] = at < max(n, m)
    return found


@kernel
def traits(
    data: Array, spans: Array, weights: Floats, pieces: Indices, bounds: Indices
) -> tuple[Floats, Indices]:
    """Each word's weight, its value (-1 if it is no number) and its number of pieces; and its
    only piece, or -1."""
    found, only = np.empty((len(spans), 3)), np.full(len(spans), -1)
    for word in range(len(spans)):
        start, value, divisor = signed(spans[word, 0]), 0.0, 0.0
        for at in range(start, start + min(signed(spans[word, 1]), 100)):
            if _ZERO <= data[at] <= _NINE:
                value, divisor = 10 * value + (data[at] - _ZERO), 10 * divisor
            elif data[at] == _POINT and not divisor:
                divisor = 1.0
            else:
                value, divisor = -1.0, 0.0
                break
        found[word, 0], found[word, 1] = weights[word], value / max(1.0, divisor)
        found[word, 2] = bounds[word + 1] - bounds[word]
        if found[word, 2] == 1:
            only[word] = pieces[bounds[word]]
    return found, only


@kernel
def links(
    ids: Array,
    spans: Indices,
    cosines: Floats,
    rows: Array,
    norms: Floats,
    traits: Floats,
    data: Array,
    spelt: Array,
) -> tuple[Indices, Indices, Array]:
    """Each word's id; the rows of its partner, rival and counterpart; and its cues.

    `cosines` has each reading's own. `data` and `spelt` are the distinct words in UTF-8.
    """
    total = longest = 0
    for reading in range(len(spans)):
        for side in range(2):
            total += spans[reading, side, 1] - spans[reading, side, 0]
            longest = max(longest, spans[reading, side, 1] - spans[reading, side, 0])
    words, linked = np.empty(total, np.int64), np.empty((total, 3), np.int64)
    cues, firm = np.empty((total, CUES), np.float32), np.empty(total, np.bool_)
    tables = np.empty((2, longest + 2 * _EDGE, longest + 2 * _EDGE))
    bounds = np.zeros(3, np.int64)
    for reading in range(len(spans)):
        bounds[0] = bounds[2]
        for side in range(2):
            start, stop = spans[reading, side, 0], spans[reading, side, 1]
            bounds[side + 1] = bounds[side] + stop - start
            for at in range(stop - start):
                words[bounds[side] + at] = ids[start + at]
        _fill(tables, words, bounds[0], bounds[1], bounds[2], rows, norms)
        for step in range(8):
            side = step % 2
            table, x, y = tables[side], bounds[side], bounds[1 - side]
            n, m = bounds[side + 1] - x, bounds[2 - side] - y
            if step < 2:
                _find_partners(table, x, n, y, m, linked)
            elif step < 4:
                for i in range(n):
                    partner = linked[x + i, PARTNER]
                    is_close = table[_EDGE + i, _EDGE + partner - y] >= _FIRM
                    firm[x + i] = is_close and linked[partner, PARTNER] == x + i
            elif step < 6:
                _find_rivals(table, x, n, y, m, firm, linked)
            else:
                _word_cues(table, x, n, y, m, words, linked, firm, traits, data, spelt, cues)
                _order_cues(x, n, y, m, words, linked, firm, traits, cues)
        for row in range(bounds[0], bounds[2]):
            other = linked[row, PARTNER]
            cues[row, 41], cues[row, 42] = cues[other, 38], cues[other, 39]
            cues[row, 43], cues[row, 44] = cosines[reading], cues[linked[row, RIVAL], 0]
            cues[row, 45] = cues[other, 46]
    return words, linked, cues


@kernel
def _fill(
    tables: Floats, words: Indices, x: int, y: int, end: int, rows: Array, norms: Floats
) -> None:
    """The cosines of a's words with b's, and the other way round. The two ends match each other."""
    n, m = y - x, end - y
    for i in range(n + 2 * _EDGE):
        for j in range(m + 2 * _EDGE):
            if _EDGE <= i < n + _EDGE and _EDGE <= j < m + _EDGE:
                one, other = words[unsigned(x + i - _EDGE)], words[unsigned(y + j - _EDGE)]
                size = norms[unsigned(one)] * norms[unsigned(other)]
                cosine = 1.0 if one == other else min(0.99, _product(rows, one, other) / size)
            else:
                cosine = 1.0 * (max(i, j) < _EDGE or (i >= n + _EDGE and j >= m + _EDGE))
            tables[0, unsigned(i), unsigned(j)] = tables[1, unsigned(j), unsigned(i)] = cosine


@kernel
def _product(rows: Array, x: int, y: int) -> int:
    total = np.int32(0)
    for axis in range(rows.shape[1]):
        product = np.int32(rows[unsigned(x), axis]) * np.int32(rows[unsigned(y), axis])
        total = np.int32(total + np.int32(product))
    return total  # type: ignore[return-value]


def _product_in_numpy(rows: Array, x: int, y: int) -> int:
    return int(np.asarray(rows[x], np.int32) @ np.asarray(rows[y]))


@kernel
def _around(table: Floats, i: int, j: int) -> float:
    """How alike the surroundings of words i and j are, up to 1."""
    near = table[unsigned(i + 1), unsigned(j + 1)] + table[unsigned(i + 3), unsigned(j + 3)]
    far = table[unsigned(i), unsigned(j)] + table[unsigned(i + 4), unsigned(j + 4)]
    return 0.35 * near + 0.15 * far  # type: ignore[no-any-return]


@kernel
def _find_partners(table: Floats, x: int, n: int, y: int, m: int, linked: Indices) -> None:
    """The surroundings, and then the place, decide between words that are about as close."""
    for i in range(n):
        best, chosen = -9.0, 0
        for j in range(m):
            score = table[unsigned(_EDGE + i), unsigned(_EDGE + j)]
            if score + 0.2 > best:
                score += 0.2 * _around(table, i, j) - 0.001 * abs(i - j)
                if score > best:
                    best, chosen = score, j
        linked[x + i, PARTNER] = y + chosen


@kernel
def _find_rivals(
    table: Floats, x: int, n: int, y: int, m: int, firm: Array, linked: Indices
) -> None:
    """A word with no firm link prefers another such word, and one of its own kind."""
    for i in range(n):
        best, chosen = -9.0, 0
        for j in range(m):
            score = _around(table, i, j) - 0.001 * abs(i - j)
            if not firm[x + i] and not firm[unsigned(y + j)]:
                score += 0.4 + 1.2 * table[unsigned(_EDGE + i), unsigned(_EDGE + j)]
            if score > best:
                best, chosen = score, j
        linked[x + i, RIVAL] = y + chosen
        linked[x + i, COUNTERPART] = linked[x + i, PARTNER if firm[x + i] else RIVAL]


@kernel
def _word_cues(
    table: Floats,
    x: int,
    n: int,
    y: int,
    m: int,
    words: Indices,
    linked: Indices,
    firm: Array,
    traits: Floats,
    data: Array,
    spelt: Array,
    cues: Array,
) -> None:
    """What each word is, how well it is matched, and the same for its whole sentence."""
    whole = matched = known = loose = 0.0
    for i in range(n):
        row, word = x + i, words[x + i]
        partner, rival = linked[row, PARTNER], linked[row, RIVAL]
        r, c, other = _EDGE + i, _EDGE + partner - y, words[linked[row, COUNTERPART]]
        weight, value, pieces = traits[word, 0], traits[word, 1], traits[word, 2]
        cues[row, 0], cues[row, 1], cues[row, 2] = table[r, c], word == words[partner], firm[row]
        cues[row, 3], cues[row, 4] = linked[partner, PARTNER] == row, min(weight, 4.0) / 2
        cues[row, 5], cues[row, 6], cues[row, 7] = value >= 0, pieces == 0, pieces > 1
        low, high = min(value, traits[other, 1]), max(value, traits[other, 1])
        cues[row, 8], cues[row, 9] = low >= 0, (low / high) * (low / high) if low > 0 else 0.0
        cues[row, 10], cues[row, 11] = _shared_ends(data, spelt, word, other)
        cues[row, 12], cues[row, 13] = table[r - 1, c - 1], table[r + 1, c + 1]
        cues[row, 14], cues[row, 15] = table[r - 2, c - 2], table[r + 2, c + 2]
        cues[row, 16], cues[row, 17] = table[r - 1, c + 1], table[r + 1, c - 1]
        cues[row, 18], cues[row, 19] = table[r, _EDGE + rival - y], _around(table, i, rival - y)
        cues[row, 20], cues[row, 21], cues[row, 22] = (
            rival == partner,
            firm[rival],
            linked[rival, RIVAL] == row,
        )
        cues[row, 23] = min(traits[words[rival], 0], 4.0) / 2
        cues[row, 24] = (
            rival != partner and linked[linked[rival, PARTNER], RIVAL] == partner
        )  # a swap
        cues[row, 25], cues[row, 26] = i == 0, i == n - 1
        whole += weight
        matched += weight * table[r, c]
        loose += 0.0 if firm[row] else weight
        known += pieces == 1 or value >= 0
    for row in range(x, x + n):
        cues[row, 37] = math.sqrt(traits[words[row], 0] / whole)
        cues[row, 38], cues[row, 39], cues[row, 40] = matched / whole, known / n, n / (n + m)
        cues[row, 46], cues[row, 47] = loose / (loose + 2), 4 / (n + 4)


@kernel
def _shared_ends(data: Array, spelt: Array, one: int, other: int) -> tuple[float, float]:
    """The shares of the shorter word with which both words start, and with which both end."""
    a, n = signed(spelt[one, 0]), signed(spelt[one, 1])
    b, m = signed(spelt[other, 0]), signed(spelt[other, 1])
    shorter, start, end = min(n, m), 0, 0
    if one == other:
        return 1.0, 1.0
    while start < shorter and data[a + start] == data[b + start]:
        start += 1
    while end < shorter and data[a + n - 1 - end] == data[b + m - 1 - end]:
        end += 1
    return start / max(3, shorter), end / max(3, shorter)


@kernel
def _order_cues(
    x: int,
    n: int,
    y: int,
    m: int,
    words: Indices,
    linked: Indices,
    firm: Array,
    traits: Floats,
    cues: Array,
) -> None:
    """How far each word has moved, and which of the telling words have changed sides around it."""
    anchors, count = np.empty((n, 2), np.int64), 0
    for row in range(x, x + n):
        if firm[row] and traits[words[row], 0] >= _TELLING:
            anchors[count, 0], anchors[count, 1] = row, linked[row, PARTNER]
            count += 1
    for row in range(x, x + n):
        there = linked[row, COUNTERPART]
        forwards = backwards = 0
        # How far away the nearest anchor on each side is: here, and in the other sentence.
        before, before_there, after, after_there = row - x + 1, there - y + 1, 0, y + m - there
        for anchor in range(count):
            at, to = anchors[anchor, 0], anchors[anchor, 1]
            forwards += at < row and to > there
            backwards += at > row and to < there
            if at < row:
                before, before_there = row - at, there - to
            elif at > row and not after:
                after, after_there = at - row, to - there
        after = after or x + n - row
        move = (there - y + 0.5) / m - (row - x + 0.5) / n
        cues[row, 27], cues[row, 28] = move, abs(move)
        cues[row, 29], cues[row, 30] = forwards / (forwards + 1), backwards / (backwards + 1)
        cues[row, 31], cues[row, 32] = before_there < 0, after_there < 0
        cues[row, 33] = (before_there - before) / (abs(before_there - before) + 2)
        cues[row, 34] = (after_there - after) / (abs(after_there - after) + 2)
        cues[row, 35], cues[row, 36] = before_there == before, after_there == after
