"""The options of `textsim fit`."""

import re
from functools import wraps
from pathlib import Path
from typing import Any, Literal

from ...basics.errors import InputError
from ...storage.measures import full_spec
from .. import options
from ..arguments import CANDIDATE_SPECS, chosen_measures
from ..commands import Command, Option, Writes
from ..outputs import Claims
from .job import fit
from .result import Fit

_UNITS = {"us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1.0}


def _seconds(given: str) -> float:
    match = re.fullmatch(rf"(\d*\.?\d+) ?({'|'.join(_UNITS)})", given.strip())
    if not match:
        raise InputError("give a time with its unit, such as 50us, 2ms or 0.5s.")
    return float(match[1]) * _UNITS[match[2]]


@wraps(fit)
def _fit(measures: Any = None, corpus: Any = None, predictions: Any = None, **given: Any) -> Fit:
    """The result writes the predictions, with the other outputs."""
    chosen = chosen_measures(measures, corpus, CANDIDATE_SPECS)
    for measure in chosen.values():
        full_spec(measure)  # what cannot be saved is refused before the work
    return fit(measures=chosen, **given)


COMMAND = Command(
    _fit,
    """Train a model that combines measures, from labelled pairs.

    The command compares measures and learners by cross-validation, saves the best model, and writes
    an HTML report.

    \b
    Example:
      textsim fit pairs.csv --label similarity -o model.textsim
    """,
    pairs=options.PAIRS,
    label=options.LABEL,
    output=Writes(Path, "MODEL", "The model file to write.", flags="--output -o", default=...),
    measures=options.MEASURES,
    task=Option(Literal["scores", "classes"]),
    order=Option(str, "A,B,...", convert=lambda names: names.split(",") if names else None),
    budget=Option(
        str,
        "TIME",
        "The longest time that the model may take to score one pair, such as 50us or 2ms.",
        convert=_seconds,
    ),
    select=Option(bool),
    split=Option(Literal["texts", "rows"]),
    group=options.GROUP,
    predictions=Writes(
        Path,
        "FILE",
        "Write a table with the out-of-fold prediction for each pair.",
        claim=Claims.table,
    ),
    html=options.REPORT,
    corpus=options.CORPUS,
    as_json=options.JSON,
    **options.CORES,
    overwrite=options.OVERWRITE,
    **options.TABLE_OF_PAIRS,
)
