"""Writing a table so that its text stays text."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TextIO

from ..extras import extra
from . import cells, parquet, workbooks
from .output import check_output, distinct_names, replacing, text_output

Rows = Iterable[Sequence[Any]]


class Write(Protocol):
    def __call__(self, header: list[str], rows: Rows, types: Mapping[int, Any] = ...) -> None:
        """The rows are taken one by one. Only Parquet uses `types`: Arrow's, by column."""


def check_table_output(path: Path, inputs: Iterable[Path]) -> None:
    suffix = path.suffix.lower()
    if suffix not in (*_AS_TEXT, ".parquet", ".xlsx"):
        raise ValueError(
            f"Cannot write {path.suffix} files. End the name in .csv, .tsv, .jsonl, .xlsx or "
            ".parquet."
        )
    if suffix == ".parquet":
        extra("pyarrow", "parquet")
    check_output(path, inputs)


@contextmanager
def table_writer(path: Path, inputs: Iterable[Path]) -> Iterator[Write]:
    """A path that will not do is refused now, before the work."""
    check_table_output(path, inputs)
    suffix = path.suffix.lower()

    def write(header: list[str], rows: Rows, types: Mapping[int, Any] = {}) -> None:
        if suffix == ".parquet":
            parquet.write(stream, distinct_names(header), rows, types)
        elif suffix == ".xlsx":
            workbooks.write(stream, header, rows)
        else:
            _AS_TEXT[suffix](stream, header, rows)

    stream: Any
    with text_output(path) if suffix in _AS_TEXT else replacing(path, "wb") as stream:
        yield write


def _write_delimited(delimiter: str, stream: TextIO, header: list[str], rows: Rows) -> None:
    writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(_spreadsheet_cell, header))
    writer.writerows(map(_spreadsheet_cell, row) for row in rows)


def _spreadsheet_cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    if not isinstance(value, str):
        return cells.as_text(value) if isinstance(value, (list, dict)) else value
    # With "\n" ending the rows, csv would leave a lone "\r" unquoted, and so split its row.
    text = value.replace("\r\n", "\n").replace("\r", "\n")
    is_formula = text.lstrip().startswith(cells.FORMULA_STARTS) and cells.number(text) is None
    return f"'{text}" if is_formula else text


def _write_json_lines(stream: TextIO, header: list[str], rows: Rows) -> None:
    keys, encode = distinct_names(header), json.JSONEncoder(ensure_ascii=False, default=str).encode
    stream.writelines(encode(dict(zip(keys, row, strict=True))) + "\n" for row in rows)


_AS_TEXT: dict[str, Callable[[Any, list[str], Rows], None]] = {
    **dict.fromkeys(["", ".csv", ".txt"], partial(_write_delimited, ",")),
    ".tsv": partial(_write_delimited, "\t"),
    **dict.fromkeys([".jsonl", ".ndjson"], _write_json_lines),
}
