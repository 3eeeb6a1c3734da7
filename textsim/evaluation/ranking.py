"""Normalised discounted cumulative gain (Järvelin and Kekäläinen 2002), with labels as gains."""

import math

import numpy as np

from ..basics.arrays import Floats


def ndcg(labels: Floats, scores: Floats, k: int | None = None) -> float:
    """Tied scores share their places, as in scikit-learn. NaN if every label is 0.

    >>> ndcg(np.array([3, 2, 0]), np.array([0.1, 0.9, 0.5]), k=1) == 2 / 3
    True
    """
    discounts = 1 / np.log2(np.arange(len(labels)) + 2)
    discounts[len(labels) if k is None else k :] = 0
    ideal = np.sort(labels)[::-1] @ discounts
    if not ideal > 0:
        return math.nan
    _, ties, counts = np.unique(-scores, return_inverse=True, return_counts=True)
    return float((np.bincount(ties, labels) / counts).repeat(counts) @ discounts / ideal)
