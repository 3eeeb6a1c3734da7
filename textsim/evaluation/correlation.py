"""Pearson's, Spearman's and Kendall's correlations, with 95% intervals from Fisher's z."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Array, Floats

_Z_95 = NormalDist().inv_cdf(0.975)
_FEW = 100  # up to so many values, comparing each with each is quicker than a call of scipy


class Estimate(NamedTuple):
    """A figure, such as a correlation, with its 95% confidence interval.

    For a correlation, all three numbers are NaN if the scores or the labels are constant.
    Otherwise, with three pairs or fewer, its interval is from -1 to 1.

    Attributes:
        value: The figure itself.
        low: The lower end of the interval.
        high: The upper end of the interval.
    """

    value: float
    low: float
    high: float


def pearson(x: Floats, y: Floats) -> Estimate:
    return _with_interval(correlation(x, y), len(x), variance=1.0)


def spearman(x: Floats, y: Floats) -> Estimate:
    r = rank_correlation(x, y)
    return _with_interval(r, len(x), variance=1 + r * r / 2)  # Bonett and Wright (2000)


def kendall(x: Floats, y: Floats) -> Estimate:
    variance = 0.437  # over n - 4, by Fieller, Hartley and Pearson (1957)
    for shares in (np.bincount(dense_ranks(side)) / len(side) for side in (x, y)):
        if len(shares) > 1:  # ties widen it, as they do the variance under independence
            variance *= (1 - (shares**3).sum()) / (1 - (shares**2).sum())
    return _with_interval(tau(x, y), len(x) - 1, variance)


def rank_correlation(x: Array, y: Array) -> float:
    return correlation(_ranks(x), _ranks(y))


def _ranks(values: Array) -> Floats:
    """Tied values share their mean rank. Values from `dense_ranks` need no sorting."""
    places = values if values.dtype == np.uint32 else dense_ranks(values)
    counts = np.bincount(places)
    return np.asarray(np.cumsum(counts) - counts / 2)[places]


def dense_ranks(values: Array) -> Array:
    return np.unique(values, return_inverse=True)[1].astype(np.uint32)


def tau(x: Array, y: Array) -> float:
    """Kendall's tau-b, which allows for ties."""
    if _is_undefined(x, y):
        return math.nan
    if len(x) <= _FEW:
        a, b = (np.sign(np.subtract.outer(side, side, dtype=float)).ravel() for side in (x, y))
        return _cosine(a, b)
    from scipy.stats import kendalltau  # a second to import

    return float(kendalltau(x, y, method="asymptotic").statistic)


def correlation(x: Array, y: Array) -> float:
    """Not by np.corrcoef, which takes several times as long on a bootstrap's small samples."""
    if _is_undefined(x, y):
        return math.nan
    return _cosine(x - x.sum(dtype=float) / len(x), y - y.sum(dtype=float) / len(y))


def _cosine(a: Floats, b: Floats) -> float:
    return min(max(float(a @ b / math.sqrt((a @ a) * (b @ b))), -1.0), 1.0)


def _is_undefined(x: Array, y: Array) -> bool:
    return not (len(x) and np.count_nonzero(x != x[0]) and np.count_nonzero(y != y[0]))


def _with_interval(r: float, count: int, variance: float) -> Estimate:
    if count <= 3 and not math.isnan(r):
        return Estimate(r, -1.0, 1.0)
    if not abs(r) < 1:
        return Estimate(r, r, r)
    z, margin = math.atanh(r), _Z_95 * math.sqrt(variance / (count - 3))
    return Estimate(r, math.tanh(z - margin), math.tanh(z + margin))
