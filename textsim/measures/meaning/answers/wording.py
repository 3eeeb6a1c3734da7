"""The words of answers and references, in the form in which they are compared."""

from calendar import month_name
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex

from ....basics.arrays import Array, Floats, Indices
from ....resources.word_pieces import word_vectors
from ....text import units
from ....text.batch import Batch
from ....text.normalizing import Ignored, Normalizer
from ....text.sequences import offsets_of
from ...content.by_value.rewriting import by_value

NOT = "not"
NO_DENIAL = frozenset({"but", "far", "just", "only", "until"})  # as in "not only"

# Text that was copied from a page loses spaces around its markup, as in "byAda Lovelace12".
_GLUED = regex.compile(r"(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll}|\p{N})")
_ISO_DATE = regex.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-0?([1-3]?\d)\b")
_YEARS = regex.compile(r"\b(1\d|20)(\d\d)[-–/](?=\d\d\b(?![-/.,]\d))")  # as in "1951-52"
_CLAUSE_END = regex.compile(r'(?<!\b\p{Lu})[.!?](?!\w)|[,;:](?!\d)|[\n()—。，！？”]|\b"(?!\w)')
_SIGN = regex.compile(r"(?<=\bminus) (?=\d)")
_AFFIX = regex.compile(r"^\w{1,2}'(?=\w{3})|'s$|(?<=\d)(?:st|nd|rd|th)$")  # l'Inde, Ada's, 4th
# Only those that mean nothing else in another language: in Portuguese, "no" is "in the".
_DENIAL = regex.compile(r".+n't|cannot|never|neither|nor|nicht|niet|pas|nao|не")
_PLAIN = Normalizer(Ignored(case=True, accents=True, punctuation=False, spaces=False))
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_LIGHT, _HEAVIEST, _PER_LETTER = 0.27, 1.5, 0.25  # lengths of vectors; that of "May" is 0.28


class Words(NamedTuple):
    """A row for each word of a text."""

    ids: Array
    spelt: Array
    weights: Floats
    clauses: Indices
    is_light: Array  # as "the" and "of" are
    is_number: Array  # or a code with a digit
    is_name: Array  # it starts with a capital
    is_upper: Array

    def at(self, rows: Array | slice) -> "Words":
        return Words._make(column[rows] for column in self)


class Wording(NamedTuple):
    words: Words
    offsets: Indices
    rows: Array  # by id, as in WordVectors
    norms: Floats
    is_known: Array  # by id: it has a vector of its own

    def of(self, text: int) -> Words:
        return self.words.at(slice(*self.offsets[text : text + 2]))


def wording(batch: Batch) -> Wording:
    texts = by_value(Batch(list(map(_in_full, batch.strings)), False)).texts
    clauses = [_CLAUSE_END.split(_SIGN.sub("", text)) for text in texts]
    written = units.words(Batch(list(chain.from_iterable(clauses)), False), lowercase=False)
    folded = written.mapped(_folded)
    ids, spelt, vectors = folded.ids, np.array(folded.vocabulary, object), word_vectors(folded)
    is_number = np.array([any(map(str.isdecimal, word)) for word in spelt], bool)[ids]
    is_name = np.array([word[0].isupper() for word in written.vocabulary], bool)[written.ids]
    is_upper = np.array(list(map(str.isupper, written.vocabulary)), bool)[written.ids]
    lengths, weights = np.fromiter(map(len, spelt), np.int64)[ids], vectors.weights[ids]
    # The last letter of "Vitamin A" is no article.
    is_letter = is_upper & (lengths == 1) & (np.diff(written.owners, prepend=-1) == 0)
    turns = np.array([word == NOT or word in NO_DENIAL for word in spelt], bool)[ids]
    is_light = (weights < _LIGHT) & ~(is_number | is_letter | turns)
    # The vectors do not know the grammatical words of other languages, but those are short.
    weights = np.minimum(weights, np.where(is_name, _HEAVIEST, _PER_LETTER * lengths.clip(0, 6)))
    weights[is_number | is_letter] = 1
    words = Words(ids, spelt[ids], weights, written.owners, is_light, is_number, is_name, is_upper)
    offsets = written.offsets[offsets_of(map(len, clauses))]
    return Wording(words, offsets, vectors.rows, vectors.norms, np.diff(vectors.bounds) == 1)


def _in_full(text: str) -> str:
    text = _ISO_DATE.sub(lambda date: f"{date[3]} {month_name[int(date[2])]} {date[1]}", text)
    return str(_YEARS.sub(r"\1\2 \1", _GLUED.sub(" ", text)))


def _folded(word: str) -> str:
    plain = _PLAIN(word).translate(_SUBSCRIPTS)
    return NOT if _DENIAL.fullmatch(plain) else str(_AFFIX.sub("", plain))
