"""Grading an article's sentences against its sources."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from ...alignment.quotations import in_marks
from ...basics.arrays import Floats
from ...basics.errors import InputError
from ...basics.paths import PathLike
from ...measures.limits import Limit
from ...measures.meaning.encoders import Entailment
from ...resources.encoders.inference import InferenceModel
from ...resources.encoders.names import Encoder, encoder_name
from ...resources.meanings import meanings
from ...text.batch import Batch
from ...text.marking import words_at
from ...text.prose import Span, sentence_spans
from ...text.tokenizers import word_spans
from ...text.units import Reading
from ...text.word_lists import ENGLISH_STOP_WORDS
from .flags import Checker, Flag
from .grading import grades as calibration
from .grading.evidence import Analysed
from .grading.grades import Grades
from .grading.support import SUPPORTING, TELLING, Support
from .sentences import Attribution, Sentence, SourceSentence, with_shares

_SENTENCE_PAIRS = Limit(50_000**2, "Give the article in parts, or fewer sources at a time.")
_LONG_SENTENCE = Limit(10**9, "Break that sentence with full stops or blank lines.")
_LONGEST_REMEMBERED = 100_000  # characters
_VERDICTS = "supported", "contradicted", "neither"


class _Source(NamedTuple):
    spans: list[Span]
    analysed: Analysed | None  # None without a sentence


@dataclass(frozen=True)
class Attributor:
    """The settings of an attribution from sources. Each process remembers its last few sources."""

    grades: Grades
    language: str
    nli: str | None

    @classmethod
    def of(
        cls,
        grades: Grades | PathLike | None,
        encoder: Encoder,
        language: str,
        nli: Encoder,
    ) -> "Attributor":
        try:
            Reading("stem", drop_stopwords=True, language=language).check_language()
        except InputError:
            raise InputError(
                f"There are no stems and stop words for the language {language!r}. Give a code "
                "such as 'de', or leave the language out. Words in any script are then compared "
                "almost as they are written."
            ) from None
        name = Entailment.model if nli is True else encoder_name(nli)
        return cls(calibration.chosen(grades, encoder), language, name)

    def attribute(self, text: str, sources: list[str]) -> Attribution:
        spans = sentence_spans(text, self.language)
        article, settings = [text[a:b] for a, b in spans], (self.language, self.grades.multilingual)
        read = [_read(source, *settings) for source in sources]
        each = [
            [SourceSentence(number, a, b, source[a:b]) for a, b in own.spans]
            for number, (source, own) in enumerate(zip(sources, read, strict=True))
        ]
        together = [match for matches in each for match in matches]
        longest = max((len(match.text) for match in together), default=0)
        _SENTENCE_PAIRS.check("attribute", "sentences", len(article), len(together))
        _LONG_SENTENCE.check(
            "attribute", "a sentence and a character of one source sentence", len(article), longest
        )
        if not (article and together):
            novel = [Sentence(a, b, text[a:b], 0.0, 0, unsupported=[(a, b)]) for a, b in spans]
            return with_shares(novel, [{} for _ in sources])
        analysed, pools = Analysed.of(article, *settings), [own.analysed for own in read]
        runs = [self._graded(analysed, *both) for both in zip(pools, each, strict=True)]
        if len(filled := list(filter(None, pools))) > 1:
            runs.append(self._graded(analysed, Analysed.joined(filled), together))
        checker = _checker(tuple(match.text for match in together), self.language)
        sentences = list(_sentences(text, spans, list(filter(None, runs)), checker))
        alone = [
            {n: own.closest for n, own in enumerate(run) if own.grade} for run in runs[: len(each)]
        ]
        return with_shares(_judged(sentences, self.nli) if self.nli else sentences, alone)

    def _graded(
        self, article: Analysed, pool: Analysed | None, matches: list[SourceSentence]
    ) -> list["_Graded"]:
        if pool is None:
            return []
        evidence = calibration.evidence_for(self.grades, article, pool)
        scores, levels = (part.tolist() for part in calibration.graded(self.grades, evidence))
        rows = zip(
            scores, levels, evidence.support, article.vectors.languages.tolist(), strict=True
        )
        return [
            _Graded(score, grade, [matches[place] for place in own.closest], own, language)
            for score, grade, own, language in rows
        ]


class _Graded(NamedTuple):
    score: float
    grade: int
    closest: list[SourceSentence]
    support: Support
    language: str


def _read(source: str, language: str, multilingual: bool) -> _Source:
    read = _remembered if len(source) < _LONGEST_REMEMBERED else _remembered.__wrapped__
    return read(source, language, multilingual)


@lru_cache(32)
def _remembered(source: str, language: str, multilingual: bool) -> _Source:
    spans = sentence_spans(source, language)
    sentences = [source[a:b] for a, b in spans]
    return _Source(spans, Analysed.of(sentences, language, multilingual) if spans else None)


@lru_cache(1)
def _checker(sentences: tuple[str, ...], language: str) -> Checker:
    return Checker(list(sentences), language)


def _sentences(
    text: str, spans: list[Span], runs: list[list[_Graded]], checker: Checker
) -> Iterator[Sentence]:
    """A sentence takes its best grade. The last run has all the sources together."""
    quoted = list(in_marks(text, unclosed=True))
    unsourced = list(checker.unsourced(text, quoted))
    starts, stops = [start for start, _ in quoted], [stop for _, stop in quoted]
    for (start, stop), *gradings in zip(spans, *runs, strict=True):
        score, grade = max(own[:2] for own in gradings)
        (_, _, closest, support, language), sentence = gradings[-1], text[start:stop]
        matches = closest if grade else []
        within = quoted[bisect_right(stops, start) : bisect_left(starts, stop)]
        flags = list(checker.reused([text[max(a, start) : min(b, stop)] for a, b in within]))
        flags += (flag for at, flag in unsourced if start <= at < stop)
        flags += checker.changed(sentence, language, [match.text for match in closest], grade)
        if grade and support.across is not None:
            flags.insert(0, Flag("translation", sentence, closest[0].text))
        lacking = _unsupported(sentence, support.by_word, language != "en")
        parts = [(start + a, start + b) for a, b in lacking]
        yield Sentence(start, stop, sentence, score, grade, [*matches], flags, closest, parts)


def _unsupported(sentence: str, by_word: Floats, is_foreign: bool) -> Iterator[Span]:
    """Runs of content words with no close word in the source, with the small words between them."""
    found = meanings(Batch([sentence], False)) if is_foreign else None
    spans = found.spans(sentence) if found else word_spans(sentence)
    if len(spans) != len(by_word):  # a few ligatures stand for several words
        return
    words = zip(spans, words_at(sentence, spans), by_word.tolist(), strict=True)
    if found:
        content = list(compress(words, found.vectors.weights[found.words.ids] > TELLING))
    else:
        content = [own for own in words if own[1] not in ENGLISH_STOP_WORDS]

    def lacks(word: str, best: float) -> bool:
        # The vowel marks of other scripts are no letters to `isalpha`.
        is_plain = not any(map(str.isnumeric, word)) if found else word.replace("'", "").isalpha()
        return best < (SUPPORTING if is_plain else 0.99)

    for is_lacking, run in groupby(content, lambda own: lacks(*own[1:])):
        if is_lacking:
            lacking = [span for span, _, _ in run]
            yield lacking[0][0], lacking[-1][1]


def _judged(sentences: list[Sentence], model: str) -> list[Sentence]:
    def premise(sentence: Sentence) -> str:
        return " ".join(m.text for m in sorted(sentence.closest, key=lambda m: (m.source, m.start)))

    inferences = InferenceModel(model, None).infer([(own.text, premise(own)) for own in sentences])
    return [
        replace(sentence, verdict=_VERDICTS[int(np.argmax([yes, no, 1 - yes - no]))])
        for sentence, (yes, no, _) in zip(sentences, inferences, strict=True)
    ]
