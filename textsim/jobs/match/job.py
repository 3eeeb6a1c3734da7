"""`textsim.match`"""

import logging
from collections.abc import Iterable, Sequence
from typing import Any, Unpack, cast

import numpy as np

from ...basics.arrays import Indices
from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path, is_path
from ...basics.validation import IN_SHELL, argument, real_number
from ...combine.features import corpus_of, fitted
from ...files.named_texts import Choice, NamedTexts
from ...files.tables import cells, columns
from ...files.tables.layout import ListOptions, TableKeywords
from ...measures.registry import MeasureLike
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...searching.blocks import Searcher
from ...searching.cells import Cells
from ...text.inputs import many_texts
from ...text.sequences import numbered
from ...text.tokenizers import spelling
from .. import arguments
from ..arguments import GivenCorpus, GivenModel
from .linking import linking
from .links import read_links
from .result import CHANCE, Matching

CHARACTERS = "normalized(measure=char-ngrams)"

_USUAL_COLUMNS = ("text", "name", "title")
_MANY_LOST = 0.25  # rows that lose their partner to another row, for each pair

_log = logging.getLogger(__name__)


def match(
    a_texts: PathLike | Iterable[str],
    b_texts: PathLike | Iterable[str],
    measure: MeasureLike | None = None,
    threshold: float | None = None,
    *,
    model: GivenModel = None,
    one_to_one: bool = True,
    a: str | Sequence[str] | None = None,
    b: str | Sequence[str] | None = None,
    block: str | Sequence[str] | None = None,
    links: PathLike | Iterable[tuple[Any, Any]] | None = None,
    id: str | Sequence[str] | None = None,
    corpus: GivenCorpus = None,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Unpack[TableKeywords],
) -> Matching:
    """Pairs the rows of two lists that refer to the same person, product or title.

    Args:
        a_texts: The left rows: strings, a DataFrame, or the path of a table or of a file with one
            text per line. A blank or missing text is never matched, nor is a mark such as "N/A".
        b_texts: The right rows, in the same forms.
        measure: The measure that compares two rows. By default, the score is the estimated
            chance that the pair is right, from its characters, words, numbers and rivals.
        threshold: The lowest score that counts as a match. The default is 0.5. With a measure or a
            model, it is chosen from the scores.
        model: A model to use instead of a measure: the path of a model file, "built-in", a `Model`
            or a fitted `Combiner`. For each left row, it scores only the 50 rows whose
            characters are most alike.
        one_to_one: If False, several left rows may match the same right row.
        a: The left table's columns to compare, which are joined by spaces. The default is the
            column called text, name or title.
        b: The right table's columns. The default is the same as `a`.
        block: Only rows with the same value in this column are compared. Give one name for both
            tables, or one for each.
        links: The correct matches, as pairs of ids or as the path of a table of them. The result
            then reports precision, recall and F1.
        id: The column that identifies each row: one name for both tables, or one for each.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. By default, the weights come from the input.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: `delimiter`, `header` and `sheet` say how to read a table from a file.

    Examples:
        >>> [(i, j) for i, j, _ in match(["John Smith", "Ada Byron"], ["BYRON, Ada", "Li Wei"])]
        [(1, 0)]
    """
    threshold = None if threshold is None else real_number("threshold", threshold, 0, 1)
    chosen = arguments.one_measure(measure, model, corpus, CHARACTERS)
    ids = arguments.for_both(id, "id")
    of_a = Choice("a", arguments.columns_of(a_texts, a, b), ids[0], _USUAL_COLUMNS)
    of_b = Choice("b", arguments.columns_of(b_texts, b, a), ids[1], _USUAL_COLUMNS)
    names = "a_texts", "b_texts"
    left, right = arguments.both_named(a_texts, b_texts, (of_a, of_b), ListOptions(**table), names)
    if left is right:
        raise InputError("Each row would be matched with itself. Give two lists, or use dedupe.")
    known = None
    if links is not None:
        known = read_links(as_path(links) if is_path(links) else cast(Any, links), left, right)
    (rows, x), (others, y) = _named(left), _named(right)
    cheap = {} if model is None else arguments.one_measure(CHARACTERS, None, corpus)
    (name, scoring), *shortlisting = fitted(chosen | cheap, corpus_of(x, y) or [""]).items()
    placement = Placement(workers=workers, client=client)
    searcher = Searcher(
        scoring, many_texts(x, names[0]), many_texts(y, names[1]), progress, placement
    )
    blocks = None
    if block is not None:
        of_left, of_right = _blocks(left, right, arguments.for_both(block, "block"))
        blocks = of_left[rows], of_right[others]
    if measure is None and model is None:
        name, found = CHANCE, linking.by_evidence(searcher, blocks, threshold, one_to_one)
    else:
        first_pass = shortlisting[0][1] if shortlisting else None
        found = linking.by_measure(searcher, blocks, threshold, one_to_one, first_pass)
    if one_to_one:
        _tell_of_lost_partners(found)
    pairs, suggestions, runners_up = (Cells(rows[i], others[j], s) for i, j, s in found[:3])
    found = found._replace(pairs=pairs, suggestions=suggestions, runners_up=runners_up)
    return Matching(name, found, left, right, threshold is None, known)


def _tell_of_lost_partners(found: linking.Links) -> None:
    pairs, many_to_one = len(found.pairs.rows), found.many_to_one
    if (lost := min(found.outnumbering, many_to_one - pairs)) > _MANY_LOST * pairs:
        _log.warning(
            "Rows that lost their partner to another row: %s. If several left rows may share a "
            "partner, pass %s. There are then %s pairs instead of %s.",
            f"{lost:,}",
            "--many-to-one" if IN_SHELL.get() else "one_to_one=False",
            *(f"{many_to_one:,}", f"{pairs:,}"),
        )


def _named(side: NamedTexts) -> tuple[Indices, list[str]]:
    """The rows that name something, and their texts without the marks for missing cells."""
    parts = zip(*side.parts(list(range(len(side.texts)))), strict=True)
    kept = [[text for text in row if not cells.is_placeholder(text)] for row in parts]
    texts = [own[0] if len(own) == 1 else " ".join(own) for own in kept if own]
    return np.flatnonzero(list(map(bool, kept))), texts


def _blocks(
    left: NamedTexts, right: NamedTexts, names: tuple[str | None, str | None]
) -> tuple[Indices, Indices]:
    """Case and surrounding space do not count, and 1999.0 is 1999."""
    values = []
    for side, name in zip((left, right), names, strict=True):
        if side.table is None:
            raise InputError(f"{argument('block')} names a column, so both sides must be tables.")
        column = columns.find(side.table, str(name))
        given = (cells.plain(row[column]) for row in side.table.rows)
        values.append(["" if cells.is_placeholder(own) else spelling(own, True) for own in given])
        if blank := values[-1].count(""):
            _log.warning(
                "%s rows of %s have no %s, and are compared only with other rows that have none.",
                *(f"{blank:,}", side.table.name, name),
            )
    if set(values[0]).isdisjoint(values[1]):
        _log.warning("No value of %s is in both tables, so no rows are compared.", names[0])
    labels = numbered(values[0] + values[1])
    return labels[: len(values[0])], labels[len(values[0]) :]
