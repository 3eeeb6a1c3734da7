"""What a reader should check in a derived sentence, found by setting it beside its matches."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain, islice

from ....resources.meanings import language_of, languages_within
from ....text.batch import Batch
from ....text.marking import ngrams, words_of
from ....text.numerals import ENGLISH
from ....text.prose import Span
from . import foreign, numbers, quotations
from .conflicts import conflicts
from .strengths import strengths
from .words import Flag, Side, is_one_claim, is_restated, word_reader

__all__ = ["Checker", "Flag"]

_IN_A_DATELINE = 6  # words. The day on which an article came out is not that of its source.
_SHORT = 8  # content words. With so few, one changed word can bring a restatement down to grade 0.


class Checker:
    """Against one article's sources."""

    def __init__(self, source_sentences: list[str], language: str) -> None:
        self._language, self._sentences = language, source_sentences
        self._spoken = dict(
            zip(
                source_sentences,
                languages_within(Batch(source_sentences, False), language),
                strict=True,
            )
        )
        words = list(map(words_of, source_sentences))
        self._runs = {gram for own in words for gram in ngrams(own, quotations.RUN)}
        self._words, self._read = set(chain.from_iterable(words)), cache(word_reader(language))
        self._side = cache(lambda text: Side.of(text, self._read))

    def reused(self, quoted: list[str]) -> Iterator[Flag]:
        return quotations.reused(quoted, self._runs)

    def unsourced(self, article: str, quoted: list[Span]) -> Iterator[tuple[int, Flag]]:
        """Each with its start. Only in English is it known who speaks."""
        if self._language == "en":
            yield from quotations.unsourced(article, quoted, self._runs, self._words)

    def changed(self, text: str, language: str, closest: list[str], grade: int) -> list[Flag]:
        """At most one of each kind, except for numbers. The text seems to be in `language`."""
        if language == ENGLISH != self._language:  # it may be one that the vectors do not know
            language = language_of(text, self._language)
        matches = list(map(self._side, closest if grade else closest[:1]))
        sentence = Side.of(text, self._read)
        if not (grade or len(sentence.senses) <= _SHORT):
            return []
        sentence = sentence.beside(matches)
        if not (grade or is_restated(sentence, matches[0])):
            return []
        ours = numbers.numbers_in(sentence, language)
        is_a_line = sum(word.text.isalpha() for word in sentence.words) <= _IN_A_DATELINE
        if is_a_line and any(own.is_date for own in ours) and not text.endswith("."):
            return []
        is_across = language != self._spoken[matches[0].text]
        found = self._changed_numbers(ours, sentence, matches, grade, is_across)
        if {language, self._language, self._spoken[matches[0].text]} == {ENGLISH}:
            found += islice(strengths(sentence, matches), 1)
            conflicting = conflicts(sentence, matches)
        else:
            read = list(foreign.conflicts(text, [match.text for match in matches]))
            # The rules for numbers go by the words around them, which two languages do not share.
            if is_across and (counted := [flag for flag in read if flag.kind == "number"]):
                found = counted + [
                    own for own in found if not any(_overlap(own, x) for x in counted)
                ]
            conflicting = (flag for flag in read if flag.kind != "number")
        for flag in conflicting:
            if not any(flag.kind == other.kind or _overlap(flag, other) for other in found):
                found.append(flag)
        return found

    def _changed_numbers(
        self,
        ours: list[numbers.Number],
        sentence: Side,
        matches: list[Side],
        grade: int,
        is_across: bool,
    ) -> list[Flag]:
        theirs = [own for match in matches for own in self._numbers_in(match)]
        least = numbers.ELSEWHERE
        if restated := is_restated(sentence, matches[0]):
            least = numbers.IN_A_RESTATEMENT
        elif any(is_one_claim(sentence, match) for match in matches):
            least = numbers.IN_ONE_CLAIM
        is_close = restated or grade >= 2
        found = (
            list(numbers.changed_numbers(ours, theirs, self._numbers, least, is_close))
            if ours
            else []
        )
        if (
            restated
            and not (found or is_across)
            and [n.values for n in ours] == [n.values for n in theirs]
        ):
            return list(islice(numbers.changed_units(sentence, matches[0]), 1))
        return found

    @cached_property
    def _numbers(self) -> list[numbers.Number]:
        sides = map(self._side, self._sentences)
        return [number for side in sides for number in self._numbers_in(side)]

    def _numbers_in(self, source: Side) -> list[numbers.Number]:
        return numbers.numbers_in(source, self._spoken[source.text])


def _overlap(one: Flag, other: Flag) -> bool:
    """Whether two flags are about the same words."""
    return any(set(words_of(x)) & set(words_of(y)) for x, y in zip(one[1:], other[1:], strict=True))
