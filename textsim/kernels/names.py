"""What becomes of each word of a name in another name.

Word w is spelt `letters[bounds[w]:bounds[w + 1]]`. A code is a word with a digit. `padded` has the
bounds of its spelling with leading zeros, and `plain[w]` is equal for words that differ only so.
"""

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .jit import kernel

# A word's fate; where a code can have it too, the code's comes next. A word that RESEMBLES another
# is one slip from it, but both are in use.
SAME, SAME_CODE, SHORTENED, MISSPELT, RESEMBLES, MISSING, MISSING_CODE = range(7)
WORD, CODE, NUMBER = range(3)
RARE, KNOWN, USUAL = range(3)  # a word is KNOWN if a dictionary has it

_ZERO, _NINE, _POINT, _Z = b"09.z"
_LONGEST_CONTRACTION, _SHORTEST_MISSPELT = 4, 4  # letters
_SHORTEST_WITH_OTHER_INITIAL = 7
_MOST_WORDS = 200  # of a name, since each meets each


@kernel
def _is_digit(letter: int) -> bool:
    return _ZERO <= letter <= _NINE or letter == _POINT


@kernel
def _is_shortened(letters: Array, p: int, q: int, r: int, s: int) -> bool:
    """Whether the first word is the other's beginning, or a few of its letters, as "Ltd" is."""
    if s - r < q - p + 2 or letters[p] != letters[r]:
        return False
    at, skips = p, 0
    for other in range(r, s):
        if at < q:
            skips += letters[other] != letters[at]
            at += letters[other] == letters[at]
    return at == q and (skips == 0 or q - p <= _LONGEST_CONTRACTION)


@kernel
def _is_slip(letters: Array, p: int, q: int, r: int, s: int) -> bool:
    """Whether one letter is added, dropped or replaced, or two are swapped."""
    shortest = _SHORTEST_MISSPELT if letters[p] == letters[r] else _SHORTEST_WITH_OTHER_INITIAL
    if max(q - p, s - r) < shortest:
        return False
    while p < q and r < s and letters[p] == letters[r]:
        p, r = p + 1, r + 1
    while p < q and r < s and letters[q - 1] == letters[s - 1]:
        q, s = q - 1, s - 1
    if q - p == 2 and s - r == 2:
        return bool(letters[p] == letters[r + 1] and letters[p + 1] == letters[r])
    return q - p < 2 and s - r < 2


@kernel
def _likeness(letters: Array, bounds: Indices, kinds: Array, uses: Array, x: int, y: int) -> int:
    """The fate of two different words, if they are taken for each other."""
    p, q, r, s = bounds[x], bounds[x + 1], bounds[y], bounds[y + 1]
    if kinds[x] != WORD or kinds[y] != WORD:
        return MISSING
    if _is_slip(letters, p, q, r, s):
        # Mark is not Mary, but Jon may be John.
        least = KNOWN if q - p == s - r else USUAL
        return RESEMBLES if min(uses[x], uses[y]) >= least else MISSPELT
    is_shortened = _is_shortened(letters, p, q, r, s) or _is_shortened(letters, r, s, p, q)
    return SHORTENED if is_shortened else MISSING


@kernel
def _spelt_across(
    letters: Array, bounds: Indices, word: int, is_code: bool, others: Array, fates: Array
) -> bool:
    """Whether the other name has the word with other spacing. The words that it covers are found.

    A code may also lie within another, as "FS105" does in "FS105NA", but no number is split.
    """
    for first in range(len(others)):
        begin, end = bounds[others[first]], bounds[others[first] + 1]
        for start in range(begin, end if is_code else begin + 1):
            if letters[start] != letters[bounds[word]] or (
                start > begin and _is_digit(letters[start - 1]) and _is_digit(letters[start])
            ):
                continue
            own, last, at, stop = bounds[word], first, start, end
            while own < bounds[word + 1] and at < stop and letters[at] == letters[own]:
                own, at = own + 1, at + 1
                if at == stop and own < bounds[word + 1] and last + 1 < len(others):
                    last += 1
                    at, stop = bounds[others[last]], bounds[others[last] + 1]
            if own < bounds[word + 1] or others[first] == word:
                continue
            if at == stop or (
                is_code and not (_is_digit(letters[at - 1]) and _is_digit(letters[at]))
            ):
                fates[first + (start > begin) : last + (at == stop)] = SAME
                return True
    return False


@kernel
def _part_exchanged(
    bounds: Indices, kinds: Array, plain: Indices, a: Array, b: Array, found: Array
) -> None:
    """Numbers that have changed places are others, as in 3-1 and 1-3. A year may go anywhere."""
    for i in range(min(len(a), len(b))):
        for j in range(i):
            x, y = a[i], a[j]
            sizes = bounds[x + 1] - bounds[x], bounds[y + 1] - bounds[y]
            are_alike = kinds[x] == kinds[y] == NUMBER and abs(sizes[0] - sizes[1]) <= 1
            if are_alike and plain[x] == plain[b[j]] != plain[y] == plain[b[i]]:
                found[:, i] = found[:, j] = MISSING


@kernel
def fates(
    ids: Array,
    offsets: Indices,
    letters: Array,
    bounds: Indices,
    padded: Indices,
    plain: Indices,
    kinds: Array,
    uses: Array,
    weights: Floats,
    left: Indices,
    right: Indices,
) -> Floats:
    """By pair, side and fate, the sum of the words' weights."""
    sums, found = np.zeros((len(left), 2, MISSING_CODE + 1)), np.empty((2, _MOST_WORDS), np.uint8)
    for pair in range(len(left)):
        a = ids[offsets[left[pair]] : offsets[left[pair] + 1]][:_MOST_WORDS]
        b = ids[offsets[right[pair]] : offsets[right[pair] + 1]][:_MOST_WORDS]
        found[0, : len(a)] = found[1, : len(b)] = MISSING
        for i in range(len(a)):
            for j in range(len(b)):
                # A word may be repeated freely, but 1-1-2 is not 1-2-2.
                is_free = found[0, i] == MISSING and found[1, j] == MISSING
                if plain[a[i]] == plain[b[j]] and (is_free or kinds[a[i]] != NUMBER):
                    found[0, i] = found[1, j] = SAME
        for side in range(2):
            own, others = (b, a) if side else (a, b)
            for i in range(len(own)):
                is_code, theirs = kinds[own[i]] != WORD, found[1 - side]
                if found[side, i] == MISSING and (
                    _spelt_across(letters, bounds, own[i], is_code, others, theirs)
                    or (is_code and _spelt_across(letters, padded, own[i], True, others, theirs))
                ):
                    found[side, i] = SAME
        for i in range(len(a)):
            for j in range(len(b)):
                if found[0, i] == MISSING and found[1, j] == MISSING:
                    found[0, i] = found[1, j] = _likeness(letters, bounds, kinds, uses, a[i], b[j])
        _part_exchanged(bounds, kinds, plain, a, b, found)
        if len(a) == len(b) == 1 and found[0, 0] == SHORTENED:  # Niger is not short for Nigeria
            found[0, 0] = found[1, 0] = MISSING
        for side in range(2):
            own = b if side else a
            for i in range(len(own)):
                # The letter that sets Vitamin C apart from Vitamin D is a code too.
                is_letter = (
                    bounds[own[i] + 1] - bounds[own[i]] == 1 and letters[bounds[own[i]]] <= _Z
                )
                is_code = kinds[own[i]] != WORD or (is_letter and found[side, i] == MISSING)
                sums[pair, side, found[side, i] + is_code] += weights[own[i]]
    return sums
