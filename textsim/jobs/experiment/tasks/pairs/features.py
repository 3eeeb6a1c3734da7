"""Scores for a fold, with the corpus that its system asks for."""

from functools import cache

import numpy as np

from .....basics.arrays import Floats
from .....basics.errors import InputError
from .....combine.features import corpus_of
from .....combine.score_cache import ScoreCache, TextColumns
from .....evaluation.splits import Fold
from .....measures.base import Measure
from .....resources.collection import documents
from .data import Pool


class Features:
    def __init__(self, background: list[str], scores: ScoreCache, timed: bool) -> None:
        self._background, self._scores, self._timed = background, scores, timed
        self._collection = cache(lambda path: TextColumns(list(documents(path))))

    def of(
        self, measures: list[Measure], pool: Pool, fold: Fold, corpus: str
    ) -> tuple[Floats, Floats]:
        """The scores, and the seconds that they took when they were made.

        Each has a row for each pair of the pool, with NaN in the parts outside the fold.
        """
        touched = np.unique(pool.owners[np.append(*fold)]).tolist()
        needed = any(measure.needs_corpus for measure in measures)
        corpora = self._corpora(pool, fold, touched, corpus) if needed else {}
        scores, seconds = np.full((2, len(pool.a), len(measures)), np.nan)
        for column, measure in enumerate(measures):
            for part in touched:
                cells, (pairs, starts) = (pool.owners == part, column), pool.pairs[part]
                each, seconds[cells] = self._scores.column(
                    measure, pairs, corpora.get(part), self._timed
                )
                scores[cells] = np.maximum.reduceat(each, starts)
        return scores, seconds

    def _corpora(
        self, pool: Pool, fold: Fold, parts: list[int], kind: str
    ) -> dict[int, TextColumns]:
        if kind == "scored":
            return {n: TextColumns(corpus_of(pool.parts[n].a, pool.parts[n].b)) for n in parts}
        if kind == "training":
            shared = TextColumns(corpus_of(*pool.texts(fold.train)) + self._background)
        elif kind != "background":
            shared = self._collection(kind)
        elif self._background:
            shared = TextColumns(self._background)
        else:
            raise InputError('This data set has no background texts. Use corpus = "training".')
        return dict.fromkeys(parts, shared)
