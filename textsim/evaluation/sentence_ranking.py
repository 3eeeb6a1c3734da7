"""How well a model ranks sentences (the paper's section 8), and where it fails (section 9)."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from . import metrics
from .correlation import Estimate

OF_THE_CORPUS = ("spearman", "ndcg")
METRICS = (*OF_THE_CORPUS, "ndcg@1", "ndcg@3", "ndcg@5")

_NEAR_THE_TOP = 0.75  # of an article's greatest


class Tested(NamedTuple):
    """A row for each sentence."""

    labels: Floats
    scores: Floats
    articles: Indices  # ascending
    groups: Indices  # of articles with a source in common

    def where(self, kept: Array) -> "Tested":
        return Tested._make(column[kept] for column in self)

    @property
    def by_article(self) -> list[slice]:
        starts = np.flatnonzero(np.diff(self.articles, prepend=-1)).tolist()
        return [slice(*ends) for ends in pairwise([*starts, len(self.articles)])]


def ndcg(labels: Floats, scores: Floats, k: int | None = None) -> float:
    """Normalised discounted cumulative gain (Järvelin and Kekäläinen 2002), with labels as gains.

    Tied scores share their places, as in scikit-learn. NaN if every label is 0.

    >>> ndcg(np.array([3, 2, 0]), np.array([0.1, 0.9, 0.5]), k=1) == 2 / 3
    True
    """
    discounts = 1 / np.log2(np.arange(len(labels)) + 2)
    discounts[len(labels) if k is None else k :] = 0
    ideal = np.sort(labels)[::-1] @ discounts
    if not ideal > 0:
        return np.nan
    _, ties, counts = np.unique(-scores, return_inverse=True, return_counts=True)
    return float((np.bincount(ties, labels) / counts).repeat(counts) @ discounts / ideal)


def estimate(metric: str, tested: Tested) -> Estimate:
    """NDCG at k is the mean over the articles that have a label above 0."""
    labels, scores, _, groups = tested
    if metric == "spearman":
        return metrics.estimate(metric, labels, scores, groups)
    if metric == "ndcg":
        return metrics.bootstrap(lambda rows: ndcg(labels[rows], scores[rows]), groups)
    values = _each_ndcg(tested, int(metric.partition("@")[2]))
    defined, owners = ~np.isnan(values), groups[[span.start for span in tested.by_article]]
    if not defined.any():
        return Estimate(np.nan, np.nan, np.nan)
    return metrics.mean_of(values[defined], owners[defined])


def errors(tested: Tested) -> dict[str, dict[str, float]]:
    """The articles with the lowest NDCG@5 beside the rest, and where the top sentences stand."""
    labels, values = [tested.labels[rows] for rows in tested.by_article], _each_ndcg(tested, 5)
    ranked = [labels[n] for n in np.argsort(values, kind="stable") if not np.isnan(values[n])]
    quarter = -(-len(ranked) // 4)
    parts = {"worst quarter": ranked[:quarter], "the rest": ranked[quarter:]}
    table = {name: _described(part) for name, part in parts.items() if part}
    for name, column in (("top labels", tested.labels), ("top scores", tested.scores)):
        if len(top := top_places([column[rows] for rows in tested.by_article])):
            table[name] = {"in the first third": (top < 1 / 3).mean(), "first": (top == 0).mean()}
    return {name: {key: float(value) for key, value in row.items()} for name, row in table.items()}


def top_places(by_article: list[Floats]) -> Floats:
    """From 0 to 1, where the sentences stand that reach three quarters of their article's best."""
    places = (
        np.flatnonzero(article >= _NEAR_THE_TOP * article.max()) / max(1, len(article) - 1)
        for article in by_article
        if article.max(initial=0) > 0
    )
    return np.concatenate([np.zeros(0), *places])


def _each_ndcg(tested: Tested, k: int) -> Floats:
    return np.array(
        [ndcg(tested.labels[rows], tested.scores[rows], k) for rows in tested.by_article]
    )


def _described(labels: list[Floats]) -> dict[str, float]:
    """A label counts as its nearest grade."""
    return {
        "articles": len(labels),
        "derived": float(np.mean([(article >= 0.5).mean() for article in labels])),
        "mean label": float(np.mean([article.mean() for article in labels])),
        "with a 2": float(np.mean([article.max() >= 1.5 for article in labels])),
        "with a 3": float(np.mean([article.max() >= 2.5 for article in labels])),
    }
