"""`textsim.dedupe`"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Unpack

import numpy as np

from ...basics.arrays import Indices
from ...basics.errors import InputError
from ...basics.paths import PathLike
from ...basics.validation import check_choice
from ...combine.features import corpus_of, fitted
from ...files.named_texts import Choice, NamedTexts
from ...files.tables.cells import ABSENT
from ...files.tables.layout import ListOptions, TableKeywords
from ...measures.registry import MeasureLike
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...searching.all_pairs import checked_threshold
from ...searching.blocks import Searcher
from ...text.inputs import many_texts
from .. import arguments
from ..arguments import GivenCorpus, GivenModel, listed
from . import duplicates
from .copies import finding as copies
from .duplicates import Duplicates
from .result import COPIES, Deduplication

_COPY_THRESHOLD, _THRESHOLD = 0.7, 0.9


def dedupe(
    texts: PathLike | Iterable[str],
    measure: MeasureLike | None = None,
    threshold: float | None = None,
    against: PathLike | Iterable[str] | None = None,
    *,
    model: GivenModel = None,
    keep: Literal["first", "last", "longest"] = "first",
    column: str | Sequence[str] | None = None,
    against_column: str | Sequence[str] | None = None,
    id: str | Sequence[str] | None = None,
    corpus: GivenCorpus = None,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Unpack[TableKeywords],
) -> Deduplication:
    """Finds duplicates and near duplicates, and chooses which rows to keep.

    A row is removed only if it is similar to a row that is kept. If A is similar to B and B to C,
    but A is not similar to C, then both A and C can be kept. A blank or missing text is always
    kept.

    Args:
        texts: A list of strings, a DataFrame, or the path of a file with one text per line, a table
            or a folder.
        measure: The measure that decides which texts are duplicates, such as "static-embedding" for
            texts with the same meaning. By default, only copies are removed. A copy may differ in
            case, spacing and punctuation. A long one may also gain or lose a little at its edges or
            in whole lines.
        threshold: The lowest score at which a row is removed. The default is 0.9 with a measure or
            a model. Otherwise it is 0.7, and is the share of their text that two copies must have
            in common.
        against: Other texts, in the same forms. A row is then removed if it is close to one of
            these, and the rows are not compared with each other.
        model: A model to use instead of a measure: the path of a model file, "built-in", a `Model`
            or a fitted `Combiner`.
        keep: Which of the duplicates to keep: "first", "last" or "longest".
        column: The name or number of the column that holds the texts. If you give several, each
            must be a copy by itself. A measure or a model gets them joined by spaces.
        against_column: The column of texts in the `against` table, if it differs from `column`.
        id: The column that identifies each row: one name for both tables, or one for each.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. By default, the weights come from the input.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: `delimiter`, `header` and `sheet` say how to read a table from a file.

    Examples:
        >>> result = dedupe(["I write C++ at work.", "I write C# at work.", "i write C++ at work"])
        >>> result.kept, result.representative
        ([0, 1], [0, 1, 0])
    """
    check_choice("keep", keep, ("first", "last", "longest"))
    chosen, options = arguments.one_measure(measure, model, corpus), ListOptions(**table)
    if threshold is None:
        threshold = _THRESHOLD if chosen else _COPY_THRESHOLD
    least, name = checked_threshold(threshold), next(iter(chosen), COPIES)
    ids = arguments.for_both(id, "id")
    choice = Choice("column", tuple(listed(column)), ids[0])
    other = Choice("against_column", arguments.columns_of(against, against_column, column), ids[1])
    if against is None:
        own, others = arguments.named_texts(texts, choice, options, "texts"), None
    else:
        own, others = arguments.both_named(
            texts, against, (choice, other), options, ("texts", "against")
        )
        if others is own:
            raise InputError(
                "The file is compared against itself, so every row would be removed. Give another "
                "file to compare with."
            )
    rows = _in_order_of_precedence(own, keep)
    columns = np.array(others.filled, np.int64) if others else rows
    found = Duplicates.none(len(own.texts))
    if not (len(rows) and len(columns)):
        return Deduplication(name, threshold, found, own, others)
    placement = Placement(workers=workers, client=client)
    if chosen:
        a = many_texts(own.texts, "texts").take(rows)
        b = many_texts(others.texts, "against").take(columns) if others else a
        [ready] = fitted(chosen, corpus_of(a.texts, b.texts)).values()
        searcher = Searcher(ready, a, b, progress, placement)
        partners, scores = (duplicates.against if others else duplicates.within)(searcher, least)
    elif others:
        both = own.parts(rows.tolist()), others.parts(columns.tolist())
        partners, scores = copies.against(*both, least, progress, placement)
    else:
        partners, scores = copies.within(own.parts(rows.tolist()), least, progress, placement)
    found.partners[rows], found.scores[rows] = np.where(partners < 0, -1, columns[partners]), scores
    return Deduplication(name, threshold, found, own, others)


def _in_order_of_precedence(named: NamedTexts, keep: str) -> Indices:
    rows = named.filled
    if named.table:  # there, "N/A" is a missing text
        rows = [row for row in rows if named.texts[row].lower() not in ABSENT]
    if keep == "longest":
        rows.sort(key=lambda row: -len(named.texts[row].strip()))
    return np.array(rows[::-1] if keep == "last" else rows, np.int64)
