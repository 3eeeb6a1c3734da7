"""How often the small grammatical words are used: a habit that a topic hardly changes."""

from collections import Counter

import numpy as np

from ...basics.arrays import Floats, Indices
from ...basics.errors import InputError
from ...text import languages, units
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.sequences import Sequences
from ...text.tokenizers import spelling
from ...text.word_lists import MOSTELLER_WALLACE
from ..builtin import BuiltInMeasure, check_language_code, from_correlation, same_words
from ..counting import overlap
from ..registry import built_in


@built_in("function-words", dimension="style", symmetric=True)
class FunctionWords(BuiltInMeasure):
    """How alike the frequencies of function words are.

    Formula: (1 + r) / 2, where r is Pearson's correlation between the counts of Mosteller and
    Wallace's seventy words; 0 if a text has none. Another `language` uses its stop words, and
    `words` gives a list of your own. `raw` gives r, or NaN; `statistic` gives each word's share of
    a text.
    Cost: |a| + |b|.
    Source: Dinu and Popescu (2009); Mosteller and Wallace (1964).

    >>> FunctionWords().similarity("the owl in the barn", "the key in the lock")
    1.0
    """

    language: str = "en"
    words: tuple[str, ...] | None = None

    _counted = frozenset(MOSTELLER_WALLACE)

    def __post_init__(self) -> None:
        check_language_code(self.language)
        if self.words is None:
            if self.language != "en":
                self._set(_counted=languages.stop_words(self.language))
            return
        listed = isinstance(self.words, tuple | list | set | frozenset)
        if not listed or not all(isinstance(word, str) for word in self.words):
            raise TypeError(f'words must be a list such as ("of", "in", "to"), not {self.words!r}.')
        counted = frozenset(spelling(word, True) for word in self.words)
        if len(counted) < 2:
            raise InputError("A correlation needs two words or more. List more in words=.")
        self._set(words=tuple(sorted(counted)), _counted=counted)

    def statistic(self, text: TextLike) -> dict[str, float]:
        """Each function word's share of the text's words."""
        (words,) = units.words(Batch.of(text)).lists()
        counts = Counter(words)
        return {word: counts[word] / max(1, len(words)) for word in sorted(self._counted)}

    def raw(self, a: TextLike, b: TextLike) -> float:
        return self._correlations(Pairs.of(a, b)).item()

    def _compare(self, pairs: Pairs) -> Floats:
        return from_correlation(self._correlations(pairs))

    def _equal(self, pairs: Pairs) -> Indices:
        return same_words(pairs)

    def _correlations(self, pairs: Pairs) -> Floats:
        words = pairs.batch.analysis(self._function_words)
        counts, size = overlap(pairs, words, 1), len(self._counted)
        a, b = pairs.take(words.lengths)
        spread_a, spread_b = size * counts.squares_a - a * a, size * counts.squares_b - b * b
        spread = np.sqrt(np.multiply(spread_a, spread_b, dtype=float))
        r = np.full(len(pairs), np.nan)
        np.divide(size * counts.product - a * b, spread, out=r, where=spread > 0)
        return r.clip(-1, 1)

    def _function_words(self, batch: Batch) -> Sequences:
        words = units.words(batch)
        others = np.array([word not in self._counted for word in words.vocabulary], bool)
        return words.without(others)
