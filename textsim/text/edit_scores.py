"""One of rapidfuzz's scorers on one pair."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from rapidfuzz import process

_BRIEF = 1_000_000  # cells, which take the slowest scorer a few milliseconds


def edit_score(
    scorer: Callable[..., Any], a: Sequence[Any], b: Sequence[Any], **options: Any
) -> float:
    """A direct call starts sooner, but holds the GIL, which stalls other threads and Ctrl-C."""
    if len(a) * len(b) <= _BRIEF:
        return float(scorer(a, b, **options))
    found = process.cpdist([a], [b], scorer=scorer, dtype=np.float64, scorer_kwargs=options)
    return float(found[0])
