"""Writing a table so that its text stays text."""

import csv
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from ...errors import InputError
from ...extras import extra
from ..output.target import Output
from . import cells, parquet, workbooks
from .json_records import JSON_SUFFIXES
from .layout import Layout
from .reading import table_parts
from .table import distinct_names

Rows = Iterable[Sequence[Any]]


def check_table_format(path: Path) -> None:
    """So that a name that will not do is refused before the work."""
    suffix = path.suffix.lower()
    if suffix not in (*_AS_TEXT, ".parquet", ".xlsx"):
        raise InputError(
            f"Cannot write {path.suffix} files. End the name in .csv, .tsv, .jsonl, .xlsx or "
            ".parquet."
        )
    if suffix == ".parquet":
        extra("pyarrow", "parquet")


def header_of(path: Path) -> list[str]:
    """The columns of a file that is about to be replaced; none if it is not a table."""
    with suppress(InputError):
        return next(table_parts(path, Layout(header=True))).header
    return []


def write_table(
    output: Output,
    header: list[str],
    rows: Rows,
    types: Mapping[int, Any] = {},
    with_header: bool = True,
) -> None:
    """The rows are taken one by one. Only Parquet uses `types`: Arrow's, by column.

    Only CSV and TSV can do without the header.
    """
    check_table_format(output.path)
    suffix = output.path.suffix.lower()
    if suffix in _AS_TEXT:
        with output.text_stream() as stream:
            is_bare = not with_header and suffix not in JSON_SUFFIXES
            _AS_TEXT[suffix](stream, [] if is_bare else header, rows)
        return
    with output.staged() as draft, draft.open("wb") as stream:
        if suffix == ".parquet":
            parquet.write(stream, distinct_names(header), rows, types)
        else:
            workbooks.write(stream, header, rows)


def _write_delimited(delimiter: str, stream: TextIO, header: list[str], rows: Rows) -> None:
    writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
    if header:
        writer.writerow(map(_spreadsheet_cell, header))
    writer.writerows(map(_spreadsheet_cell, row) for row in rows)


def _spreadsheet_cell(value: Any) -> Any:
    if not isinstance(value, str):
        return cells.as_text(value) if isinstance(value, (list, dict)) else value
    # With "\n" ending the rows, csv would leave a lone "\r" unquoted, and so split its row.
    return cells.guarded(value.replace("\r\n", "\n").replace("\r", "\n"))


def _write_json_lines(stream: TextIO, header: list[str], rows: Rows) -> None:
    keys = distinct_names(header)
    for row in rows:
        stream.write(cells.as_json(dict(zip(keys, row, strict=True))) + "\n")


_AS_TEXT: dict[str, Callable[[Any, list[str], Rows], None]] = {
    **dict.fromkeys(["", ".csv", ".txt"], partial(_write_delimited, ",")),
    ".tsv": partial(_write_delimited, "\t"),
    **dict.fromkeys([".jsonl", ".ndjson"], _write_json_lines),
}
