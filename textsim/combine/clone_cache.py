"""Scores that need no fitting, remembered for all the clones of one estimator."""

from hashlib import blake2b
from threading import Lock
from typing import Any

import numpy as np

from ..basics.arrays import Floats
from ..measures.base import Measure
from ..scoring.rows import score
from ..text.inputs import Tokenised
from .fingerprints import fingerprint

_MOST_PAIRS = 1_000_000


class CloneCache:
    """It holds digests, never texts, and a copy or a pickle of it is empty."""

    def __init__(self) -> None:
        self._rows: dict[bytes, int] = {}
        self._columns: dict[str, Floats] = {}
        self._code: list[object] = []  # kept alive, since fingerprints may hold their ids
        self._lock = Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return CloneCache, ()

    def scores(self, measure: Measure, a: list[str], b: list[str], keys: list[bytes]) -> Floats:
        """`keys` are the pairs', from `pair_keys`."""
        with self._lock:
            key = fingerprint(measure, self._code)
            if key is None or len(keys) < len(a) or len(self._rows) > _MOST_PAIRS:
                return score(measure, a, b)
            rows = np.array([self._rows.setdefault(k, len(self._rows)) for k in keys], np.int64)
            known = self._columns.get(key, np.zeros(0))
            known = np.pad(known, (0, len(self._rows) - len(known)), constant_values=np.nan)
            new = np.flatnonzero(np.isnan(known[rows])).tolist()
            known[rows[new]] = score(measure, [a[i] for i in new], [b[i] for i in new])
            self._columns[key] = known
            return known[rows]


def pair_keys(a: list[str], b: list[str]) -> list[bytes]:
    """Empty if a text brings its own words, since then its string is not all there is to it."""
    if any(isinstance(text, Tokenised) for text in (*a, *b)):
        return []
    joined = (f"{len(x)} {x}{y}".encode(errors="surrogatepass") for x, y in zip(a, b, strict=True))
    return [blake2b(both, digest_size=16).digest() for both in joined]
