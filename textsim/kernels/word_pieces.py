"""From words to pieces, and from pieces to vectors.

Word w is `data[spans[w, 0]:][:spans[w, 1]]`, in UTF-8. `names` holds the pieces' names, each ended
by a line feed at `ends[piece + 1]`. A piece that continues a word starts with "#".

Vectors are whole numbers from -127 to 127 with a scale for each row. A sum of whole numbers is the
same in any order, so the compiler may vectorise it, and a score is the same in every batch.
"""

import math
from inspect import unwrap

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, signed, unsigned

LONGEST_PIECE = 24
_LONGEST_WORD = 48
_SLOTS = 1 << 17
_LANES = 16  # sums that run side by side, since one long sum of floats cannot be vectorised
_COMMA, _CONTINUES, _ZERO, _NINE = b",#09"
_START, _MIX = np.uint64(0xCBF29CE484222325), np.uint64(0x9E3779B97F4A7C15)
# Of two very long texts, only so many pairs of different words are compared.
_MOST_CELLS, _LEAST_COMPARED = 1 << 24, 1 << 12
_SPELT_ALIKE = 0.75  # the least cosine of one spelling in two languages, since it may be a name
# Where the built-in model's two gates start and stop moving.
_FOREIGN, _ENGLISH = 0.45, 0.75  # shares of a text's bytes that lie in familiar words
_SHORT, _LONG = 100, 10_000  # words
_COMMON = 12_000  # the first pieces, since the table is in order of frequency
_PLAINLY_ENGLISH = 0.7  # the least share of familiar bytes in a text that is not looked into
_STRANGE_RUN = 24  # bytes, by which strange words may outweigh familiar ones anywhere in it

SCORES = "precision", "recall", "mean", "f"


@kernel
def _mixed(state: np.uint64, value: int) -> np.uint64:
    state = (state ^ unsigned(value)) * _MIX
    return state ^ state >> unsigned(29)  # type: ignore[no-any-return]


def slots_of(names: Array, ends: Indices) -> Array:
    """A hash table of the pieces' numbers plus one. No kernel, since every first call needs it."""
    starts, lengths = ends[:-1] + 1, np.diff(ends) - 1
    states = np.full(len(starts), _START)
    for at in range(lengths.max()):
        longer = np.flatnonzero(lengths > at)
        states[longer] = unwrap(_mixed)(states[longer], names[starts[longer] + at])
    slots, waiting = np.zeros(_SLOTS, np.int32), np.arange(len(starts))
    while len(waiting):
        wanted = states[waiting] % _SLOTS
        free = slots[wanted] == 0
        slots[wanted[free]] = waiting[free] + 1
        waiting = waiting[slots[wanted] != waiting + 1]
        states[waiting] += 1
    return slots


@kernel
def split(
    data: Array, spans: Array, names: Array, ends: Indices, slots: Array, unaccented: Array
) -> tuple[Indices, Indices]:
    """Word w's pieces are `pieces[bounds[w]:bounds[w + 1]]`, each the longest that fits.

    A word gets none if it has a letter that is not Latin, or has a digit and is no piece itself.
    """
    pieces, bounds = np.empty(len(data), np.int64), np.zeros(len(spans) + 1, np.int64)
    word, states = np.empty(_LONGEST_WORD, np.uint8), np.empty(_LONGEST_WORD + 1, np.uint64)
    for number in range(len(spans)):
        at, count = signed(spans[number, 0]), bounds[number]
        stop = at + signed(spans[number, 1])
        length, has_digit = 0, False
        while at < stop and length < _LONGEST_WORD:
            letter = signed(data[at])
            if letter >= 0x80:
                code = (letter & 0x3F) << 6 | data[at + 1] & 0x3F
                if code >= len(unaccented) or not unaccented[code]:
                    break
                letter, at = signed(unaccented[code]), at + 1
            word[length] = letter
            length += letter != _COMMA
            has_digit |= _ZERO <= letter <= _NINE
            at += 1

        start = 0 if at == stop else length
        while start < length:
            marked, end = signed(start > 0), min(length, start + LONGEST_PIECE)
            states[start] = _mixed(_START, _CONTINUES) if marked else _START
            for at in range(start, end):
                states[at + 1] = _mixed(states[at], word[at])
            found = -1
            while found < 0 and end > (length - 1 if has_digit else start):
                slot = signed(states[end] & unsigned(_SLOTS - 1))
                while found < 0 and slots[slot]:
                    first = ends[slots[slot] - 1] + 1
                    same = ends[slots[slot]] - first == marked + end - start
                    same &= (names[first] == _CONTINUES) == marked
                    for at in range(end - start if same else 0):
                        same &= names[first + marked + at] == word[start + at]
                    found = slots[slot] - 1 if same else -1
                    slot = (slot + 1) % _SLOTS
                end -= found < 0
            if found < 0:
                count = bounds[number]
                break
            pieces[count], start = found, end
            count += 1
        bounds[number + 1] = count
    return pieces[: bounds[-1]], bounds


@kernel
def vectors(
    data: Array, spans: Array, pieces: Indices, bounds: Indices, table: Array, scales: Array
) -> tuple[Array, Floats, Floats]:
    """Each word's row of whole numbers, that row's length, and the length of the word's vector.

    The vector is the sum of the word's pieces, each times the scale at its place. A word with none
    gets a length of 1 and a direction from its spelling: the sum of a pseudo-random direction for
    each run of three characters.
    """
    rows = np.empty((len(spans), table.shape[1]), np.int8)
    norms, weights = np.empty(len(spans)), np.ones(len(spans))
    total, peak = np.empty(table.shape[1], np.float32), np.empty(1, np.float32)
    # Without their signs, floats order as their bits do, and a maximum of integers is vectorised.
    total_bits, peak_bits = total.view(np.int32), peak.view(np.int32)
    for word in range(len(spans)):
        first, count = bounds[word], bounds[word + 1] - bounds[word]
        if count == 1:
            scale = np.float64(scales[first])
            _copy_row(rows, word, table, pieces[first])
        else:
            total[:] = 0
            for at in range(first, first + count):
                _add_row(total, scales[at], table, pieces[at])
            if count == 0:
                start = signed(spans[word, 0])
                _add_spelling(data, start, start + signed(spans[word, 1]), total)
            highest = np.int32(0)
            for axis in range(len(total)):
                highest = max(highest, np.int32(total_bits[axis] & 0x7FFFFFFF))
            peak_bits[0] = highest
            largest = max(peak[0], np.float32(1e-20))
            scale, factor = np.float64(largest) / 127, np.float32(127) / largest
            for axis in range(len(total)):
                rows[word, axis] = np.int8(np.rint(total[axis] * factor))
        norms[word] = math.sqrt(max(1, _product(rows, word, word)))
        if count:
            weights[word] = scale * norms[word]
    return rows, norms, weights


@kernel
def _add_row(total: Array, scale: np.float32, rows: Array, row: int) -> None:
    for axis in range(len(total)):
        total[axis] += scale * np.float32(rows[unsigned(row), axis])


def _add_row_in_numpy(total: Array, scale: np.float32, rows: Array, row: int) -> None:
    np.asarray(total)[:] += np.float32(scale) * np.asarray(rows)[row].astype(np.float32)


@kernel
def _copy_row(rows: Array, row: int, table: Array, source: int) -> None:
    for axis in range(rows.shape[1]):
        rows[unsigned(row), axis] = table[unsigned(source), axis]


def _copy_row_in_numpy(rows: Array, row: int, table: Array, source: int) -> None:
    np.asarray(rows)[row] = np.asarray(table)[source]


@kernel
def _add_spelling(data: Array, start: int, stop: int, total: Array) -> None:
    before = last = 0  # characters, by their bytes; 0 stands beyond either end of the word
    at = start
    while at <= stop:
        following = signed(data[at]) + 1 if at < stop else 0
        at += 1
        while at < stop and data[at] & 0xC0 == 0x80:
            following = following << 8 | data[at]
            at += 1
        if last or not following:
            state = _mixed(_mixed(_mixed(_START, before), last), following)
            for block in range(0, len(total), 32):
                state = _mixed(state, block)
                bits = np.uint32(state >> unsigned(16))
                for bit in range(32):
                    sign = np.int32(np.uint32(bits >> np.uint32(bit)) & np.uint32(1))
                    total[unsigned(block + bit)] += np.float32(sign) - np.float32(0.5)
        before, last = last, following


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
def directions(ids: Array, offsets: Indices, rows: Array, norms: Floats, weights: Floats) -> Array:
    """The sum of each text's word vectors, at unit length; zeros for a text with no words."""
    sums = np.empty((len(offsets) - 1, rows.shape[1]), np.float32)
    total, squares = np.empty(rows.shape[1], np.float32), np.empty(_LANES, np.float32)
    scales = (weights / norms).astype(np.float32)
    for text in range(len(sums)):
        total[:], squares[:] = 0, 0
        for word in ids[offsets[text] : offsets[text + 1]]:
            _add_row(total, scales[word], rows, word)
        for block in range(0, len(total), _LANES):
            for lane in range(_LANES):
                squares[lane] += total[unsigned(block + lane)] ** 2
        square = np.float32(0)
        for lane in range(_LANES):
            square += squares[lane]
        factor = np.float32(1 / np.float64(np.sqrt(square)) if square else 0)
        for axis in range(len(total)):
            sums[text, axis] = total[axis] * factor
    return sums


@kernel
def alignments(
    ids: Array,
    offsets: Indices,
    rows: Array,
    norms: Floats,
    weights: Floats,
    left: Indices,
    right: Indices,
    saturation: float,
    spellings: Indices,
    partners: Indices,
) -> tuple[Floats, Floats]:
    """Each pair's `SCORES`, and the best cosine of each word of the last pair.

    Fills `partners` with the word that has that cosine. A word in both texts is its own partner.
    `spellings` has a key for each word, unless no two are spelt alike.
    """
    scores, best = np.zeros((len(SCORES), len(left))), np.empty(len(rows))
    seen = np.full((2, len(rows)), -1)  # the last pair in whose a, or b, each word was
    words, counts = np.empty((2, len(rows)), np.int64), np.empty(2, np.int64)
    for pair in range(len(left)):
        for side in range(2):
            text, count = right[pair] if side else left[pair], 0
            for word in ids[offsets[text] : offsets[text + 1]]:
                if seen[side, word] != pair:
                    seen[side, word], words[side, count] = pair, word
                    count += 1
                    shared = seen[1 - side, word] == pair
                    best[word], partners[word] = shared, word if shared else -1
            counts[side] = count
        n, m = counts[0], counts[1]
        if n == 0 or m == 0:
            continue
        for x in words[0, : min(n, max(_LEAST_COMPARED, _MOST_CELLS // m))]:
            for y in words[1, : min(m, max(_LEAST_COMPARED, _MOST_CELLS // n))]:
                if partners[x] != x or partners[y] != y:
                    cosine = min(1.0, _product(rows, x, y) / (norms[x] * norms[y]))
                    if len(spellings) and spellings[x] == spellings[y]:
                        cosine = max(cosine, _SPELT_ALIKE)
                    if cosine > best[x]:
                        best[x], partners[x] = cosine, y
                    if cosine > best[y]:
                        best[y], partners[y] = cosine, x
        for side in range(2):
            matched = whole = 0.0
            for word in words[side, : counts[side]]:
                matched += weights[word] * min(1.0, best[word] / saturation)
                whole += weights[word]
            scores[side, pair] = matched / whole
        total = scores[0, pair] + scores[1, pair]
        scores[2, pair] = total / 2
        scores[3, pair] = 2 * (scores[0, pair] * scores[1, pair]) / total if total else 0.0
    return scores, best


@kernel
def familiar(
    ids: Array,
    offsets: Indices,
    spans: Array,
    pieces: Indices,
    bounds: Indices,
    ends: Indices,
    is_foreign: Array,
) -> tuple[Floats, Indices]:
    """Which words are familiar English, and which texts may have words of another language.

    A familiar word is one piece. A short one must also be common, since a rare short word, such as
    "auf", is more likely another language's. A text is plainly English if it has few other words,
    few accents, and few pieces that are marked as far commoner in another language.
    """
    found, texts, count = np.zeros(len(spans)), np.empty(len(offsets), np.int64), 0
    is_plain = np.zeros(len(spans), np.bool_)
    for word in range(len(spans)):
        size = signed(spans[word, 1])
        if bounds[word + 1] - bounds[word] == 1:
            piece = pieces[bounds[word]]
            found[word] = size > 3 or piece < _COMMON
            is_unaccented = size < ends[piece + 1] - ends[piece]
            is_plain[word] = found[word] > 0 and is_unaccented and not is_foreign[piece]
    for text in range(len(offsets) - 1):
        known = whole = run = longest = 0
        for word in ids[offsets[text] : offsets[text + 1]]:
            size = signed(spans[word, 1])
            known, whole = known + size * is_plain[word], whole + size
            run = max(0, run - size) if is_plain[word] else run + size
            longest = max(longest, run)
        if known < _PLAINLY_ENGLISH * whole or longest > _STRANGE_RUN:
            texts[count], count = text, count + 1
    return found, texts[:count]


@kernel
def gates(
    ids: Array,
    offsets: Indices,
    spans: Array,
    familiar: Floats,
    left: Indices,
    right: Indices,
    found: Floats,
) -> None:
    """Fills two rows: how familiar each pair's words are, and how long its longer text is."""
    shares = np.zeros(len(offsets) - 1)
    for text in range(len(shares)):
        known = whole = 0.0
        for word in ids[offsets[text] : offsets[text + 1]]:
            whole += spans[word, 1]
            known += spans[word, 1] * familiar[word]
        shares[text] = known / max(1.0, whole)
    for pair in range(len(left)):
        a, b = left[pair], right[pair]
        longer = max(offsets[a + 1] - offsets[a], offsets[b + 1] - offsets[b])
        found[0, pair] = _ramp((shares[a] + shares[b]) / 2, _FOREIGN, _ENGLISH)
        found[1, pair] = _ramp(math.log(1 + longer), math.log(_SHORT), math.log(_LONG))


@kernel
def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)
