"""What speaks for and against an answer's giving a reference."""

import math
from typing import NamedTuple

import numpy as np

from ....basics.arrays import Array, Floats
from .likeness import likeness
from .wording import NO_DENIAL, NOT, Wording, Words

_GAP = 2  # from one word of a mention to the next, not counting light words
_SIBLINGS = 0.3  # a cosine, as between two units or two colours
_NAME = 3  # words; in a longer reference, one other word is no contradiction
_TITLES = frozenset({"dr", "general", "king", "lord", "mr", "mrs", "president", "queen", "sir"})
_LONG = 150  # words, beyond which an answer's length tells no more


class Evidence(NamedTuple):
    """Shares are by the words' weights."""

    closeness: float  # of the reference's words to their best matches
    missing: float  # how much weight has no close match
    missing_names: float
    last_word: float  # which is a surname, a year or the head of a phrase
    verbatim: float  # all the words stand together, as they are spelt
    length: float  # of an answer that has them all, since a long one may name them in passing
    negated: float
    precision: float  # how much of the answer the reference accounts for
    other_number: float
    other_name: float


def evidence(wording: Wording, answer: Words, reference: Words) -> tuple[Evidence, bool]:
    """With whether the answer must fail. Both texts have words."""
    alike, cosines = likeness(wording, answer, reference)
    rows = ~reference.is_light | reference.is_light.all()
    columns = ~answer.is_light | alike[rows].any(axis=0) | answer.is_light.all()
    x, y = answer.at(columns), reference.at(rows)
    alike, cosines = alike[rows][:, columns], cosines[rows][:, columns]
    denied = _denied(x, alike.max(axis=0)) & (NOT not in y.spelt)
    alike[:, denied], cosines[:, denied] = False, 0

    shares, found, matched = y.weights / y.weights.sum(), alike.max(axis=1), alike.max(axis=0)
    start, stop = _mention(alike, shares)
    mentioned = alike[:, start:stop].max(axis=1, initial=False)
    closeness = np.maximum(found, cosines.max(axis=1))
    around = slice(max(0, start - 1), stop + 1)
    other_number = (y.is_number & ~mentioned).any() and (x.is_number & ~matched)[around].any()
    replaced = _replaced(x, y, alike, start, stop)
    other_name = replaced[np.ix_(_may_be_name(y), _may_be_name(answer)[columns])].any()
    other_word = (replaced & (cosines > _SIBLINGS)).any()
    names = shares * (y.is_name & ~y.is_number)
    facts = y.is_number | (y.spelt == NOT)
    fails = (
        other_number
        or not found[facts if facts.any() else ~facts].any()
        or ((other_name or other_word) and (~y.is_number).sum() <= _NAME)
        # A surname or a figure may stand for the whole, but "an ocean" is not the Pacific Ocean.
        or (shares @ found <= 0.5 and not (x.is_name | x.is_number)[matched].any())
        or (denied.any() and not found.all())
    )
    return Evidence(
        closeness=shares @ closeness,
        missing=math.log1p(y.weights @ (1 - closeness)),
        missing_names=names @ ~found / (names.sum() or 1),
        last_word=mentioned[-1],
        verbatim=set(y.ids.tolist()) <= set(x.ids[start:stop].tolist()),
        length=mentioned.all() * math.log(min(len(x.ids), _LONG)),
        negated=NOT in x.spelt and NOT not in y.spelt,
        precision=math.sqrt(x.weights @ matched / x.weights.sum()),
        other_number=bool(other_number),
        other_name=other_name,
    ), bool(fails)


def _may_be_name(words: Words) -> Array:
    """In a text without capitals, any word may."""
    return np.asarray(words.is_name | ~words.is_name[~words.is_number].any())


def _denied(words: Words, matched: Array) -> Array:
    """The matched words that follow a "not" in its clause, with at most one other between."""
    denied, clauses = np.zeros(len(matched), bool), words.clauses
    matched = matched & (words.spelt != NOT)
    for at in np.flatnonzero(words.spelt[:-1] == NOT):
        word = at + 1 + (not matched[at + 1] and words.spelt[at + 1] not in NO_DENIAL)
        while word < len(matched) and matched[word] and clauses[word] == clauses[at]:
            denied[word], word = True, word + 1
    return denied


def _mention(alike: Array, shares: Floats) -> tuple[int, int]:
    """The run of the answer's words that has most of the reference."""
    hits = np.flatnonzero(alike.any(axis=0))
    if not len(hits):
        return 0, 0
    cuts = np.flatnonzero(np.diff(hits, prepend=-_GAP - 1) > _GAP)
    runs = np.logical_or.reduceat(alike[:, hits], cuts, axis=1)
    best = np.argmax((shares[:, None] * runs).sum(axis=0))
    return hits[cuts[best]], hits[np.append(cuts, len(hits))[best + 1] - 1] + 1


def _replaced(x: Words, y: Words, alike: Array, start: int, stop: int) -> Array:
    """Whether a word of the answer stands where the mention lacks one of the reference."""
    mention, replaced = np.zeros_like(alike), np.zeros_like(alike)
    mention[:, start:stop] = alike[:, start:stop]
    joined = x.clauses[1:] == x.clauses[:-1]
    replaced[1:, 1:] = mention[:-1, :-1] & joined
    replaced[:-1, :-1] |= mention[1:, 1:] & joined
    replaced[:, start:stop] = True  # in any order, as in a date
    replaced &= np.outer(~mention.any(axis=1) & ~y.is_number, ~alike.any(axis=0) & ~x.is_number)
    for row, column in np.argwhere(replaced):
        short, long = sorted([y.spelt[row], x.spelt[column]], key=len)
        is_initial = short == long[0] and y.is_upper[row] != x.is_upper[column]
        is_title = x.spelt[column] in _TITLES and y.spelt[row] not in _TITLES
        replaced[row, column] = not (is_initial or is_title)
    return replaced
