"""Metrics from machine translation: a is the candidate and b the reference."""

import string
from collections.abc import Iterator

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ...basics.validation import check_choice, check_flag, real_number, whole_number
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.sequences import Sequences
from ...text.units import Reading
from ..builtin import BuiltInMeasure, ratio
from ..counting import matches
from ..pooling import Pooling, Segments
from ..registry import built_in
from ..traits import Cost, Traits
from .peers import PeerMetric

# BLEU multiplies its counts, and more orders than this could overflow a float.
_DEEPEST = 16


@built_in("bleu")
class Bleu(PeerMetric):
    """Sentence BLEU: n-gram precision, with a penalty for a short candidate.

    Formula: min(1, exp(1 - |b| / |a|)) times the geometric mean of the precisions of the orders up
    to `n` that a has. The k-th order that has no match is counted as having 1 / 2^k matches. With
    no shared word, the score is 0. As in sacreBLEU, case counts and punctuation marks are tokens.
    In a script without spaces, each character is a token. The tokenizers "13a", "zh", "intl",
    "char" and "none" give sacreBLEU's `sentence_bleu` divided by 100 on any text. `tokenizer=None`
    compares case-folded words. `textsim.corpus_score` gives corpus BLEU.
    Cost: n (|a| + |b|).
    Source: Papineni, Roukos, Ward and Zhu (2002); the smoothing is from Chen and Cherry (2014).

    >>> round(Bleu(n=2).similarity("the tide turns early", "the tide turns late"), 3)  # √(3/4 2/3)
    0.707
    """

    tokenizer: str | None = "auto"
    n: int = 4

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(n=whole_number("n", self.n, 1, _DEEPEST))

    def __textsim_traits__(self) -> Traits:
        pooling = Pooling(self._counts, _corpus_bleu)
        return super().__textsim_traits__()._replace(depth=self.n, pooling=pooling)

    def _compare(self, pairs: Pairs) -> Floats:
        tokens = self._units(pairs)
        common = matches(pairs, tokens, self.n)
        return kernels.formulas.bleu(common, tokens.offsets, pairs.left, pairs.right)

    def _counts(self, segments: Segments) -> Array:
        """The matches and the n-grams of each order, and the length of the closest reference."""
        (pairs, bounds), tokens = segments, self._units(segments.pairs)
        common = np.empty((self.n, len(bounds) - 1), np.int64)
        kernels.ngrams.matches_with_any(*tokens.arrays[:2], pairs.left, pairs.right, bounds, common)
        a, b = pairs.take(tokens.lengths)
        closest = segments.best(-2 * abs(b - a) - (b > a))  # of two as close, the shorter
        return np.vstack([common, _ngram_counts(a[closest], self.n), b[closest]])


def _corpus_bleu(totals: Floats) -> Floats:
    """Unlike a sentence, a corpus that is too short for some order scores 0."""
    (common, offered), reference = np.split(totals[:-1], 2), totals[-1]
    smoothed = np.where(common > 0, common, 0.5 ** np.cumsum(common == 0, axis=0))
    mean = np.log(smoothed / np.maximum(offered, 1)).mean(axis=0)
    brevity = np.minimum(0, 1 - reference / np.maximum(offered[0], 1))
    return np.where((common[0] > 0) & (offered[-1] > 0), np.exp(brevity + mean), 0.0)


def _ngram_counts(lengths: Indices, depth: int) -> Array:
    return np.asarray(lengths - np.arange(depth)[:, None]).clip(0)


@built_in("chrf")
class ChrF(BuiltInMeasure):
    """The F-score of character n-grams, without spaces.

    Formula: (1 + β²) P R / (β² P + R), where P and R are the mean precision and recall over the
    orders up to `n` that both texts have. `word_order=2` adds words and their pairs (chrF++).
    `tokenizer="13a"` gives sacreBLEU's `sentence_chrf` divided by 100, even where that differs from
    textsim's usual rules: on text that is not in NFC, and on blank text.
    Cost: n (|a| + |b|).
    Source: Popović (2015, 2017).

    >>> ChrF(n=2).similarity("ab cd", "abce") == (3 / 4 + 2 / 3) / 2
    True
    """

    n: int = 6
    word_order: int = 0
    beta: float = 2.0
    lowercase: bool = False
    tokenizer: str | None = None

    def __post_init__(self) -> None:
        check_flag("lowercase", self.lowercase)
        if self.tokenizer is not None:
            check_choice("tokenizer", self.tokenizer, ["13a"])
        self._set(
            n=whole_number("n", self.n, 1, _DEEPEST),
            word_order=whole_number("word_order", self.word_order, 0, _DEEPEST),
            beta=real_number("beta", self.beta, 0, 1000),
            reflexive=self.tokenizer is None,
        )

    def __textsim_traits__(self) -> Traits:
        return Traits(Cost(linear=3), depth=self.n, pooling=Pooling(self._counts, self._f_scores))

    def _compare(self, pairs: Pairs) -> Floats:
        sums = np.zeros((3, len(pairs)))
        for tokens, depth in self._readings(pairs.batch):
            kernels.formulas.add_precision_and_recall(
                matches(pairs, tokens, depth), tokens.offsets, pairs.left, pairs.right, sums
            )
        precision, recall, orders = sums
        weight = self.beta**2
        scores = ratio((1 + weight) * precision * recall, (weight * precision + recall) * orders)
        return np.minimum(scores, 1.0)

    def _readings(self, batch: Batch) -> Iterator[tuple[Sequences, int]]:
        for read, depth in ((_characters, self.n), (_words, self.word_order)):
            if depth:
                yield batch.analysis(read, self.lowercase, self.tokenizer), depth

    def _counts(self, segments: Segments) -> Array:
        """For each order, the matches and both texts' n-grams, with the best reference."""
        pairs, by_reading = segments.pairs, []
        for tokens, depth in self._readings(pairs.batch):
            a, b = (_ngram_counts(lengths, depth) for lengths in pairs.take(tokens.lengths))
            by_reading.append([matches(pairs, tokens, depth), a * (b > 0), b])
        counts = np.concatenate(by_reading, axis=1).reshape(-1, len(pairs))
        return counts[:, segments.best(self._f_scores(counts))]

    def _f_scores(self, counts: Array) -> Floats:
        common, a, b = np.split(counts, 3)
        orders, weight = np.maximum(((a > 0) & (b > 0)).sum(axis=0), 1), self.beta**2
        precision, recall = ((common / np.maximum(n, 1)).sum(axis=0) / orders for n in (a, b))
        return ratio((1 + weight) * precision * recall, weight * precision + recall)


@built_in("chrf++")
class ChrFPlusPlus(ChrF):
    """chrf with words and pairs of words, as well as characters.

    Formula: as chrf, with `word_order=2`.
    Cost: n (|a| + |b|).
    Source: Popović (2017).

    >>> round(ChrFPlusPlus(n=1).similarity("ab cd", "cd ab"), 3)  # no pair of words is shared
    0.667
    """

    word_order: int = 2


def _strings(batch: Batch, lowercase: bool, tokenizer: str | None) -> list[str]:
    if tokenizer is None:
        return units.characters(batch, Reading("char", lowercase))
    return [text.lower() for text in batch.texts] if lowercase else batch.texts


def _characters(batch: Batch, lowercase: bool, tokenizer: str | None) -> Sequences:
    return Sequences.from_characters(_strings(batch, lowercase, tokenizer)).without_spaces()


def _words(batch: Batch, lowercase: bool, tokenizer: str | None) -> Sequences:
    split = [text.split() for text in _strings(batch, lowercase, tokenizer)]
    return Sequences.from_lists(split).replaced(_parted_from_punctuation)


def _parted_from_punctuation(word: str) -> list[str]:
    """chrF++ takes one mark off a word: the last character, or failing that the first."""
    if len(word) > 1 and word[-1] in string.punctuation:
        return [word[:-1], word[-1]]
    if len(word) > 1 and word[0] in string.punctuation:
        return [word[0], word[1:]]
    return [word]
