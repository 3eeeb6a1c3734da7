"""From one measure's scores to predictions of labels: by a threshold, or by a straight line."""

import math

import numpy as np

from ..basics.arrays import Array, Floats
from .splits import Fold


def best_threshold(scores: Floats, is_positive: Array) -> float:
    """The one with the best F1, midway between two scores. A score that reaches it is a yes."""
    levels, places = np.unique(-scores, return_inverse=True)
    hits, taken = np.bincount(places, is_positive).cumsum(), np.bincount(places).cumsum()
    best = int(np.argmax(hits / (taken + hits[-1])))
    return 0.0 - float(levels[best : best + 2].mean()) if hits[-1] else math.inf


def by_threshold(scores: Floats, is_positive: Array, folds: list[Fold]) -> Array:
    predictions = np.empty(len(scores), bool)
    for train, test in folds:
        predictions[test] = scores[test] >= best_threshold(scores[train], is_positive[train])
    return predictions


def by_line(scores: Floats, ratings: Floats, folds: list[Fold]) -> Floats:
    predictions = np.empty(len(scores))
    for train, test in folds:
        x, y = scores[train] - scores[train].mean(), ratings[train]
        slope = x @ y / (x @ x) if np.ptp(x) else 0.0
        line = y.mean() + slope * (scores[test] - scores[train].mean())
        predictions[test] = line.clip(y.min(), y.max())
    return predictions
