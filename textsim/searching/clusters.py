"""The closest of many vectors, looked for only within clusters. It may miss one.

An exact search takes time with the square of their number, and would be most of a large scan.
"""

from collections.abc import Iterator

import numpy as np

from ..basics.arrays import Array, Indices

_EXACT_UP_TO, _CLUSTER, _BLOCK = 12_000, 1000, 2000  # vectors


def closest_vectors(vectors: Array, groups: Indices, asked: int) -> tuple[Indices, Array]:
    """For each of the first so many unit vectors, the closest of another group, and its cosine."""
    closest, cosines = np.zeros(asked, np.int64), np.zeros(asked)
    for members in _clusters(vectors):
        own, others = members[members < asked], vectors[members]
        for start in range(0, len(own), _BLOCK):
            rows = own[start : start + _BLOCK]
            products = vectors[rows] @ others.T
            products[groups[rows, None] == groups[members]] = 0
            best, values = products.argmax(axis=1), products.max(axis=1)
            is_better = values > cosines[rows]
            closest[rows[is_better]] = members[best[is_better]]
            cosines[rows[is_better]] = values[is_better]
    return closest, cosines


def _clusters(vectors: Array) -> Iterator[Indices]:
    """By k-means. A vector is in its two nearest clusters, so that close ones seldom miss."""
    if len(vectors) <= _EXACT_UP_TO:
        yield np.arange(len(vectors))
        return
    count = len(vectors) // _CLUSTER
    sample = vectors[np.random.default_rng(0).choice(len(vectors), 50 * count, replace=False)]
    centres = sample[:count].copy()
    for _ in range(3):
        np.add.at(centres, (sample @ centres.T).argmax(axis=1), sample)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-9)
    blocks = np.array_split(vectors, 1 + len(vectors) // _BLOCK)
    nearest = np.concatenate([np.argpartition(block @ -centres.T, 1)[:, :2] for block in blocks])
    order = np.argsort(nearest, axis=None, kind="stable")
    yield from np.split(order // 2, np.cumsum(np.bincount(nearest.ravel()))[:-1])
