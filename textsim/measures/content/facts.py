"""Small changes that turn a claim: another number, or a "not"."""

import numpy as np

from ...basics.arrays import Floats, Indices
from ...basics.validation import check_choice
from ...text import languages, units
from ...text.batch import Batch, Pairs
from ...text.quantities import Quantity, fractions_in, may_be_number, quantities
from ...text.word_lists import NEGATIONS
from ..builtin import BuiltInMeasure, check_language_code, ratio, same_words
from ..registry import built_in
from ..traits import Cost


@built_in("numbers")
class Numbers(BuiltInMeasure):
    """Whether the two texts state the same numbers.

    Formula: |A ∩ B| / |A ∪ B| on the sets of numbers; 1 if neither text has any, and 0 if one has
    no words. Numbers are compared by value, with their sign: 1,000 is 1000.0, and £3m is
    £3 million. `language` decides whether a comma is the decimal mark. In English, words such as
    "one", "half" and "a third" count too. 3/4 and ¾ are 0.75, unless the other text states the two
    numbers apart, as in "3 of 4". With `fractions=False`, 3/4 is always two numbers.
    Cost: |a| + |b|, in Python.
    Source: after the number features of Šarić, Glavaš, Karan, Šnajder and Dalbelo Bašić (2012).

    >>> Numbers().similarity("Twelve of 1,000 patients", "12 of 2000 patients") == 1 / 3
    True
    """

    language: str = "en"
    fractions: bool = True

    symmetric = True
    _cost = Cost(linear=10)

    def __post_init__(self) -> None:
        check_language_code(self.language)

    def _compare(self, pairs: Pairs) -> Floats:
        stated = pairs.batch.analysis(_stated, self.language, self.fractions)
        shared, union = np.zeros((2, len(pairs)), np.int64)
        for row, (a, b) in enumerate(zip(*pairs.sides(stated), strict=True)):
            if a or b:
                x, y = _as_read_beside(a, b), _as_read_beside(b, a)
                shared[row], union[row] = len(x & y), len(x | y)
        return _agreement(shared, union, pairs)


@built_in("negation")
class Negation(BuiltInMeasure):
    """Whether the two texts have the same number of negations.

    Formula: min / max of the counts of words such as "not", "n't", "never" and "without"; 1 if
    neither text has any, and 0 if one has no words. Prefixes such as "un-" do not count.
    `language` is de, en, es, fr, it, nl, pt or ru.
    Cost: |a| + |b|.
    Source: textsim's own.

    >>> Negation().similarity("It doesn't help", "It does not help")
    1.0
    >>> Negation().similarity("It doesn't help", "It does help")
    0.0
    """

    language: str = "en"

    symmetric = True

    def __post_init__(self) -> None:
        check_choice("language", self.language, NEGATIONS)

    def _compare(self, pairs: Pairs) -> Floats:
        a, b = pairs.take(pairs.batch.analysis(_negations, self.language))
        return _agreement(np.minimum(a, b), np.maximum(a, b), pairs)

    def _equal(self, pairs: Pairs) -> Indices:
        return same_words(pairs)


def _stated(batch: Batch, language: str, fractions: bool) -> list[list[Quantity]]:
    words = units.words(batch)
    candidates = words.totals(np.array(list(map(may_be_number, words.vocabulary)), np.int64))
    stated = []
    for text, count in zip(batch.strings, candidates.tolist(), strict=True):
        found, rest = fractions_in(text) if fractions else ([], text)
        stated.append(found + quantities(rest, language) if count else found)
    return stated


def _as_read_beside(numbers: list[Quantity], others: list[Quantity]) -> set[str]:
    """A number with two readings takes the one that the other text has."""
    ours, theirs = ({value for own in side for value in own.values} for side in (numbers, others))
    read: set[str] = set()
    for number in numbers:
        same = theirs.intersection(number.values)
        if not same and theirs.issuperset(number.parts) and not ours.issuperset(number.parts):
            read.update(number.parts)
        else:
            read.add(min(same or number.values))
    return read


def _negations(batch: Batch, language: str) -> Indices:
    words = units.words(batch)
    negates = [languages.negates(word, language) for word in words.vocabulary]
    return words.totals(np.array(negates, np.int64))


def _agreement(part: Indices, whole: Indices, pairs: Pairs) -> Floats:
    both_have_words = np.minimum(*pairs.take(units.words(pairs.batch).lengths)) > 0
    return np.where(whole > 0, ratio(part, whole), both_have_words)
