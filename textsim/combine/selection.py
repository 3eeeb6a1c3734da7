"""Choosing measures: forward selection, and a quick judge for it."""

import math
from collections.abc import Callable

import numpy as np

from ..basics.arrays import Array, Floats
from ..evaluation.splits import Fold

Judge = Callable[[list[int]], float]  # how good these columns are together; higher is better

_KNOTS = (0.25, 0.5, 0.75, 0.9)
_PAIRS_FOR_KNOTS = 200
_RIDGE = 1.0


def forward(
    judge: Judge,
    count: int,
    *,
    most: int | None = None,
    least_gain: float = 0.0,
    costs: Floats | None = None,
    budget: float = math.inf,
) -> list[int]:
    """Adds the column that helps most, until none gains more than `least_gain` or is affordable.

    Under a budget, one costly column can crowd out several that are better together, so it also
    goes by gain over cost, and keeps the better of the two sets.
    """
    spending = np.zeros(count) if costs is None else costs

    def grown(prices: Floats) -> tuple[float, list[int]]:
        chosen: list[int] = []
        best = -math.inf
        while len(chosen) < (most or count):
            left = budget - spending[chosen].sum()
            free = [c for c in range(count) if c not in chosen and spending[c] <= left]
            values = np.nan_to_num([judge([*chosen, column]) for column in free], nan=-1.0)
            # Rounded, so that the first of equal columns wins on every machine.
            gains = (values - (best if chosen else 0)).round(10)
            worthwhile = (gains > least_gain) | (not chosen)
            if not worthwhile.any():
                break
            pick = int(np.where(worthwhile, gains / prices[free], -np.inf).argmax())
            chosen, best = [*chosen, free[pick]], values[pick]
        return best, chosen

    selections = [grown(np.ones(count))]
    if spending.sum() > budget:
        selections.append(grown(spending + 1e-9))
    return max(selections)[1]


def additive_judge(scores: Floats, labels: Array, classifies: bool, folds: list[Fold]) -> Judge:
    """The cross-validated R² of a sum of one bent line for each column.

    It stands in for the learner: it follows a label that rises and then falls with a score, and
    takes no pass over the pairs to judge a set. A class is a target of 0 or 1.
    """
    column = labels[:, None]
    targets = np.array(column == np.unique(labels) if classifies else column, float)
    targets -= targets.mean(axis=0)
    knots = np.quantile(scores, _KNOTS if len(scores) >= _PAIRS_FOR_KNOTS else [], axis=0)
    bent = np.maximum(scores[:, :, None] - np.vstack([scores.min(axis=0), knots]).T, 0)
    width, spread = bent.shape[2], scores.std(axis=0)[:, None]
    bent = (bent - bent.mean(axis=0)) / np.where(spread > 1e-12, spread, 1)
    x = np.column_stack([np.ones(len(scores)), bent.reshape(len(scores), -1)])
    (train_xx, train_xy), (test_xx, test_xy) = (
        (np.array([x[r].T @ x[r] for r in side]), np.array([x[r].T @ targets[r] for r in side]))
        for side in zip(*folds, strict=True)
    )
    total = float((targets**2).sum()) or 1.0

    def judge(columns: list[int]) -> float:
        kept = np.append(0, 1 + width * np.array(columns)[:, None] + np.arange(width))
        square = np.s_[:, kept[:, None], kept]
        weights = np.linalg.solve(train_xx[square] + _RIDGE * np.eye(len(kept)), train_xy[:, kept])
        return float((weights * (2 * test_xy[:, kept] - test_xx[square] @ weights)).sum()) / total

    return judge
