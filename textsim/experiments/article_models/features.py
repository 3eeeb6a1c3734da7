"""The paper's features of a sentence: seven of its length, quotes and place, and its n-grams."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...basics.arrays import Floats, Indices, State
from ...basics.errors import InputError
from ...text import units
from ...text.batch import Batch
from ...text.marking import ngrams
from ...text.profiles import idf
from ...text.sequences import Sequences, offsets_of
from ...text.units import Reading
from .base import Articles, Recipe

# A single mark counts only where it cannot be an apostrophe.
_QUOTE = re.compile(r"""["“”„«»‘]|(?<!\w)'(?=\w)|[.,!?]['’]""")


def words(articles: Articles, drop_stopwords: bool) -> Sequences:
    return units.units(Batch(articles.flat, False), Reading(drop_stopwords=drop_stopwords))


def places(articles: Articles) -> Indices:
    """Of each sentence in its article, from 0."""
    starts = offsets_of(articles.sizes)[:-1]
    return np.arange(len(articles.flat)) - starts.repeat(articles.sizes)


def seven(articles: Articles) -> Floats:
    """Length, quote, place, relative place, first, last, and a column for each quartile."""
    place, size = places(articles), articles.sizes.repeat(articles.sizes)
    return np.column_stack(
        [
            articles.analysis(words, False).lengths,
            [bool(_QUOTE.search(sentence)) for sentence in articles.flat],
            place,
            place / np.maximum(1, size - 1),
            place == 0,
            place == size - 1,
            np.eye(4)[4 * place // size],
        ]
    )


@dataclass(frozen=True, kw_only=True)
class WithNGrams(Recipe):
    n: int = 1  # the longest n-gram
    tfidf: bool = False
    drop_stopwords: bool = False
    min_df: int = 2  # sentences
    max_df: float = 1.0  # their share
    most: int = 2000  # of the n-grams within those limits, the commonest

    def _columns(self, train: Articles) -> State:
        """The n-grams to count, and how to scale each column."""
        grams, frequencies = train.analysis(_commonest, self.n, self.drop_stopwords)
        within = (frequencies >= self.min_df) & (frequencies <= self.max_df * len(train.flat))
        kept = np.flatnonzero(within)[: self.most]
        return {
            "ngrams": [grams[number] for number in kept.tolist()],
            "idf": idf(frequencies[kept], len(train.flat)),
            "spreads": train.analysis(seven).std(axis=0).clip(0.1),
        }

    def _table(self, columns: State, articles: Articles) -> Any:
        """A sparse row for each sentence: the seven features, and then the n-grams."""
        from scipy import sparse

        grams = articles.analysis(_ngrams, self.n, self.drop_stopwords)
        dense = sparse.csr_array(articles.analysis(seven) / columns["spreads"])
        return sparse.hstack([dense, counted(grams, columns, self.tfidf)], format="csr")


def with_ngrams(sentences: list[list[str]], depth: int) -> Sequences:
    orders = range(1, 1 + min(depth, max(map(len, sentences), default=0)))
    return Sequences.from_lists(
        [[" ".join(gram) for n in orders for gram in ngrams(tokens, n)] for tokens in sentences]
    )


def commonest(grams: Sequences) -> tuple[list[str], Indices]:
    """The units in order of how many sentences have them, with those numbers."""
    counts = Counter(unit for row in grams.lists() for unit in dict.fromkeys(row)).most_common()
    return [unit for unit, _ in counts], np.array([count for _, count in counts], np.int64)


def counted(grams: Sequences, columns: State, tfidf: bool) -> Any:
    """A sparse row for each sentence, and a column for each of the "ngrams"."""
    from scipy import sparse

    numbers = {gram: number for number, gram in enumerate(columns["ngrams"])}
    weights, count = columns["idf"], len(columns["ngrams"])
    if weights.shape != (count,) or len(numbers) != count or (weights < 1).any():
        raise InputError("The n-grams and their idf do not fit together.")
    ids = np.array([numbers.get(gram, -1) for gram in grams.vocabulary], np.int32)[grams.ids]
    rows, known = np.arange(len(grams.lengths), dtype=np.int32).repeat(grams.lengths), ids >= 0
    cells = np.ones(known.sum()), (rows[known], ids[known])
    counts = sparse.csr_array(cells, shape=(len(grams.lengths), len(numbers)))
    if tfidf:
        counts.data *= weights[counts.indices]
        counts.data /= np.sqrt(counts.power(2).sum(axis=1)).repeat(np.diff(counts.indptr))
    return counts


def _ngrams(articles: Articles, depth: int, drop_stopwords: bool) -> Sequences:
    return with_ngrams(articles.analysis(words, drop_stopwords).lists(), depth)


def _commonest(articles: Articles, depth: int, drop_stopwords: bool) -> tuple[list[str], Indices]:
    return commonest(articles.analysis(_ngrams, depth, drop_stopwords))
