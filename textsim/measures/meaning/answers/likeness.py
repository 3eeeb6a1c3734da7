"""Which words of an answer stand for which words of a reference."""

import re
from unicodedata import normalize

import numpy as np
from rapidfuzz.distance import LCSseq, Prefix
from rapidfuzz.process import cdist

from ....basics.arrays import Array, Floats
from .wording import Wording, Words

_SYNONYMS, _RELATED = 0.82, 0.45  # cosines; Monday and Tuesday are just below the first
_SHORT, _LONGEST = 4, 64  # letters
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_CITED_YEAR = re.compile(rf"({_YEAR.pattern})[1-9¹²³⁴-⁹]{{1,3}}")  # with a footnote's number


def likeness(wording: Wording, answer: Words, reference: Words) -> tuple[Array, Floats]:
    """Whether two words match, and their cosine. Each has a row for each word of the reference."""
    _, firsts, places = np.unique(answer.ids, return_index=True, return_inverse=True)
    x, y = answer.at(firsts), reference
    # Sums of small whole numbers are exact in any order.
    products = wording.rows[y.ids].astype(np.float32) @ wording.rows[x.ids].T.astype(np.float32)
    cosines = products / np.outer(wording.norms[y.ids], wording.norms[x.ids])
    cosines[np.outer(y.is_number, x.is_number)] = 0
    known = np.outer(wording.is_known[y.ids], wording.is_known[x.ids])
    alike = _spelt_alike(x, y, cosines, known) & np.outer(~y.is_number, ~x.is_number)
    # "Obama" is close to "Barack", but cannot stand for both words.
    same = y.ids[:, None] == x.ids
    alike = same | ((alike | (cosines > _SYNONYMS)) & ~same.any(axis=0))
    for column in np.flatnonzero(x.is_number):
        if cited := _CITED_YEAR.fullmatch(x.spelt[column]):
            alike[:, column] |= y.spelt == cited[1]
    alike = alike[:, places]
    _mark_joined(answer, reference, alike.T)
    _mark_joined(reference, answer, alike)
    # "A" and "WHO" are not in "a man who won", but the first is in "vitamin a tablets".
    goes_on = np.append(np.diff(answer.clauses) == 0, False)
    follows = np.append(False, alike[:, :-1].any(axis=0))
    alike[np.ix_(y.is_upper, answer.is_light & ~answer.is_upper & goes_on & ~follows)] = False
    return alike, cosines[:, places]


def _spelt_alike(x: Words, y: Words, cosines: Floats, known: Array) -> Array:
    """Inflected, misspelt or abbreviated. `known` is whether the vectors have both words."""
    # NFD takes Korean syllables apart into letters.
    ys, xs = ([normalize("NFD", word[:_LONGEST]) for word in side.spelt] for side in (y, x))
    shared, start = (cdist(ys, xs, scorer=kind.similarity) for kind in (LCSseq, Prefix))
    lengths = np.array(list(map(len, ys)))[:, None], np.array(list(map(len, xs)))
    shorter, ratio = np.minimum(*lengths), 2 * shared / np.add(*lengths)
    inflected = (start == shorter) | ((start >= 0.75 * shorter) & (ratio >= 0.7))
    abbreviated = (shared == shorter) & (start > 0) & (cosines > _RELATED)
    abbreviated &= np.outer(y.is_name, x.is_name) | y.is_number.any()  # a name, or a unit
    abbreviated &= ~np.outer(y.is_upper, x.is_upper)  # VII is not short for VIII
    # Names have several spellings, but Austria is no slip for Australia, nor alkane for alkene.
    misspelt = (ratio > 0.8) & ~known & (y.is_name[:, None] | x.is_name)
    inflected &= (cosines > _RELATED) | ~known
    return np.asarray(np.where(shorter >= _SHORT, inflected | misspelt, abbreviated))


def _mark_joined(parts: Words, wholes: Words, alike: Array) -> None:
    """Marks the runs of `parts` that spell one of `wholes`, or whose initials do."""
    spelt = parts.spelt.tolist()
    wanted = set(wholes.spelt.tolist())
    for size in 2, 3:
        for start in range(len(spelt) - size + 1):
            if (word := "".join(spelt[start : start + size])) in wanted and not word.isdecimal():
                alike[start : start + size, wholes.spelt == word] = True
    names = np.flatnonzero(parts.is_name & ~parts.is_number & ~parts.is_light)
    initials = "".join(spelt[at][0] for at in names)
    for word in set(wholes.spelt[wholes.is_upper].tolist()):
        if len(word) > 1 and (start := initials.find(word)) >= 0:
            run = names[start : start + len(word)]
            if run[-1] - run[0] <= len(word) + 1:
                alike[np.ix_(run, wholes.spelt == word)] = True
