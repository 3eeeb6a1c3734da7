"""Scores as new columns of a DataFrame. Dask's rows need never pass through the client."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...basics.errors import InputError
from ...basics.extras import extra
from ...basics.validation import check_choice, did_you_mean
from ...files.tables.table import distinct_names
from ...measures.registry import MeasureLike
from ...scoring.execution.payloads import Payload
from ...scoring.rows import listed, score

_LIBRARIES = ("pandas", "polars", "dask.dataframe")


def score_frame(
    measures: MeasureLike | Sequence[MeasureLike],
    /,
    frame: Any,
    a: str = "a",
    b: str = "b",
    *,
    missing: str = "raise",
) -> Any:
    """Returns the frame with a new column for each measure, named by its spec.

    Args:
        measures: A spec or a measure, or a list of them.
        frame: A pandas, polars or Dask DataFrame, which is left as it is. Dask scores nothing until
            it computes the result.
        a: The column of the derived, suspect or candidate texts.
        b: The column of the source or reference texts.
        missing: "raise" for an error on a missing text, or "nan" for a score of NaN.

    Examples:
        >>> pairs = extra("pandas", "pandas").DataFrame({"a": ["red fox"], "b": ["red hen"]})
        >>> score_frame(["rouge-1", "exact"], pairs)
                 a        b  rouge-1  exact
        0  red fox  red hen      0.5    0.0
    """
    libraries = (name for name in _LIBRARIES if name in sys.modules)
    library = next((n for n in libraries if isinstance(frame, sys.modules[n].DataFrame)), None)
    if library is None:
        raise TypeError(
            f"frame must be a pandas, polars or Dask DataFrame, not a {type(frame).__name__}. For "
            "two lists of texts, use textsim.score."
        )
    check_choice("missing", missing, ("raise", "nan"))
    names = list(frame.columns)
    for column in (a, b):
        if column not in names:
            raise InputError(
                f"The frame has no column {column!r}.{did_you_mean(column, map(str, names))} Name "
                f"two of {names} with a= and b=."
            )
    chosen = listed(measures)
    given = measures if isinstance(measures, list | tuple) else [measures]
    specs = (s if isinstance(s, str) else str(m) for s, m in zip(given, chosen, strict=True))
    added = distinct_names(specs, names)
    if library == "pandas":
        return _scored(frame, chosen, a, b, added, missing, None)
    if library == "polars":
        scores = score(chosen, frame[a], frame[b], missing=missing)
        return frame.with_columns(list(map(sys.modules[library].Series, added, scores.T.copy())))
    payload = extra("dask", "dask").delayed(Payload.of(chosen), pure=True)  # once in the graph
    meta = frame._meta.assign(**dict.fromkeys(added, np.zeros(0)))  # noqa: SLF001 (Dask documents it)
    return frame.map_partitions(_scored, payload, a, b, added, missing, 1, meta=meta)


def _scored(
    part: Any, measures: Any, a: str, b: str, added: list[str], missing: str, workers: int | None
) -> Any:
    for column in (a, b) if missing == "raise" else ():
        if len(absent := part.index[part[column].isna()]):
            raise InputError(
                f"Column {column!r} has a missing value at the index {absent[0]}. Fill or drop it, "
                'or pass missing="nan".'
            )
    measures = measures.open() if isinstance(measures, Payload) else measures
    scores = score(measures, part[a], part[b], workers=workers, missing=missing)
    return part.assign(**dict(zip(added, scores.T, strict=True)))
