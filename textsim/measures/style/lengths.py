"""How long the texts, their sentences and their words are."""

from dataclasses import dataclass

import numpy as np

from ...basics.arrays import Floats, Indices
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.sentences import sentences
from ..builtin import check_language_code, ratio, same_words
from ..registry import built_in
from ..traits import Cost
from .statistic import StatisticMeasure


@built_in("word-count")
class WordCount(StatisticMeasure):
    """How alike the numbers of words are.

    Formula: min / max of the word counts.
    Cost: |a| + |b|.
    Source: Bär, Zesch and Gurevych (2015).

    >>> WordCount().similarity("Owls hunt.", "Bats fly at dusk.")
    0.5
    """

    def _statistics(self, batch: Batch) -> Indices:
        return units.words(batch).lengths


@built_in("word-length")
class WordLength(StatisticMeasure):
    """How alike the mean lengths of the words are.

    Formula: min / max of the two texts' mean numbers of characters per word, counting only the
    characters in words.
    Cost: |a| + |b|.
    Source: Bär, Zesch and Gurevych (2015), after Yule (1939).

    >>> WordLength().statistic("An owl hunts.") == 10 / 3
    True
    """

    def _statistics(self, batch: Batch) -> Floats:
        words = units.words(batch, lowercase=False)  # folding makes two letters of "ß"
        lengths = np.fromiter(map(len, words.vocabulary), np.int64)
        return ratio(words.totals(lengths), words.lengths)

    def _equal(self, pairs: Pairs) -> Indices:
        return same_words(pairs)


@dataclass(frozen=True, kw_only=True)
class _SentenceStatistic(StatisticMeasure):
    language: str = "en"

    _cost = Cost(linear=10)

    def __post_init__(self) -> None:
        check_language_code(self.language)

    def _sentence_counts(self, batch: Batch) -> Indices:
        return np.diff(sentences(batch, self.language).offsets)


@built_in("sentence-count")
class SentenceCount(_SentenceStatistic):
    """How alike the numbers of sentences are.

    Formula: min / max of the sentence counts.
    Cost: |a| + |b|.
    Source: Bär, Zesch and Gurevych (2015).

    >>> SentenceCount().similarity("Dr. Owl hunts. Bats fly.", "Rain fell.")
    0.5
    """

    def _statistics(self, batch: Batch) -> Indices:
        return self._sentence_counts(batch)


@built_in("sentence-length")
class SentenceLength(_SentenceStatistic):
    """How alike the mean lengths of the sentences are.

    Formula: min / max of the two texts' mean numbers of words per sentence.
    Cost: |a| + |b|.
    Source: Yule (1939).

    >>> SentenceLength().statistic("Owls hunt. Bats fly at dusk.")
    3.0
    """

    def _statistics(self, batch: Batch) -> Floats:
        return ratio(units.words(batch).lengths, self._sentence_counts(batch))
