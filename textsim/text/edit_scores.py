"""One of rapidfuzz's scorers on pairs of sequences."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from rapidfuzz import process

from ..basics.arrays import Floats

BRIEF = 1_000_000  # cells, which take the slowest scorer a few milliseconds


def edit_scores(
    scorer: Callable[..., Any],
    a: Sequence[Sequence[Any]],
    b: Sequence[Sequence[Any]],
    **options: Any,
) -> Floats:
    # A direct call starts sooner, but holds the GIL, which stalls other threads and Ctrl-C.
    if len(a) == 1 and len(a[0]) * len(b[0]) <= BRIEF:
        return np.array([scorer(a[0], b[0], **options)], np.float64)
    return process.cpdist(a, b, scorer=scorer, dtype=np.float64, scorer_kwargs=options)
