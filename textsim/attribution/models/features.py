"""The paper's features of a sentence: seven of its length, quotes and place, and its n-grams."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Floats, Indices
from ...text import units
from ...text.batch import Batch
from ...text.profiles import idf
from ...text.sequences import Sequences, offsets_of
from ...text.units import Reading
from .base import Articles, Recipe, Saved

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

    def _columns(self, train: Articles) -> Saved:
        """The n-grams to count, and how to scale each column."""
        grams, frequencies = train.analysis(_commonest, self.n, self.drop_stopwords)
        within = (frequencies >= self.min_df) & (frequencies <= self.max_df * len(train.flat))
        kept = np.flatnonzero(within)[: self.most]
        return {
            "ngrams": [grams[number] for number in kept.tolist()],
            "idf": idf(frequencies[kept], len(train.flat)),
            "spreads": train.analysis(seven).std(axis=0).clip(0.1),
        }

    def _table(self, columns: Saved, articles: Articles) -> Any:
        """A sparse row for each sentence: the seven features, and then the n-grams."""
        from scipy import sparse

        found = articles.analysis(_ngrams, self.n, self.drop_stopwords)
        numbers = {gram: number for number, gram in enumerate(columns["ngrams"])}
        places = np.array([numbers.get(gram, -1) for gram in found.vocabulary], int)[found.ids]
        rows, known = np.arange(len(articles.flat)).repeat(found.lengths), places >= 0
        cells = np.ones(known.sum()), (rows[known].astype("i4"), places[known].astype("i4"))
        counts = sparse.csr_array(cells, shape=(len(articles.flat), len(numbers)))
        if self.tfidf:
            counts.data *= columns["idf"][counts.indices]
            counts.data /= np.sqrt(counts.power(2).sum(axis=1)).repeat(np.diff(counts.indptr))
        dense = sparse.csr_array(articles.analysis(seven) / columns["spreads"])
        return sparse.hstack([dense, counts], format="csr")


def _ngrams(articles: Articles, depth: int, drop_stopwords: bool) -> Sequences:
    return Sequences.from_lists(
        [
            [" ".join(own[at : at + n]) for n in range(1, depth + 1) for at in range(len(own) - n + 1)]
            for own in articles.analysis(words, drop_stopwords).lists()
        ]
    )


def _commonest(articles: Articles, depth: int, drop_stopwords: bool) -> tuple[list[str], Indices]:
    lists = articles.analysis(_ngrams, depth, drop_stopwords).lists()
    counted = Counter(gram for own in lists for gram in dict.fromkeys(own)).most_common()
    return [gram for gram, _ in counted], np.array([count for _, count in counted], np.int64)
