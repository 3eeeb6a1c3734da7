"""Tables from and to xlsx workbooks."""

import logging
import math
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from itertools import chain
from typing import Any, BinaryIO

from . import cells
from .delimited import Record

MAGIC = b"PK\x03\x04"

# Excel's limits.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL, _EXACT_BELOW = 1_048_576, 16_384, 32_767, 10**15
_log = logging.getLogger(__name__)


def records(stream: BinaryIO, name: str) -> Iterator[Record]:
    """Those of the first visible sheet with anything in it. A formula gives its saved value."""
    from openpyxl import load_workbook  # slow to import

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, and other things unused here
            book = load_workbook(stream, read_only=True, data_only=True)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            sheets = [sheet for sheet in visible if next(_records(sheet), None)]
        if len(sheets) > 1:
            _log.warning(
                "%s has %d sheets, and only %r is read. To read another, move it to the front.",
                *(name, len(sheets), sheets[0].title),
            )
        for sheet in sheets[:1]:
            yield from _records(sheet)
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise ValueError(
            f"{name} is not a text file, and not a workbook that can be read ({error!s:.100}). "
            "Save it as .xlsx or as CSV."
        ) from error


def _records(sheet: Any) -> Iterator[Record]:
    """Rows are as wide as the widest so far, since a workbook leaves out empty cells."""
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs save wrong ones
    width = 0
    for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
        found = [unescape(value) if isinstance(value, str) else _shown(value) for value in row]
        while found and not found[-1].strip():
            found.pop()
        width = max(width, len(found))
        if found:
            found = [cell.replace("\r\n", "\n").replace("\r", "\n") for cell in found]
            yield Record(line, found + [""] * (width - len(found)))


def _shown(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)


def write(stream: BinaryIO, header: list[str], rows: Iterable[Sequence[Any]]) -> None:
    """A text is written as a string, which is never run as a formula."""
    import xlsxwriter

    with tempfile.TemporaryDirectory() as folder:
        book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": folder})
        sheet = book.add_worksheet()
        for line, row in enumerate(chain([header], rows)):
            if line == _MOST_ROWS or len(row) > _MOST_COLUMNS:
                raise _too_much(f"{_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns")
            for column, value in enumerate(row):
                if isinstance(value, bool):
                    sheet.write_boolean(line, column, value)
                elif _is_number(value):
                    sheet.write_number(line, column, value)
                elif value is not None and value != "":
                    if len(text := cells.as_text(value)) > _LONGEST_CELL:
                        raise _too_much(f"{_LONGEST_CELL:,} characters in a cell")
                    _write_text(sheet, line, column, text)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def _write_text(sheet: Any, line: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML
        sheet.write_rich_string(line, column, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(line, column, text)


def _is_number(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int) and abs(value) < _EXACT_BELOW


def _too_much(limit: str) -> ValueError:
    return ValueError(f"A workbook holds at most {limit}. Write a .csv or .parquet file.")
