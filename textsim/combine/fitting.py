"""The combiner that wins a leaderboard, fitted on all the pairs."""

import logging
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..basics.validation import argument
from ..evaluation.correlation import rank_correlation
from ..files.tables.labels import Labels
from ..files.tables.pairs import Examples
from . import learners
from .estimators import Combiner
from .features import Measures
from .leaderboard import Leaderboard, by_mean_score

_FEW_PAIRS, _FEW_OF_A_CLASS = 100, 5
_INVERTED = -0.3  # the labels' correlation with the mean score

_log = logging.getLogger(__name__)


def fitted_winner(board: Leaderboard, measures: Measures, examples: Examples) -> Combiner:
    labels = examples.labels
    order = labels.order
    if labels.are_classes and order is None:
        order = by_mean_score(board.scores, labels.values, board.rows)
        _log.info(
            "From least to most similar, the classes seem to be %s. Use %s to give another "
            "ranking.",
            *(", ".join(order), argument("order")),
        )
    for doubt in _doubts(board, labels, order):
        _log.warning(doubt)
    combiner = Combiner(
        {name: measures[name] for name in board.chosen.measures},
        learners.make(board.chosen.learner, labels.are_classes),
        clip=not labels.are_classes,
        order=order,
    )
    return combiner.fit(list(zip(examples.a, examples.b, strict=True)), labels.values)


def _doubts(board: Leaderboard, labels: Labels, order: list[Any] | None) -> Iterator[str]:
    if len(labels.values) < _FEW_PAIRS:
        yield (
            f"{len(labels.values)} pairs are few for training. The figures are uncertain, and the "
            "built-in model may do better. To compare, evaluate with "
            f"{argument('model', 'built-in')}."
        )
    ranks = labels.values[board.rows]
    if order is not None:
        ranks = np.array(list(map(order.index, ranks.tolist())))
        for name, count in zip(*np.unique(labels.values, return_counts=True), strict=True):
            if count < _FEW_OF_A_CLASS:
                yield (
                    f"Only {count} of the pairs {'has' if count == 1 else 'have'} the class "
                    f"{str(name)!r}, too few to learn it. Check its spelling, or add more."
                )
    if rank_correlation(ranks, board.scores.mean(axis=1)) < _INVERTED:
        yield (
            "The labels are lower for more similar texts, so the model's similarity will be too. "
            "If you did not intend that, reverse the ratings, or rank the classes with "
            f"{argument('order')}."
        )
