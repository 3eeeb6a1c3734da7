"""Writing a table so that its text stays text."""

import csv
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from ...basics.errors import InputError
from ...basics.extras import extra
from ..decoding import STANDARD_STREAM, suffix_of
from ..output.target import Output
from . import cells, parquet, workbook_writing
from .carried import NO_KEY, Keyed
from .guard import guarded
from .json_records import JSON_SUFFIXES
from .table import distinct_names

Rows = Iterable[Sequence[Any]]

_GUARD_NOTICE = (
    "In %s, %s got an apostrophe in front, so that a spreadsheet sees no formula. textsim removes "
    "it when it reads the file. A .xlsx or .jsonl file needs none."
)
_log = logging.getLogger(__name__)


def check_table_format(path: Path) -> None:
    """So that a name that will not do is refused before the work."""
    suffix = suffix_of(path)
    if suffix not in (*_AS_TEXT, ".parquet") and path.suffix.lower() != ".xlsx":
        raise InputError(
            f"Cannot write {path.suffix} files. End the name in .csv, .tsv, .jsonl, .xlsx or "
            ".parquet."
        )
    if suffix == ".parquet":
        extra("pyarrow", "parquet")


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
    suffix = suffix_of(output.path)
    if suffix in _AS_TEXT:
        with output.text_stream() as stream:
            is_bare = not with_header and suffix not in JSON_SUFFIXES
            count = _AS_TEXT[suffix](stream, [] if is_bare else header, rows)
        if count and output.command:  # not at each save of a label
            name = "the output" if output.path == STANDARD_STREAM else output.path
            _log.info(_GUARD_NOTICE, name, f"{count:,} cell{'s' * (count > 1)}")
        return
    with output.byte_stream() as stream:
        if suffix == ".parquet":
            parquet.write(stream, distinct_names(header), rows, types)
        else:
            workbook_writing.write(stream, header, rows)


def _write_delimited(delimiter: str, stream: TextIO, header: list[str], rows: Rows) -> int:
    """Returns the number of cells that were guarded."""
    count = 0

    def written(value: Any) -> Any:
        nonlocal count
        if not isinstance(value, str):
            if value is None or isinstance(value, (float, int)):
                return value
            value = cells.as_text(value)
        elif value[:1].isalnum() and "\r" not in value:  # most cells, quickly
            return value
        # With "\n" ending the rows, csv would leave a lone "\r" unquoted, and so split its row.
        text = value.replace("\r\n", "\n").replace("\r", "\n")
        if (cell := guarded(text)) is not text:
            count += 1
        return cell

    writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
    if header:
        writer.writerow(map(written, header))
    writer.writerows(map(written, row) for row in rows)
    return count


def _write_json_lines(stream: TextIO, header: list[str], rows: Rows) -> int:
    keys = distinct_names(header)
    for row in rows:
        record = dict(zip(keys, row, strict=True))
        if NO_KEY in row:
            record = {key: cell for key, cell in record.items() if cell is not NO_KEY}
        if isinstance(row, Keyed):
            record = dict.fromkeys(row.keys) | record
        stream.write(cells.as_json(record) + "\n")
    return 0


_AS_TEXT: dict[str, Callable[[Any, list[str], Rows], int]] = {
    **dict.fromkeys(["", ".csv", ".txt"], partial(_write_delimited, ",")),
    ".tsv": partial(_write_delimited, "\t"),
    **dict.fromkeys([".jsonl", ".ndjson"], _write_json_lines),
}
