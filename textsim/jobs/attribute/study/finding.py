"""Which of some sources an article draws on."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ....basics.arrays import Array, Floats
from ....files.news.labels import TOP
from ....measures.counting import counted
from ....searching import keys
from ....searching.cells import Cells, highest
from ....text import units
from ....text.batch import Batch
from ....text.profiles import Profiles, idf
from ....text.prose import sentence_spans
from ....text.sequences import offsets_of
from ..sentences import Attribution, word_counts

# A logistic regression on half of InSciOut's releases, over the logarithms of three cosines and of
# their medians among the sources. Nine in ten articles stay below the least if their own is absent.
_OF_COSINES, _OF_MEDIANS = np.array([3.16, 1.95, 1.94]), np.array([0.41, -1.2, -4.78])
_FLOOR, _LEAST, _AS_GOOD, _MOST = 0.003, 13.15, 1.5, 3
_MANY = 20  # sources, from which their median tells what an unrelated one scores
# Among fewer sources than InSciOut's, the best unrelated one scores less, by their logarithm.
_FITTED_ON, _BY_COUNT = 244, 1.3

# These count runs of three words. A stock phrase, such as "The study was published in the journal",
# has too few to show a source. So a short sentence shows one only if the source has just the same.
_TELLING, _TELLING_IF_SAME, _LEAD = 8, 4, 6
# What a source must add, over the root of the article's words. It was chosen on the same releases.
_LEAST_GAIN, _BY_RIVALS, _FEW = 0.8, 0.45, 5
_MOSTLY_DERIVED = 2


class Candidates(NamedTuple):
    """The sources that are worth grading an article against."""

    sources: list[int]  # the closest by the whole text is first
    stands_out: bool  # whether that one is far closer than chance would make it
    telling: dict[int, list[int]]  # by source, the sentences with much of its wording
    among: int


def candidates(articles: list[str], sources: list[str], language: str) -> Iterator[Candidates]:
    """A source may be close to the whole article, or have the wording of a few sentences."""
    least = _LEAST - _BY_COUNT * max(0, np.log(_FITTED_ON / len(sources)))
    for scores, (holders, shared, runs) in zip(
        source_scores(articles, sources), _shared_runs(articles, sources, language), strict=True
    ):
        ranked = highest(scores, _MOST)
        close = ranked[scores[ranked] >= scores[ranked[0]] - _AS_GOOD].tolist()
        order = np.argsort(-scores[holders], kind="stable")
        holders, shared = holders[order], shared[:, order]
        in_closest = shared[:, holders == close[0]].sum(axis=1)
        # Each sentence speaks for the source with most of its runs, if that is no stray run.
        is_best = (shared.argmax(axis=1)[:, None] == np.arange(len(holders))) if len(holders) else 0
        leads = ((shared - in_closest[:, None]) * is_best * (shared > 2)).sum(axis=0)
        is_telling = shared >= runs.clip(_TELLING_IF_SAME, _TELLING)[:, None]
        is_wanted = (leads >= _LEAD) | (is_telling * is_best).any(axis=0)
        found = list(dict.fromkeys([*close, *holders[is_wanted].tolist()]))
        telling = {own: np.nonzero(is_telling[:, holders == own])[0].tolist() for own in found}
        stands_out = len(sources) >= _MANY and scores[close[0]] >= least
        yield Candidates(found, bool(stands_out), telling, len(sources))


def named_sources(found: Candidates, alone: dict[int, Attribution]) -> list[int]:
    """Those that in turn add most to the ones before them. `alone` has each candidate's grades.

    A source adds enough if it has a copied sentence, or if it raises the scores of many words.
    """
    words = word_counts([sentence.text for sentence in alone[found.sources[0]]])
    scores = {n: np.array([sentence.score for sentence in own]) for n, own in alone.items()}
    grades = {n: np.array([sentence.grade for sentence in own]) for n, own in alone.items()}
    named = found.sources[: found.stands_out]
    while True:
        score = np.max([0 * words, *(scores[n] for n in named)], axis=0)
        grade = np.max([0 * words, *(grades[n] for n in named)], axis=0)
        # The more sources there are, the better one of them fits by chance.
        least = _LEAST_GAIN * math.sqrt(max(1, words.sum()))
        least *= 1 if named else (max(_FEW, found.among) / _MANY) ** _BY_RIVALS
        gains = {}
        for n in found.sources:
            gain = (words * (scores[n] - score).clip(0))[grades[n] >= _MOSTLY_DERIVED].sum()
            is_copy = (scores[n] == 1) | (grades[n] == TOP) & (words - 2 >= _TELLING)
            is_new_copy = is_copy & (grade < _MOSTLY_DERIVED)
            if gain >= least or is_new_copy[found.telling[n]].any():
                gains[n] = gain
        if not gains:
            return named
        named.append(max(gains, key=gains.__getitem__))


def source_scores(articles: list[str], sources: list[str]) -> Iterator[Floats]:
    """For each article, a score for each source."""
    words = units.words(Batch(articles + sources, False))
    singles, pairs, count = counted(words, 1), counted(words, 2), len(articles) + len(sources)

    def rarity(profiles: Profiles) -> Floats:
        return idf(np.bincount(profiles.grams), count)[profiles.grams]

    # tf-idf; and which words and pairs of words occur at all, where the commonest weigh nothing.
    weights = singles.weights * rarity(singles), rarity(singles) - 1, rarity(pairs) - 1
    vectors = (
        own.weighing(values + 1e-9).to_unit_length()
        for own, values in zip((singles, singles, pairs), weights, strict=True)
    )
    for cosines in zip(*(keys.products(own, len(articles)) for own in vectors), strict=True):
        usual = _OF_MEDIANS @ np.log(np.median(cosines, axis=1) + _FLOOR)
        yield _OF_COSINES @ np.log(np.add(cosines, _FLOOR)) + usual


def _shared_runs(
    articles: list[str], sources: list[str], language: str
) -> Iterator[tuple[Array, Array, Array]]:
    """For each article: the sources that share a run of three words with it, how many runs each
    sentence shares with each of them, and how many runs each sentence has."""
    split = [[text[a:b] for a, b in sentence_spans(text, language)] or [""] for text in articles]
    sentences = [sentence for own in split for sentence in own]
    runs = counted(units.words(Batch(sentences + sources, False)), 3)
    found = keys.sharing(runs, len(sentences))
    cells = Cells.joined([])
    for start, stop in pairwise(offsets_of(map(len, split))):
        while cells.rows.max(initial=0) < stop and (more := next(found, None)) is not None:
            cells = Cells.joined([cells, more])
        count = cells.rows.searchsorted(stop)
        (i, j, values), cells = cells.take(slice(count)), cells.take(slice(count, None))
        holders, places = np.unique(j, return_inverse=True)
        shared = np.zeros((stop - start, len(holders)), np.int64)
        shared[i - start, places] = values
        yield holders, shared, np.diff(runs.bounds[start : stop + 1])
