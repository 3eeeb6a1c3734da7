"""An article's sentences, each with its grade and its evidence."""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from ...basics.tabular import TableData, Tabular
from ...files.news.labels import TOP
from ...text import units
from ...text.batch import Batch
from .flags import Flag


@dataclass(frozen=True)
class SourceSentence:
    """A sentence of a source that a sentence of the article draws on.

    Attributes:
        source: The index of the source in the list `sources`.
        start: The offset of the sentence's first character in that source.
        end: The offset just after its last character.
        text: The sentence, which is `sources[source][start:end]`.
    """

    source: int
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Sentence(Tabular):
    """A sentence of the article, and how far it is derived from the sources.

    Attributes:
        start: The offset of its first character in the article.
        end: The offset just after its last character.
        text: The sentence, which is `article[start:end]`.
        score: How far it is derived, from 0 to 1.
        grade: 0 novel, 1 partly derived, 2 mostly derived or 3 copied.
        matches: The source sentences behind it, closest first. There are none at grade 0.
        flags: What a reader should check in it.
        closest: The source sentences that best support it, the best first, at every grade.
        unsupported: The start and the end, in the article, of each part that nothing in or beside
            those sentences supports.
        verdict: The judgement of the `nli` model, given those sentences: "supported",
            "contradicted" or "neither". It is None without `nli`.
    """

    start: int
    end: int
    text: str
    score: float
    grade: int
    matches: list[SourceSentence] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    closest: list[SourceSentence] = field(default_factory=list)
    unsupported: list[tuple[int, int]] = field(default_factory=list)
    verdict: str | None = None

    def _rows(self) -> TableData:
        return _table([self])


class Attribution(Tabular, list[Sentence]):
    """A list with a `Sentence` for each sentence of an article.

    A share is the part of the article's words, from 0 to 1, that are in sentences of grade 1 or
    more.

    Attributes:
        share: The share that comes from all the sources together.
        shares: The share that comes from each source, as if it were the only one. The list is empty
            if a model was used instead of sources.
        by_source: For each source, the sentences that it would support as the only one. Each is
            the sentence's index with its matches in that source.
    """

    share: float
    shares: list[float]
    by_source: list[dict[int, list[SourceSentence]]]

    def __str__(self) -> str:
        return self._as_text()

    def _rows(self) -> TableData:
        return _table(self)


def _table(sentences: list[Sentence]) -> TableData:
    return [column.name for column in fields(Sentence)], [[*vars(s).values()] for s in sentences]


def shares_by_grade(sentences: list[Sentence]) -> list[float]:
    """The share of the words at each grade."""
    weights = _word_shares([sentence.text for sentence in sentences]) if sentences else [0]
    return list(np.bincount([sentence.grade for sentence in sentences] or [0], weights, TOP + 1))


def rounded_percentages(by_grade: list[float]) -> list[int]:
    """They add up to the whole, and those above grade 0 add up to the rounded derived share.

    >>> rounded_percentages([0.384, 0.203, 0.211, 0.202])
    [38, 21, 21, 20]
    """
    whole, rests = np.divmod(100 * np.array(by_grade[1:]) + 1e-9, 1)
    # Those that rounding down costs most are rounded up.
    derived = round(100 * round(float(sum(by_grade[1:])), 12))  # as `Attribution.share` prints
    whole[np.argsort(-rests, kind="stable")[: derived - int(whole.sum())]] += 1
    return [round(100 * sum(by_grade) - whole.sum()), *map(int, whole)]


def with_shares(
    sentences: list[Sentence], by_source: list[dict[int, list[SourceSentence]]]
) -> Attribution:
    weights, attribution = _word_shares([s.text for s in sentences]), Attribution(sentences)
    derived = [number for number, sentence in enumerate(sentences) if sentence.grade]
    attribution.share, *attribution.shares = (
        round(float(weights[list(numbers)].sum()), 12) for numbers in (derived, *by_source)
    )
    attribution.by_source = by_source
    return attribution


def word_counts(sentences: list[str]) -> Any:
    return units.words(Batch(sentences, False)).lengths if sentences else np.zeros(0)


def _word_shares(sentences: list[str]) -> Any:
    counts = word_counts(sentences)
    return counts / max(1, counts.sum())
