"""`textsim.score_frame`. Dask's rows need never pass through the client."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Any

import numpy as np

from ...basics.errors import InputError
from ...basics.extras import extra
from ...basics.validation import check_choice
from ...files.tables.in_memory import table_of
from ...files.tables.layout import PairOptions
from ...files.tables.pairs import PairColumns, references_in
from ...files.tables.table import SAMPLED_ROWS, distinct_names
from ...scoring.corpus import SAMPLED_PAIRS
from ...scoring.execution.executor import Placement
from ...scoring.execution.payloads import Payload
from ...scoring.execution.progress import Progress
from ...scoring.rows import score_rows
from ...text.inputs import Missing, columns_in, in_python, is_frame, is_missing, loaded
from ...text.paired import Paired
from ..arguments import GivenCorpus, GivenMeasures, GivenModel, listed
from .scorer import Scorer

_SAMPLED_PARTITIONS = 100


def score_frame(
    measures: GivenMeasures,
    /,
    frame: Any,
    a: str | None = None,
    b: str | None = None,
    *,
    model: GivenModel = None,
    references: str | Sequence[str] | None = None,
    corpus: GivenCorpus = None,
    missing: Missing = "raise",
    skip_missing: bool = False,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
) -> Any:
    """Returns the frame with the new columns that `score_file` would write.

    Args:
        measures: One or more specs or measures, or a dict of them by the names of their columns.
            With None, they are a standard set of 18, or none if you give a model.
        frame: A pandas, polars, Dask, Arrow or Hugging Face table. It is left as it is, and the
            result is of its kind. Dask scores nothing until it computes the result. Any other
            frame with the Arrow interface, such as DuckDB's, gives an Arrow table.
        a: The column of the derived, suspect or candidate texts. By default, it is detected.
        b: The column of the source or reference texts. By default, it is detected.
        model: The path of a model file, "built-in", a `Model` or a fitted `Combiner`. Its
            prediction and its score are added as columns.
        references: The column of references, or several, in place of `b`. A cell may hold a list.
            Each row gets the score of its best reference.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. The default is a sample of the pairs.
        missing: "raise" for an error on a missing text, or "nan" for a score of NaN.
        skip_missing: Whether a row with an empty or missing text gets a score of NaN.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.

    Examples:
        >>> pairs = extra("pandas", "pandas").DataFrame({"a": ["red fox"], "b": ["red hen"]})
        >>> score_frame(["rouge-1", "exact"], pairs)
                 a        b  rouge-1  exact
        0  red fox  red hen      0.5    0.0
    """
    if not is_frame(frame):
        raise TypeError(
            f"frame must be a DataFrame or an Arrow table, not a {type(frame).__name__}. For two "
            "lists of texts, use textsim.score."
        )
    check_choice("missing", missing, ("raise", "nan"))
    scorer = Scorer.of(measures, model, corpus, references is not None)
    frame = loaded(frame)
    is_lazy = hasattr(frame, "map_partitions")
    meta = frame._meta if is_lazy else frame  # noqa: SLF001 (Dask documents it)
    layout = _Layout.of(columns_in(meta), a, b, listed(references), missing, skip_missing)
    added = distinct_names([name for name, _ in scorer.added], list(columns_in(meta)))
    if not is_lazy:
        return _scored(
            frame, scorer, layout, added, progress, Placement(workers=workers, client=client)
        )
    delayed = extra("dask", "dask").delayed
    payload = delayed(Payload.of(scorer), pure=True)  # once in the graph
    if scorer.needs_corpus:
        heads = [part.head(SAMPLED_PAIRS) for part in frame.to_delayed()[:_SAMPLED_PARTITIONS]]
        payload = delayed(_learnt)(payload, layout.pairs, heads)
    empty = (np.zeros(0, float if are_numbers else object) for _, are_numbers in scorer.added)
    meta = meta.assign(**dict(zip(added, empty, strict=True)))
    return frame.map_partitions(_scored, payload, layout, added, False, {"workers": 1}, meta=meta)


@dataclass(frozen=True)
class _Layout:
    a: Any  # the names of the columns
    b: Any
    references: list[Any]
    missing: str
    skips_empty: bool

    @classmethod
    def of(
        cls,
        columns: dict[Any, Any],
        a: Any,
        b: Any,
        references: list[Any],
        missing: str,
        skip: bool,
    ) -> "_Layout":
        # pandas gives a frame for a name that two columns have, and may slice by its own index.
        columns = {n: getattr(own, "iloc", own) for n, own in columns.items() if not is_frame(own)}
        names = list(columns)
        if not references and {"a", "b"} <= columns.keys():
            a, b = "a" if a is None else a, "b" if b is None else b
        options = PairOptions(a=None if a is None else str(a), b=None if b is None else str(b))
        head = table_of({name: own[:SAMPLED_ROWS] for name, own in columns.items()}, options)
        x, y, others = PairColumns.of(head, options, list(map(str, references)))
        return cls(names[x], names[y], [names[n] for n in others], "nan" if skip else missing, skip)

    def pairs(self, frame: Any) -> Paired:
        a = self._texts(frame, self.a)
        if not self.references:
            return Paired.of(a, self._texts(frame, self.b), None, self.missing)
        rows = zip(*(in_python(frame[name]) for name in self.references), strict=True)
        lists = [references_in(row, self.skips_empty) for row in rows]
        return Paired.of(a, None, lists, self.missing)

    def _texts(self, frame: Any, name: Any) -> list[Any]:
        texts = list(in_python(frame[name]))
        if self.skips_empty:
            return [None if isinstance(own, str) and not own.strip() else own for own in texts]
        if self.missing == "raise" and set(map(type, texts)) != {str}:
            for place in compress(getattr(frame, "index", count()), map(is_missing, texts)):
                raise InputError(
                    f"Column {name!r} has a missing value at the index {place}. Fill or drop it, "
                    'or pass missing="nan".'
                )
        return texts


def _learnt(payload: Payload, pairs: Callable[[Any], Paired], heads: list[Any]) -> Payload:
    return Payload.of(payload.open().learnt(map(pairs, heads)))


def _scored(
    frame: Any,
    scorer: Any,
    layout: _Layout,
    added: list[str],
    progress: Progress,
    placement: Placement,
) -> Any:
    pairs = layout.pairs(frame)
    scorer = scorer.open() if isinstance(scorer, Payload) else scorer.learnt([pairs])
    scores = score_rows(scorer.every, pairs.a, pairs.b, progress, placement)
    columns = dict(zip(added, map(np.copy, scorer.columns(pairs, scores)), strict=True))
    if hasattr(frame, "assign"):  # pandas
        return frame.assign(**columns)
    for name, values in columns.items():
        plain = values if values.dtype.kind == "f" else values.tolist()
        if hasattr(frame, "with_columns"):
            frame = frame.with_columns(sys.modules["polars"].Series(name, plain))
        elif hasattr(frame, "append_column"):  # Arrow
            frame = frame.append_column(name, [plain])
        else:  # Hugging Face
            frame = frame.add_column(name, plain)
    return frame
