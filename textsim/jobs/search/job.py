"""`textsim.search`"""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack

from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path, is_path
from ...basics.validation import IN_SHELL, argument, whole_number
from ...files.named_texts import Choice, NamedTexts, read_both
from ...files.tables.layout import TableKeywords, TableOptions
from ...measures.registry import MeasureLike
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...searching.all_pairs import checked_threshold, closest
from ...searching.cells import Cells
from ...searching.grid import Sides
from ...searching.index import index as indexes, tables
from ...searching.index.index import Index
from ...searching.index.queries import Queries
from ...searching.neighbours import Wanted
from ...storage.archive import is_model_file
from ...text.inputs import is_frame, many_texts
from .. import arguments
from ..arguments import GivenCorpus, GivenModel, listed
from .result import SearchResult


def search(
    queries: PathLike | Iterable[str],
    texts: PathLike | Iterable[str] | Index | None = None,
    measure: MeasureLike | None = None,
    *,
    model: GivenModel = None,
    k: int | None = None,
    threshold: float | None = None,
    candidates: MeasureLike | None = None,
    rerank: MeasureLike | None = None,
    shortlist: int | None = None,
    passages: bool = False,
    vectors: Any = None,
    a: str | None = None,
    b: str | None = None,
    id: str | Sequence[str] | None = None,
    all_columns: bool = False,
    with_texts: bool = True,
    corpus: GivenCorpus = None,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Unpack[TableKeywords],
) -> SearchResult:
    """Finds the most similar texts for each query, or all texts that reach a threshold.

    Args:
        queries: A list of strings, or the path of a file with one text per line, a table, a
            document or a folder.
        texts: The texts to search in, in the same forms, or an `Index` or the path of one. By
            default, each query is searched for among the others. An index has its own measure.
        measure: The measure that ranks the texts. The default is hybrid, which weighs both their
            words and their meaning.
        model: A model to use instead of a measure: the path of a model file, "built-in", a `Model`
            or a fitted `Combiner`.
        k: The number of matches for each query. The default is 10, or no limit with a threshold.
        threshold: The lowest score to keep, from 0 to 1.
        candidates: A fast measure that makes a shortlist for each query. Only the texts on that
            list are then scored, so a match may be missed.
        rerank: With an index, a measure that scores a shortlist from the index again.
        shortlist: The length of that list. The default is 100, or 10 times k if that is more.
        passages: With an index, also find a long text by its best passage, and add the columns
            start and stop, which say where that is.
        vectors: The column that holds a vector for each text, in both tables. The score is then the
            cosine. For queries that are searched for each other, it may also be an array.
        a: The column that holds the queries, if they are in a table.
        b: The column that holds the texts to search in, if they are in a table.
        id: The column that identifies each text: one name for both tables, or one for each. The
            default is the column called id.
        all_columns: Copy the other columns of the tables to the result.
        with_texts: Whether to include the texts in the result.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. The default is the texts to search in.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: `delimiter`, `header` and `sheet` say how to read a table from a file.

    Returns:
        The matches for each query in turn, with the best match first.

    Examples:
        >>> list(search(["red fox"], ["barn owl", "red hen"], "rouge-1", k=1))
        [(0, 1, 1, 0.5, 'red fox', 'red hen')]
    """
    if texts is None and corpus is not None:
        ways = "texts=", "pass measure.with_corpus(...)"
        if IN_SHELL.get():
            ways = "`textsim search QUERIES FILE`", "name QUERIES twice"
        raise InputError(
            f"{argument('corpus')} gives only the word weights, and not the texts to search in. To "
            f"search in those texts, use {ways[0]}. To search the queries for each other with "
            f"those weights, {ways[1]}."
        )
    if shortlist and candidates is None and rerank is None:
        raise InputError(
            f"A shortlist needs a measure that makes it, as in {argument('candidates', 'tfidf')}. "
            f"With an index, name one that scores it, as in {argument('rerank', 'built-in')}."
        )
    k, ids = None if k is None else whole_number("k", k), arguments.for_both(id, "id")
    choices = Choice("a", tuple(listed(a)), ids[0]), Choice("b", tuple(listed(b)), ids[1])
    options, placement = TableOptions(**table), Placement(workers=workers, client=client)
    if is_path(texts) and as_path(texts).is_file() and is_model_file(as_path(texts)):
        texts = indexes.load(as_path(texts))
    if isinstance(texts, Index):
        contents, spans = indexes.settled(texts), None
        if any(own is not None for own in (measure, model, candidates, corpus, b, vectors)):
            raise InputError(
                f"This index ranks by {contents.measure}, and already holds its texts. Leave out "
                "the measure, model, candidates, corpus, vectors and column of searched texts. To "
                f"rank its best matches by another measure, use {argument('rerank')}."
            )
        rows, columns = _named(queries, choices[0], options, "queries"), tables.rows_of(contents)
        least = checked_threshold(threshold or 0)
        wanted = Wanted(_matches_each(k, threshold, len(contents)), least)
        asked = Queries(contents, many_texts(rows.texts, "queries"), placement, progress)
        second = next(iter(arguments.one_measure(rerank, None, None).values()), None)
        cells = indexes.by_position(contents, asked.ranked(wanted, passages, second, shortlist))
        cells = _ranked(cells, wanted.k, rows, columns)
        if passages:
            numbers = map(contents.number_at, cells.columns.tolist())
            spans = list(map(asked.best_passage, cells.rows.tolist(), numbers))
        return SearchResult(cells, rows, columns, with_texts, all_columns, spans)
    if rerank is not None or passages:
        raise InputError(
            f"{argument('passages', True) if passages else argument('rerank')} needs an index. "
            f"Build one first. Without one, {argument('candidates')} gives a shortlist to rank."
        )
    if vectors is not None and any(own is not None for own in (measure, model, candidates)):
        raise InputError("The vectors rank the texts. Leave any measure out.")
    chosen = arguments.one_measure(measure, model, corpus, indexes.DEFAULT)
    cheap = arguments.one_measure(candidates, None, corpus)
    rows, columns = _both(queries, texts, choices, options)
    asked_for, searched = rows.texts, None if columns is rows else columns.texts
    if vectors is not None:
        given = arguments.given_vectors(vectors, [[rows], [columns]] if searched else [[rows]])
        chosen, count = {"the vectors": given.measure}, len(asked_for)
        asked_for, searched = given.aliases[:count], searched and given.aliases[count:]
    arguments.say_corpus(chosen | cheap, f"the {len(columns.texts):,} texts that are searched")
    wanted = Wanted(_matches_each(k, threshold, len(columns.texts)), threshold or 0)
    sides = Sides.of(asked_for, searched, "raise")
    [ranking], first_pass = chosen.values(), next(iter(cheap.values()), None)
    cells = closest(ranking, sides, *wanted[:2], first_pass, shortlist, progress, placement)
    cells = _ranked(cells, wanted.k, rows, columns) if vectors is None else cells.best_first()
    return SearchResult(cells, rows, columns, with_texts, all_columns)


def _both(
    queries: Any, texts: Any, choices: tuple[Choice, Choice], options: TableOptions
) -> tuple[NamedTexts, NamedTexts]:
    """The same object twice if the queries are searched for each other."""
    searched = queries if texts is None else texts
    if not (is_path(queries) and is_path(searched)):
        rows = _named(queries, choices[0], options, "queries")
        return rows, rows if texts is None else _named(texts, choices[1], options, "texts")
    first, second = read_both(as_path(queries), as_path(searched), *choices, options)
    rows = first.take(first.filled)
    return rows, rows if second is first else second.take(second.filled)


def _ranked(cells: Cells, k: int, queries: NamedTexts, searched: NamedTexts) -> Cells:
    """Best first. The very same text wins a tie at 1 with one that differs in a sign or in case."""
    cells = cells if k else cells.best_first()
    [ones], is_one_list = (cells.scores == 1).nonzero(), searched is queries
    places: dict[str, list[int]] = {}
    for first in ones[cells.ranks[ones] == 0].tolist():
        row = cells.rows[first]
        if (text := queries.texts[row]) == searched.texts[cells.columns[first]]:
            continue
        for column, other in () if places else enumerate(searched.texts):
            places.setdefault(other, []).append(column)
        own = slice(first, cells.rows.searchsorted(row, "right"))
        tied = cells.columns[own][: (cells.scores[own] == 1).sum()]
        same = [
            column
            for column in places.get(text, [])[: len(tied) + 1]
            if not (is_one_list and column == row)
        ]
        tied[:] = [*dict.fromkeys([*same, *tied.tolist()])][: len(tied)]
    return cells


def _matches_each(k: int | None, threshold: float | None, texts: int) -> int:
    """0 for all."""
    return (k or 10) if threshold is None else k if k and k < texts else 0


def _named(given: Any, choice: Choice, options: TableOptions, name: str) -> NamedTexts:
    """Without the blank rows of a file or a table."""
    if is_path(given) or is_frame(given):
        named = arguments.named_texts(given, choice, options, name)
        return named.take(named.filled)
    return NamedTexts.of_lines(many_texts(given, name).texts, 0)
