"""A measure's scores on some pairs, computed once however many folds and systems ask."""

import logging
import time
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from ..basics.arrays import Floats
from ..kernels.jit import at_full_speed
from ..measures.base import Measure
from ..resources.store import Arrays, stored
from ..scoring.execution.executor import Placement
from ..scoring.rows import score
from .fingerprints import fingerprint, texts_digest

_TIMED_HERE = 200  # pairs, when a cluster scores the rest: its times would be its network's
_WARM_UP = ["The ferry is late.", "Owls hunt 2 mice."], ["A ship is not on time.", "An owl hunts."]

_log = logging.getLogger(__name__)


def remembered(key: Iterable[object], build: Callable[[], Arrays]) -> Arrays:
    """From the cache on disk. Copied, since each mapped array would hold a file open."""
    mapped = stored("experiments/step", key, build, quiet=True)
    return {name: np.array(array) for name, array in mapped.items()}


class TextColumns:
    """A corpus, or the two sides of some pairs."""

    def __init__(self, *columns: list[str]) -> None:
        self.columns = columns

    @cached_property
    def digest(self) -> str:
        return texts_digest(*self.columns)


class ScoreCache:
    def __init__(self, placement: Placement, *, on_disk: bool, progress: bool) -> None:
        self._placement, self._on_disk, self._progress = placement, on_disk, progress
        self._code: list[object] = []  # kept alive, since keys may hold their ids
        self._columns: dict[tuple[str, ...], Arrays] = {}
        self._last_fitted: tuple[tuple[str, ...], Measure] | None = None

    def column(
        self, measure: Measure, pairs: TextColumns, corpus: TextColumns | None, timed: bool
    ) -> tuple[Floats, float]:
        """The scores, and, if `timed`, the seconds that a pair took when they were made."""
        corpus = corpus if measure.needs_corpus else None
        if not (saved_as := self._on_disk and fingerprint(measure, self._code)):
            self._code.append(measure)
        key = saved_as or str(id(measure)), corpus.digest if corpus else "", pairs.digest

        def build() -> Arrays:
            if self._on_disk and all(known[0] != key[0] for known in self._columns):
                _log.info("  scoring with %s", measure)
            if not self._last_fitted or self._last_fitted[0] != key[:2]:
                fitted = measure.with_corpus(*corpus.columns) if corpus else measure
                self._last_fitted = key[:2], fitted
            return self._scored(self._last_fitted[1], timed, *pairs.columns)

        if key not in self._columns:
            self._columns[key] = remembered((timed, *key), build) if saved_as else build()
        return self._columns[key]["scores"], float(self._columns[key]["seconds"])

    def _scored(self, measure: Measure, timed: bool, a: list[str], b: list[str]) -> Arrays:
        here = 0 if not timed else _TIMED_HERE if self._placement.get("client") else len(a)
        if here:
            with at_full_speed():  # this loads and compiles, and a kernel then stays compiled
                score(measure, _WARM_UP[0] + a[:1], _WARM_UP[1] + b[:1])
        start, workers = time.perf_counter(), self._placement.get("workers")
        first = score(measure, a[:here], b[:here], workers=workers, progress=self._progress)
        seconds = (time.perf_counter() - start) / max(1, len(first))
        rest = score(measure, a[here:], b[here:], progress=self._progress, **self._placement)
        return {"scores": np.append(first, rest), "seconds": np.array(seconds)}
