"""Which of many sources an article may draw on."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Floats
from ..measures.counting import counted
from ..text import units
from ..text.batch import Batch
from ..text.profiles import Profiles, idf

MANY = 20  # sources, from which their median tells what an unrelated one scores

# A logistic regression on half of InSciOut's releases, over the logarithms of three cosines and of
# their medians among the sources. Nine in ten articles stay below the least if their own is absent.
_OF_COSINES, _OF_MEDIANS = np.array([3.16, 1.95, 1.94]), np.array([0.41, -1.2, -4.78])
_FLOOR, _LEAST, _AS_GOOD, _MOST = 0.003, 13.15, 1.5, 3
# Among fewer sources than InSciOut's, the best unrelated one scores less, by their logarithm.
_FITTED_ON, _BY_COUNT = 244, 1.3
_CELLS_AT_A_TIME = 2_000_000


def likely_sources(articles: list[str], sources: list[str]) -> Iterator[list[int]]:
    """For each article, the best first. Of few sources, it gives all."""
    if len(sources) < MANY:
        yield from (list(range(len(sources))) for _ in articles)
        return
    least = _LEAST - _BY_COUNT * max(0, np.log(_FITTED_ON / len(sources)))
    for scores in source_scores(articles, sources):
        best = np.argsort(-scores, kind="stable")[:_MOST]
        yield best[scores[best] >= max(least, scores[best[0]] - _AS_GOOD)].tolist()


def source_scores(articles: list[str], sources: list[str]) -> Iterator[Floats]:
    """For each article, a score for each source."""
    words = units.words(Batch(articles + sources, False))
    singles, pairs, count = counted(words, 1), counted(words, 2), len(articles) + len(sources)

    def rarity(profiles: Profiles) -> Floats:
        return idf(np.bincount(profiles.grams), count)[profiles.grams]

    # tf-idf; and which words and pairs of words occur at all, where the commonest weigh nothing.
    weights = singles.weights * rarity(singles), rarity(singles) - 1, rarity(pairs) - 1
    vectors = list(map(_matrix, (singles, singles, pairs), weights))
    columns = [own[len(articles) :].T.tocsr() for own in vectors]
    height = max(1, _CELLS_AT_A_TIME // len(sources))
    for start in range(0, len(articles), height):
        rows = slice(start, min(start + height, len(articles)))
        cosines = np.stack(
            [(x[rows] @ y).toarray() for x, y in zip(vectors, columns, strict=True)], 2
        )
        usual = np.log(np.median(cosines, axis=1, keepdims=True) + _FLOOR) @ _OF_MEDIANS
        yield from np.log(cosines + _FLOOR) @ _OF_COSINES + usual


def _matrix(profiles: Profiles, weights: Floats) -> Any:
    from scipy.sparse import csr_array

    keys, grams, values, bounds = profiles.weighing(weights + 1e-9).to_unit_length()
    return csr_array((values, grams, bounds), (len(bounds) - 1, len(keys)))
