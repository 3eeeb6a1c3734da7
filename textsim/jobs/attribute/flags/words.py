"""A sentence's words, and whether a word of one sentence stands where a word of another does."""

from collections.abc import Callable, Iterator, Set
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ....basics.arrays import Array
from ....text import languages
from ....text.batch import Batch
from ....text.marking import words_at
from ....text.prose import Span
from ....text.tokenizers import word_spans
from ..grading.support import SUPPORTING, SentenceWords
from . import lexicon

MOST_COMPARED = 200  # words of one sentence

_NEAREST = 2  # content words on each side that make a word's place
_OF_ONE_CLAIM = 0.75  # the share of a sentence's content words that its match has
_MOST_RESTATED = 3  # content words that either sentence may have alone


class Flag(NamedTuple):
    """Something that a reader should check in a sentence of an article.

    Attributes:
        kind: "number" for a number that is changed, swapped, added or in another unit; "rounding"
            for one that is only rounded; "negation"; "direction" for an opposite, or for
            exchanged roles; "strength" for a stronger claim; "subject" for other people, things or
            places; "quotation" for one that is taken from a source; "unsourced quotation" for
            one that no source has; and "translation" for a sentence whose match is in another
            language.
        text: The words in the article.
        source_text: What stands in their place in the source. It is empty if nothing does.
    """

    kind: str
    text: str
    source_text: str


class Word(NamedTuple):
    span: Span
    text: str  # case-folded
    stem: str
    sense: str  # its stem, or that of the word of like meaning in the other sentence
    is_content: bool
    negates: bool


def word_reader(language: str) -> Callable[[str], tuple[str, str, bool, bool]]:
    """Gives the fields of a `Word` that follow from its text."""
    stemmer, stop_words = languages.stemmer(language), languages.stop_words(language)
    forms = lexicon.IRREGULAR if language == "en" else {}

    def read(word: str) -> tuple[str, str, bool, bool]:
        negates = languages.negates(word, language)
        stem = stemmer(forms.get(word, word))
        return stem, stem, not negates and word not in stop_words, negates

    return read


class Side:
    """One sentence."""

    def __init__(self, text: str, words: list[Word]) -> None:
        self.text, self.words = text, words
        self.stems = {word.stem for word in words}
        self.senses = {word.sense for word in words if word.is_content}
        self.negates = any(word.negates for word in words)

    @classmethod
    def of(cls, text: str, read: Callable[[str], tuple[str, str, bool, bool]]) -> "Side":
        spans = word_spans(text)[:MOST_COMPARED]
        words = zip(spans, words_at(text, spans), strict=True)
        return cls(text, [Word(span, word, *read(word)) for span, word in words])

    def beside(self, others: list["Side"]) -> "Side":
        """With the sense of a word that only the others have, for each word close in meaning."""
        known = set().union(*(other.stems for other in others))
        ours = [word for word in self.words if word.is_content and word.stem not in known]
        theirs = [w for other in others for w in other.words if w.is_content]
        theirs = [word for word in theirs if word.stem not in self.stems]
        if not (ours and theirs):
            return self
        found = vectors([word.text for word in ours + theirs])
        cosines = found[: len(ours)] @ found[len(ours) :].T
        alike = {
            word: word._replace(sense=theirs[row.argmax()].stem)
            for word, row in zip(ours, cosines, strict=True)
            if row.max() >= SUPPORTING
        }
        return Side(self.text, [alike.get(word, word) for word in self.words])

    def written(self, first: int, last: int | None = None) -> str:
        return self.text[self.words[first].span[0] : self.words[last or first].span[1]]

    def where(self, stems: Set[str]) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.stem in stems]

    def around(self, at: int, before: int, after: int) -> list[Word]:
        return self.words[max(0, at - before) : at + after + 1]

    @cached_property
    def places(self) -> list[set[tuple[bool, str]]]:
        """For each word, the nearest content words on each side, with the side; "" for an end."""
        content = [at for at, word in enumerate(self.words) if word.is_content]
        found = []
        for at in range(len(self.words)):
            before = [self.words[n].sense for n in content if n < at][-_NEAREST:]
            after = [self.words[n].sense for n in content if n > at][:_NEAREST]
            found.append({(False, s) for s in before or [""]} | {(True, s) for s in after or [""]})
        return found


def vectors(words: list[str]) -> Array:
    """The built-in ones, of unit length."""
    return np.asarray(SentenceWords.of(Batch(words, False)).directions)


def is_one_claim(sentence: Side, match: Side) -> bool:
    """Whether most of the sentence is in its match. If not, they may differ with good reason."""
    shared = len(sentence.senses & match.senses)
    return shared >= _OF_ONE_CLAIM * (len(sentence.senses) - 1) or is_restated(sentence, match)


def is_restated(a: Side, b: Side) -> bool:
    """Whether they differ in so few words that those answer to each other, wherever they stand."""
    alone = max(len(a.senses - b.senses), len(b.senses - a.senses))
    return alone <= min(_MOST_RESTATED, len(a.senses & b.senses))


def likeness(a: Side, i: int, b: Side, j: int) -> int:
    """How many neighbours word i of a and word j of b share. A sentence's two ends count once."""
    shared = a.places[i] & b.places[j]
    # A passive turns the sides around.
    either_side = {stem for _, stem in a.places[i]} & {stem for _, stem in b.places[j]} - {""}
    return max(len(shared) - ({(False, ""), (True, "")} <= shared), len(either_side))


def in_one_place(
    a: Side, ours: list[int], b: Side, theirs: list[int], least: int = 2
) -> Iterator[tuple[int, int]]:
    """The pairs of these words that stand among the same words, the most alike first."""
    pairs = sorted((-likeness(a, i, b, j), i, j) for i in ours for j in theirs)
    return ((i, j) for alike, i, j in pairs if -alike >= least or is_restated(a, b))


def is_kept(a: Side, i: int, others: list[Side], stems: Set[str], least: int) -> bool:
    """Whether the other sentences have one of these stems in as like a place."""
    return any(likeness(a, i, b, j) >= least for b in others for j in b.where(stems))


def replaced(
    sentence: Side, match: Side, matches: list[Side], new: Set[str], old: Set[str]
) -> Iterator[tuple[int, int]]:
    """Where the sentence has a word of `new` in the place of the match's word of `old`."""
    if sentence.stems.isdisjoint(new) or match.stems.isdisjoint(old):
        return
    is_mixed = bool(sentence.stems & old) or any(own.stems & new for own in matches)
    for i, j in in_one_place(sentence, sentence.where(new), match, match.where(old)):
        alike = likeness(sentence, i, match, j)
        is_small = not (sentence.words[i].is_content and match.words[j].is_content)
        # Small words are everywhere, and where both kinds occur, the wrong two may be paired.
        is_doubtful = is_mixed or (is_small and not is_restated(sentence, match))
        if (not is_doubtful or alike > 2 or is_between_same(sentence, i, match, j)) and not (
            is_kept(sentence, i, matches, new, alike) or is_kept(match, j, [sentence], old, alike)
        ):
            yield i, j


def is_between_same(a: Side, i: int, b: Side, j: int) -> bool:
    def beside(side: Side, at: int) -> list[list[str]]:
        return [[w.sense for w in side.words[max(0, n) : n + 1]] for n in (at - 1, at + 1)]

    return beside(a, i) == beside(b, j)
