"""The words of other languages: which language a word is in, and which listed words it is made of.

Word w is `data[spans[w, 0]:][:spans[w, 1]]`, in UTF-8. The lexicon keeps no spellings. The hash of
a word's letters names a bucket of `records`, and two more bytes of it tell the words of a bucket
apart. A word has a record for each language that uses it, with the commonest use first. A record
is a header and then its terms: the English pieces whose weighted sum is the word's vector.

An affix that shows whether an unlisted word denies, as "ne" does in Czech, has a record with no
terms. It is spelt as a mark and then its letters, from the edge of the word inwards.
"""

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel, signed, unsigned

# A record's header, after the two bytes of the hash. A term is a piece in two bytes, and a size.
LANGUAGE, COST, SHAPE, HEADER, TERM = 2, 3, 4, 5, 3
FOLLOWED = 128  # is added to the language if the next record is of the same word
NAT = 8  # a cost is the negative logarithm of a frequency, in eighths
LEVELS = 16  # a shape is the number of terms, plus so many times how surely the word denies
ENGLISH, UNKNOWN = 0, 63
BUCKET_BITS, SUFFIX = 18, 5
PREFIX_MARK, ENDING_MARK, LONGEST_AFFIX = ord("^"), ord("$"), 7
ALPHABETIC, SYLLABIC, UNSPACED = range(3)  # the kinds of letters
# The columns of `alphabet`, which has a row for each code point. The last has the letters of the
# longest listed word that starts with it.
FOLDED, KIND, REACH = range(3)

_START, _MIX = np.uint64(0xCBF29CE484222325), np.uint64(0x9E3779B97F4A7C15)
_LONGEST_WORD, _LONGEST_RUN, _LONGEST_PART, _SHORTEST_PART = 48, 256, 16, 4  # letters
# A listed word speaks for its language by this much, less its cost.
_EVIDENCE, _FOR_A_STEM = 18 * NAT, 2 * NAT
# Every word speaks for an unknown language; more so a short one, which may be listed by chance.
_BY_CHANCE, _BY_CHANCE_A_LETTER, _BY_CHANCE_AT_LEAST = 9 * NAT, 12, 3 * NAT
_SWITCH = 14 * NAT  # what it costs to change the language within a text
_MOST_SPOKEN, _HEAD_START = 14, 12  # the first languages start ahead, and English twice as far
_SKIP_LETTER, _SKIP_SYLLABLE = 4 * NAT, 18 * NAT
_COVERED = 0.6  # of a word's letters must lie in listed parts
_BORROWED_FROM = 5  # bytes, from which a word that a related language lists is taken to be the same
_APOSTROPHE, _NINE = b"'9"
_UNSEEN = -2

Lexicon = tuple[Array, Array, Array]  # buckets, records and alphabet


@kernel
def _decode(
    data: Array, start: int, stop: int, alphabet: Array, letters: Indices, count: int
) -> int:
    """Adds a row for each letter: its folded code, its kind, and where it starts after `start`."""
    at = start
    while at < stop and count < len(letters):
        code, first = signed(data[at]), at
        at += 1
        if code >= 0xC0:
            code &= 0x1F if code < 0xE0 else 0x0F if code < 0xF0 else 0x07
            while at < stop and data[at] & 0xC0 == 0x80:
                code, at = code << 6 | data[at] & 0x3F, at + 1
        kind = UNSPACED if code >= 0x20000 else ALPHABETIC
        if code < len(alphabet):
            code, kind = signed(alphabet[code, FOLDED]), signed(alphabet[code, KIND])
        if code:
            letters[count, 0], letters[count, 1], letters[count, 2] = code, kind, first - start
            count += 1
    return count


@kernel
def _mixed(state: np.uint64, value: int) -> np.uint64:
    state = (state ^ unsigned(value)) * _MIX
    return state ^ state >> unsigned(29)  # type: ignore[no-any-return]


@kernel
def _key(state: np.uint64) -> int:
    return signed(state * _MIX >> unsigned(64 - BUCKET_BITS - 16))  # type: ignore[no-any-return]


@kernel
def keys(data: Array, spans: Array, alphabet: Array) -> Indices:
    """Each word's bucket and its two further bytes, as one number. Only its first letters count."""
    found, letters = np.empty(len(spans), np.int64), np.empty((_LONGEST_WORD, 3), np.int64)
    for word in range(len(spans)):
        start, state = signed(spans[word, 0]), _START
        for at in range(_decode(data, start, start + signed(spans[word, 1]), alphabet, letters, 0)):
            state = _mixed(state, letters[at, 0])
        found[word] = _key(state)
    return found


@kernel
def _after(records: Array, record: int) -> int:
    return record + HEADER + TERM * (records[record + SHAPE] % LEVELS)  # type: ignore[no-any-return]


@kernel
def _find(state: np.uint64, buckets: Array, records: Array) -> int:
    """The word's first record, or -1."""
    key = _key(state)
    record, stop = signed(buckets[key >> 16]), signed(buckets[(key >> 16) + 1])
    while record < stop:
        if records[record] + 256 * records[record + 1] == key & 0xFFFF:
            return record  # type: ignore[no-any-return]
        record = _after(records, record)
    return -1


@kernel
def _in_language(records: Array, record: int, language: int) -> int:
    while record >= 0 and records[record + LANGUAGE] % FOLLOWED != language:
        record = _after(records, record) if records[record + LANGUAGE] >= FOLLOWED else -1
    return record


@kernel
def _look_up(letters: Indices, count: int, buckets: Array, records: Array, known: Indices) -> None:
    """Fills `known` with the word's record; else that of its stem; and its evidence by chance."""
    known[0], known[1], state, start = -1, -1, _START, 0
    for at in range(count):
        state = _mixed(state, letters[at, 0])
    if count in (0, _LONGEST_WORD) or letters[0, 0] <= _NINE:
        known[2] = 0
        return
    known[0], is_alphabetic = _find(state, buckets, records), letters[0, 1] == ALPHABETIC
    known[2] = max(_BY_CHANCE_AT_LEAST, (_BY_CHANCE - _BY_CHANCE_A_LETTER * count) * is_alphabetic)
    state = _START
    for at in range(count if known[0] < 0 else 0):
        state = _mixed(state, letters[at, 0])
        if letters[at, 0] == _APOSTROPHE and at < count / 2:  # as in "l'homme"
            state, start = _START, at + 1
        elif at + 1 - start >= _SHORTEST_PART or not is_alphabetic:
            record = _find(state, buckets, records)
            known[1] = record if record >= 0 else known[1]


@kernel
def languages(
    ids: Array, offsets: Indices, texts: Indices, data: Array, spans: Array, lexicon: Lexicon
) -> tuple[Array, Indices, bool]:
    """The language of each word of some texts; what `_look_up` found; and whether any is foreign.

    This is Viterbi's algorithm. A word changes only the scores of the languages that list it.
    """
    buckets, records, alphabet = lexicon
    found, known = np.zeros(len(ids), np.uint8), np.full((len(spans), 3), _UNSEEN)
    letters, is_foreign = np.empty((_LONGEST_WORD, 3), np.int64), False
    scores, starts = np.empty(UNKNOWN + 1, np.int64), np.empty(UNKNOWN + 1, np.int64)
    since = np.empty(len(ids), np.int64)  # where the run that is best at each word began
    for text in texts:
        scores[:], starts[:] = 0, offsets[text]
        scores[ENGLISH], scores[1:_MOST_SPOKEN], best = 2 * _HEAD_START, _HEAD_START, ENGLISH
        for at in range(offsets[text], offsets[text + 1]):
            word, floor = ids[at], scores[best] - _SWITCH
            if known[word, 0] == _UNSEEN:
                start = signed(spans[word, 0])
                count = _decode(data, start, start + signed(spans[word, 1]), alphabet, letters, 0)
                _look_up(letters, count, buckets, records, known[word])
            record, language, gain = max(known[word, 0], known[word, 1]), UNKNOWN, known[word, 2]
            while True:
                if scores[language] < floor:
                    scores[language], starts[language] = floor, at
                scores[language] += gain
                best = language if scores[language] > scores[best] else best
                if record < 0:
                    break
                language = records[record + LANGUAGE] % FOLLOWED
                gain = max(
                    0, _EVIDENCE - records[record + COST] - _FOR_A_STEM * (known[word, 0] < 0)
                )
                record = _after(records, record) if records[record + LANGUAGE] >= FOLLOWED else -1
            found[at], since[at] = best, starts[best]
        stop = offsets[text + 1]
        while stop > offsets[text]:
            found[since[stop - 1] : stop] = found[stop - 1]
            stop = since[stop - 1]
        for at in range(offsets[text], offsets[text + 1]):
            word = ids[at]
            record = max(known[word, 0], known[word, 1])
            # One word in another script is too little for a switch, but can be nothing else.
            is_word = data[spans[word, 0]] >= 0xCC and spans[word, 1] > 2  # and no sign, as α is
            if record >= 0 and is_word and found[at] in (ENGLISH, UNKNOWN):
                found[at] = records[record + LANGUAGE] % FOLLOWED
            is_foreign |= found[at] not in (ENGLISH, UNKNOWN)
    return found, known, is_foreign


@kernel
def _cut(letters: Indices, count: int, language: int, lexicon: Lexicon, path: Indices) -> float:
    """Finds the likeliest listed parts of some letters, and returns the share that they cover.

    Row i of `path` gets the cost from letter i on, the end of the step there, and its record or -1.
    """
    (buckets, records, alphabet), path[count, 0] = lexicon, 0
    for start in range(count - 1, -1, -1):
        is_alphabetic, state = letters[start, 1] == ALPHABETIC, _START
        cost = _SKIP_LETTER if is_alphabetic else _SKIP_SYLLABLE
        path[start, 0], path[start, 1], path[start, 2] = path[start + 1, 0] + cost, start + 1, -1
        opens = start == 0 or letters[start - 1, 0] == _APOSTROPHE
        reach = min(_LONGEST_PART, alphabet[min(letters[start, 0], len(alphabet) - 1), REACH])
        for end in range(start + 1, min(count, start + reach) + 1):
            state = _mixed(state, letters[end - 1, 0])
            is_whole = opens and (end == count or letters[end, 0] == _APOSTROPHE)
            if is_whole or end - start >= _SHORTEST_PART or not is_alphabetic:
                record = _in_language(records, _find(state, buckets, records), language)
                cost = path[end, 0] + records[record + COST] - _SKIP_LETTER * is_whole
                if record >= 0 and cost < path[start, 0]:
                    path[start, 0], path[start, 1], path[start, 2] = cost, end, record
    at = covered = 0
    while at < count:
        covered += (path[at, 1] - at) * (path[at, 2] >= 0)
        at = path[at, 1]
    return covered / max(1, count)


@kernel
def _denial(letters: Indices, count: int, language: int, buckets: Array, records: Array) -> int:
    """How surely an unlisted word denies, by the longest listed affix at either end."""
    found = 0
    for mark in (PREFIX_MARK, ENDING_MARK):
        state, level = _mixed(_START, mark), 0
        for at in range(min(LONGEST_AFFIX, count - _SHORTEST_PART + 1)):
            state = _mixed(state, letters[at if mark == PREFIX_MARK else count - 1 - at, 0])
            record = _in_language(records, _find(state, buckets, records), language)
            level = records[record + SHAPE] // LEVELS if record >= 0 else level
        found = max(found, level)
    return found


@kernel
def _is_unspaced(data: Array, spans: Array, word: int, alphabet: Array, letter: Indices) -> bool:
    start = signed(spans[word, 0])
    count = _decode(data, start, start + signed(spans[word, 1]), alphabet, letter, 0)
    return count > 0 and letter[0, 1] == UNSPACED


@kernel
def parts(
    ids: Array,
    offsets: Indices,
    data: Array,
    spans: Array,
    spoken: Array,
    known: Indices,
    is_english: Array,
    lexicon: Lexicon,
) -> tuple[Array, Indices, Indices, Indices]:
    """The texts again, with each foreign word or unspaced run cut into listed parts.

    `spoken` and `known` come from `languages`. Returns the parts' bytes, their edges there and the
    texts' offsets, as in words.py; and rows with each part's record or -1, how surely it denies,
    and the word that it starts in. A part ends in `SUFFIX` bytes of the first two, so that "die" in
    two languages is two words.
    """
    buckets, records, alphabet = lexicon
    size = most = 0
    for at in range(len(ids)):
        size += signed(spans[ids[at], 1])
        most += 1 + signed(spans[ids[at], 1]) // 2 * (spoken[at] != ENGLISH)
    out, edges = np.zeros(size + SUFFIX * most + 16, np.uint8), np.empty(2 * most, np.int64)
    facts, bounds = np.empty((3, most), np.int64), np.zeros(len(offsets), np.int64)
    letters, path = np.empty((_LONGEST_RUN, 3), np.int64), np.empty((_LONGEST_RUN + 1, 3), np.int64)
    owners, letter = np.empty(_LONGEST_RUN, np.int64), np.empty((1, 3), np.int64)
    count = written = 0
    for text in range(len(offsets) - 1):
        at = offsets[text]
        while at < offsets[text + 1]:
            word, language, record, stop, length = ids[at], signed(spoken[at]), -1, at + 1, 0
            denial = 0
            if language not in (ENGLISH, UNKNOWN):
                is_wide = data[spans[word, 0]] >= 0xE0
                is_run = is_wide and _is_unspaced(data, spans, word, alphabet, letter)
                record = _in_language(records, known[word, 0], language)
                if record < 0 and not is_english[word] and spans[word, 1] >= _BORROWED_FROM:
                    record = known[word, 0]
                    record = record if record >= 0 and records[record + SHAPE] else -1
                while is_run and stop < min(offsets[text + 1], at + _LONGEST_RUN // 4):
                    if not _is_unspaced(data, spans, ids[stop], alphabet, letter):
                        break
                    stop += 1
                if stop > at + 1 or (record < 0 and known[word, 2] > 0 and not is_english[word]):
                    for own in range(at, stop):
                        start, before = signed(spans[ids[own], 0]), length
                        end = start + signed(spans[ids[own], 1])
                        length = _decode(data, start, end, alphabet, letters, length)
                        owners[before:length] = own
                    covered = _cut(letters, length, language, lexicon, path)
                    denial = 0 if is_run else _denial(letters, length, language, buckets, records)
                    length *= is_run or covered >= _COVERED
            # A part runs from byte `skipped` of word `own` up to the first letter of the next part.
            own, skipped, step = at, 0, 0
            while own < stop:
                if length:
                    record = path[step, 2]
                    while step < length and path[step, 2] < 0:
                        step += 1
                    if step < length and (record >= 0 or not is_run):
                        record, step = path[step, 2], path[step, 1]
                    while step < length and path[step, 2] < 0 and not is_run:  # an ending
                        step += 1
                last, cut = (owners[step], letters[step, 2]) if step < length else (stop, 0)
                level = max(denial, records[record + SHAPE] // LEVELS * (record >= 0))
                facts[0, count], facts[1, count], facts[2, count] = record, level, own
                edges[2 * count], denial = written, 0
                while own < last or skipped < cut:
                    start, end = signed(spans[ids[own], 0]), signed(spans[ids[own], 1])
                    for byte in range(start + skipped, start + (end if own < last else cut)):
                        out[written], written = data[byte], written + 1
                    own, skipped = (own + 1, 0) if own < last else (own, cut)
                for shift in range(0, 8 * SUFFIX, 8):
                    out[written], written = (record << 8 | level) >> shift & 0xFF, written + 1
                edges[2 * count + 1], count = written, count + 1
            at = stop
        bounds[text + 1] = count
    return out, edges[: 2 * count], bounds, facts[:, :count]


@kernel
def terms(
    listed: Indices,
    origins: Indices,
    pieces: Indices,
    bounds: Indices,
    scales: Array,
    records: Array,
    sizes: Array,
) -> tuple[Indices, Indices, Array]:
    """Each part's pieces, their bounds and their scales: its record's, or else its word's."""
    ends = np.zeros(len(listed) + 1, np.int64)
    for part in range(len(listed)):
        count = bounds[origins[part] + 1] - bounds[origins[part]]
        count = records[listed[part] + SHAPE] % LEVELS if listed[part] >= 0 else count
        ends[part + 1] = ends[part] + count
    found, factors = np.empty(ends[-1], np.int64), np.empty(ends[-1], np.float32)
    for part in range(len(listed)):
        for term in range(ends[part + 1] - ends[part]):
            to, at = ends[part] + term, listed[part] + HEADER + TERM * term
            if listed[part] >= 0:
                found[to], factors[to] = records[at] + 256 * records[at + 1], sizes[records[at + 2]]
            else:
                found[to] = pieces[bounds[origins[part]] + term]
                factors[to] = scales[found[to]]
    return found, ends, factors


@kernel
def commonest(spoken: Array, offsets: Indices) -> Indices:
    """The language of most of each text's words."""
    found, counts = np.zeros(len(offsets) - 1, np.int64), np.zeros(UNKNOWN + 1, np.int64)
    for text in range(len(found)):
        counts[:] = 0
        for language in spoken[offsets[text] : offsets[text + 1]]:
            counts[language] += 1
        found[text] = counts.argmax()
    return found


@kernel
def mixtures(spoken: Array, offsets: Indices, left: Indices, right: Indices) -> Floats:
    """The share of each pair that is in the same foreign language, and the share that is in two.

    Words of an unknown language may be a dialect of the other text's, and are left out.
    """
    found, counts = np.zeros((2, len(left))), np.zeros((2, UNKNOWN + 1), np.int64)
    for pair in range(len(left)):
        counts[:] = 0
        for side in range(2):
            text = right[pair] if side else left[pair]
            for language in spoken[offsets[text] : offsets[text + 1]]:
                counts[side, language] += 1
        n, m = counts[0, :UNKNOWN].sum(), counts[1, :UNKNOWN].sum()
        english, shared = min(counts[0, ENGLISH] * m, counts[1, ENGLISH] * n), 0
        for language in range(ENGLISH + 1, UNKNOWN):
            shared += min(counts[0, language] * m, counts[1, language] * n)
        if n and m:
            found[0, pair], found[1, pair] = shared / (n * m), (n * m - shared - english) / (n * m)
        elif n + m > counts[0, ENGLISH] + counts[1, ENGLISH]:
            found[0, pair] = 1.0
    return found
