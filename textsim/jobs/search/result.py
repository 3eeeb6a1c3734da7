"""The result of `search`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...basics.tabular import TableData, Tabular
from ...files.named_texts import NamedTexts
from ...files.output.target import Output
from ...files.tables.table import distinct_names
from ...files.tables.writing import write_table
from ...searching.cells import Cells

COLUMNS = ["query", "rank", "match", "score", "query_text", "match_text"]
_ROWS_AT_A_TIME = 100_000


@dataclass(frozen=True, repr=False, eq=False)
class SearchResult(Tabular):
    """The result of `search`. Iterate over it to get one row for each match.

    A row holds query, rank, match, score, query_text and match_text. A text from a list is
    identified by its index. A text from a file is identified by its line number, its id or its file
    name. `with_texts`, `passages` and `all_columns` change the columns after the fourth.
    """

    _cells: Cells
    _queries: NamedTexts
    _searched: NamedTexts
    _with_texts: bool = True
    _all_columns: bool = False
    _spans: list[tuple[int, int]] | None = None

    @property
    def columns(self) -> list[str]:
        """The names of a row's values."""
        header = COLUMNS if self._with_texts else COLUMNS[:4]
        header = header + ["start", "stop"] * (self._spans is not None)
        sides = {"query": self._queries, "match": self._searched} if self._all_columns else {}
        added = [f"{name}_{side.header[n]}" for name, side in sides.items() for n in side.spare]
        return header + distinct_names(added, COLUMNS + header)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        arrays, a, b = (*self._cells, self._cells.ranks + 1), self._queries, self._searched
        spans = iter(self._spans or ())
        for start in range(0, len(self), _ROWS_AT_A_TIME):
            some = (array[start : start + _ROWS_AT_A_TIME].tolist() for array in arrays)
            for i, j, score, rank in zip(*some, strict=True):
                row: tuple[Any, ...] = a.names[i], rank, b.names[j], score
                if self._with_texts:
                    row += a.texts[i], b.texts[j]
                row += next(spans, ())
                if self._all_columns:
                    row += (
                        *map(a.cells(i).__getitem__, a.spare),
                        *map(b.cells(j).__getitem__, b.spare),
                    )
                yield row

    def write(self, output: Output) -> None:
        sides = self._queries, self._searched
        kinds = [side.types.get(n) for side in sides for n in side.spare] * self._all_columns
        types = {n: kind for n, kind in enumerate(kinds, len(self.columns) - len(kinds)) if kind}
        write_table(output, self.columns, self, types | {3: "double"})

    def __len__(self) -> int:
        return len(self._cells.rows)

    def __repr__(self) -> str:
        return self._as_text()

    def _rows(self) -> TableData:
        return self.columns, self
