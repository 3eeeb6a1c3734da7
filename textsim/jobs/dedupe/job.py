"""`textsim.dedupe`"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, Unpack

from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path, is_path
from ...basics.validation import check_choice
from ...files.decoding import STANDARD_STREAM
from ...files.documents.folders import real_path
from ...files.named_texts import Choice, layouts_of
from ...files.tables import cells
from ...files.tables.layout import Layout, ListOptions, TableKeywords
from ...files.tables.shards.finding import shards_of
from ...measures.registry import MeasureLike
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...searching.all_pairs import checked_threshold
from .. import arguments
from ..arguments import GivenCorpus, GivenModel, listed
from . import by_measure
from .copies import finding, overlap
from .corpus.corpus import Corpus
from .result import COPIES, Deduplication

_COPY_THRESHOLD, _THRESHOLD = 0.7, 0.9


def dedupe(
    texts: PathLike | Iterable[str],
    measure: MeasureLike | None = None,
    threshold: float | None = None,
    against: PathLike | Iterable[str] | None = None,
    *,
    model: GivenModel = None,
    vectors: Any = None,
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
            or a folder. Shards, and one large file, are read several times and never held whole.
        measure: The measure that decides which texts are duplicates, such as "static-embedding" for
            texts with the same meaning. By default, only copies are removed. A copy may differ in
            case, spacing and punctuation. A long one may also gain or lose a little at its edges or
            in whole lines.
        threshold: The lowest score at which a row is removed. The default is 0.9 with a measure or
            a model. Otherwise it is 0.7, and is the share of their text that two copies must have
            in common.
        against: Other texts, in the same forms. A row is then removed if it is close to one of
            these, and the rows are not compared with each other. By default, it is also removed if
            either text has at least six words, and stands whole within the other.
        model: A model to use instead of a measure: the path of a model file, "built-in", a `Model`
            or a fitted `Combiner`.
        vectors: The column that holds a vector for each text, which you have computed already. The
            score is then the cosine. In Python, it may also be an array with a row for each text.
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
    if vectors is not None and chosen:
        raise InputError("The vectors decide which rows are duplicates. Leave the measure out.")
    is_by_copies = not chosen and vectors is None
    if threshold is None:
        threshold = _COPY_THRESHOLD if is_by_copies else _THRESHOLD
    least, ids = checked_threshold(threshold), arguments.for_both(id, "id")
    sides = {"texts": (texts, Choice("column", tuple(listed(column)), ids[0]))}
    if against is not None:
        columns = arguments.columns_of(against, against_column, column)
        sides["against"] = against, Choice("against_column", columns, ids[1])
    placement = Placement(workers=workers, client=client)
    own, others = _opened(sides, options, placement, progress)
    name, inclusions = next(iter(chosen), COPIES), None
    if vectors is not None:
        given = arguments.given_vectors(vectors, [side.named() for side in (own, others) if side])
        name = "their vectors"
        found = by_measure.find(given.measure, own, others, keep, least, given.aliases)
    elif chosen:
        found = by_measure.find(chosen[name], own, others, keep, least)
    elif others:
        found, inclusions = overlap.against(own, others, least)
    else:
        found = finding.within(own, keep, least)
    return Deduplication(name, threshold, found, inclusions, own, others)


def _opened(
    sides: dict[str, tuple[Any, Choice]],
    options: ListOptions,
    placement: Placement,
    progress: Progress,
) -> tuple[Corpus, Corpus | None]:
    layouts: list[Layout] = [options] * len(sides)
    files = [(as_path(given), choice) for given, choice in sides.values() if is_path(given)]
    if len(files) == 2:
        _check_apart(*files)
        layouts = layouts_of(files, options)
    own, *others = (
        Corpus(*side, layout, name, placement, progress)
        for (name, side), layout in zip(sides.items(), layouts, strict=True)
    )
    return own, next(iter(others), None)


def _check_apart(*files: tuple[Path, Choice]) -> None:
    a, b = ({*map(real_path, shards_of(path) or [path])} for path, _ in files)
    columns = [tuple(map(cells.folded, map(str, choice.texts))) for _, choice in files]
    if (both := a & b) and (
        not all(columns)
        or columns[0] == columns[1]
        or STANDARD_STREAM in (files[0][0], files[1][0])
    ):
        raise InputError(
            f"{min(both).name} is compared against itself, so every row would be removed. Give "
            "another file to compare with."
        )
