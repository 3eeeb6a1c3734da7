"""`textsim.search`"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path, is_path
from ...basics.tabular import TableData, Tabular
from ...basics.validation import argument, whole_number
from ...files.decoding import name_of
from ...files.named_texts import Choice, NamedTexts, read_both
from ...files.output.target import Output
from ...files.tables.layout import TableOptions
from ...files.tables.table import distinct_names
from ...files.tables.writing import write_table
from ...measures.registry import MeasureLike
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...searching.all_pairs import checked_threshold, closest
from ...searching.cells import Cells
from ...searching.grid import Sides
from ...searching.index import index as indexes
from ...searching.index.index import Index
from ...searching.neighbours import Wanted
from ...storage import container
from ...text.inputs import many_texts
from .. import arguments
from ..arguments import GivenCorpus, GivenModel, listed

COLUMNS = ["query", "rank", "match", "score", "query_text", "match_text"]

_MOST_TEXTS_WEIGHTED = 1_000_000
_ROWS_AT_A_TIME = 100_000


@dataclass(frozen=True, repr=False, eq=False)
class SearchResult(Tabular):
    """The result of `search`. Iterate over it to get one row for each match.

    A row holds query, rank, match, score, query_text and match_text. A text from a list is
    identified by its index. A text from a file is identified by its line number, its id or its file
    name. `with_texts` and `all_columns` change the columns after the fourth.
    """

    _cells: Cells
    _queries: NamedTexts
    _searched: NamedTexts
    _with_texts: bool = True
    _all_columns: bool = False

    @property
    def columns(self) -> list[str]:
        """The names of a row's values."""
        header = COLUMNS if self._with_texts else COLUMNS[:4]
        sides = {"query": self._queries, "match": self._searched} if self._all_columns else {}
        added = [f"{name}_{side.header[n]}" for name, side in sides.items() for n in side.spare]
        return header + distinct_names(added, COLUMNS)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        arrays, a, b = (*self._cells, self._cells.ranks + 1), self._queries, self._searched
        for start in range(0, len(self), _ROWS_AT_A_TIME):
            some = (array[start : start + _ROWS_AT_A_TIME].tolist() for array in arrays)
            for i, j, score, rank in zip(*some, strict=True):
                row: tuple[Any, ...] = a.names[i], rank, b.names[j], score
                if self._with_texts:
                    row += a.texts[i], b.texts[j]
                if self._all_columns:
                    row += (
                        *map(a.cells(i).__getitem__, a.spare),
                        *map(b.cells(j).__getitem__, b.spare),
                    )
                yield row

    def __textsim_write__(self, output: Output) -> None:
        sides = self._queries, self._searched
        kinds = [
            side.table.types.get(n) if side.table else None for side in sides for n in side.spare
        ] * self._all_columns
        types = {n: kind for n, kind in enumerate(kinds, len(self.columns) - len(kinds)) if kind}
        write_table(output, self.columns, self, types | {3: "double"})

    def __len__(self) -> int:
        return len(self._cells.rows)

    def __repr__(self) -> str:
        return self._as_text()

    def _rows(self) -> TableData:
        return self.columns, self


def search(
    queries: PathLike | Iterable[str],
    texts: PathLike | Iterable[str] | Index | None = None,
    measure: MeasureLike | None = None,
    *,
    model: GivenModel = None,
    k: int | None = None,
    threshold: float | None = None,
    candidates: MeasureLike | None = None,
    shortlist: int | None = None,
    a: str | None = None,
    b: str | None = None,
    id: str | Sequence[str] | None = None,
    all_columns: bool = False,
    with_texts: bool = True,
    corpus: GivenCorpus = None,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Any,
) -> SearchResult:
    """Finds the most similar texts for each query, or all texts that reach a threshold.

    Args:
        queries: A list of strings, or the path of a file with one text per line, a table, a
            document or a folder.
        texts: The texts to search in, in the same forms, or an `Index` or the path of one. By
            default, each query is searched for among the others. An index has its own measure.
        measure: The spec or measure that ranks the texts. The default is tfidf.
        model: A model to use instead of a measure: the path of a model file, "built-in", a `Model`
            or a fitted `Combiner`.
        k: The number of matches for each query. The default is 10, or no limit with a threshold.
        threshold: The lowest score to keep, from 0 to 1.
        candidates: A fast measure that makes a shortlist for each query, as in `textsim.top_k`.
        shortlist: The length of that list, as in `textsim.top_k`.
        a: The column that holds the queries, if they are in a table.
        b: The column that holds the texts to search in, if they are in a table.
        id: The column that identifies each text: one name for both tables, or one for each. The
            default is the column called id.
        all_columns: Whether to copy the other columns of the tables to the result.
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
    if measure is not None and model is not None:
        raise InputError("A search ranks by one score. Give either a measure or a model.")
    if shortlist and candidates is None:
        example = argument("candidates", "tfidf")
        raise InputError(f"A shortlist needs a measure that makes it, as in {example}.")
    k, ids = None if k is None else whole_number("k", k), arguments.for_both(id, "id")
    choices = Choice("a", tuple(listed(a)), ids[0]), Choice("b", tuple(listed(b)), ids[1])
    options, placement = TableOptions(**table), Placement(workers=workers, client=client)
    if is_path(texts) and as_path(texts).is_file() and container.is_model_file(as_path(texts)):
        texts = indexes.load(as_path(texts))
    if isinstance(texts, Index):
        if any(given is not None for given in (measure, model, candidates, corpus, b)):
            raise InputError(
                f"This index ranks by {texts.measure}, and already holds its texts. Leave out the "
                "measure, model, candidates, corpus and column of searched texts, or build another "
                "index."
            )
        rows, columns = _named(queries, choices[0], options, "queries"), indexes.named_texts(texts)
        k = _matches_each(k, threshold, len(texts))
        wanted = Wanted(k, checked_threshold(threshold or 0))
        cells = indexes.closest(
            texts, many_texts(rows.texts, "queries"), wanted, progress, placement
        )
        return SearchResult(
            _ranked(cells, k, rows, columns), rows, columns, with_texts, all_columns
        )

    measure = arguments.one_score(measure, model, "tfidf")
    given = [measure] if candidates is None else [measure, candidates]
    chosen, searched = (
        arguments.chosen_measures(given, corpus, ()),
        queries if texts is None else texts,
    )
    if is_path(queries) and is_path(searched):
        first, second = read_both(as_path(queries), as_path(searched), *choices, options)
        rows = first.take(first.filled)
        columns = rows if second is first else second.take(second.filled)
    else:
        rows = _named(queries, choices[0], options, "queries")
        columns = rows if texts is None else _named(texts, choices[1], options, "texts")
    sample = list(columns.texts[:_MOST_TEXTS_WEIGHTED])
    name = name_of(as_path(searched)) if is_path(searched) else "the search"
    ready = list(arguments.with_corpus(chosen, sample, f"{len(sample):,} texts of {name}").values())
    k = _matches_each(k, threshold, len(columns.texts))
    sides = Sides.of(rows.texts, None if columns is rows else columns.texts, "raise")
    cheap = None if candidates is None else ready[-1]
    cells = closest(ready[0], sides, k, threshold or 0, cheap, shortlist, progress, placement)
    return SearchResult(_ranked(cells, k, rows, columns), rows, columns, with_texts, all_columns)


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
    if is_path(given) or hasattr(given, "columns"):
        named = arguments.named_texts(given, choice, options, name)
        return named.take(named.filled)
    return NamedTexts.of_lines(many_texts(given, name).texts, 0)
