"""Tables from and to xlsx workbooks."""

import logging
import math
import re
import tempfile
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from ...errors import InputError
from ...validation import did_you_mean
from ..unpacking import xml_bytes
from . import cells
from .delimited import Record
from .layout import Layout

MAGIC = b"PK\x03\x04"

_MOST_XML = 2_000_000_000  # bytes
# Excel's limits.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL, _EXACT_BELOW = 1_048_576, 16_384, 32_767, 10**15
_DATE_FORMS = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_log = logging.getLogger(__name__)


def records(stream: BinaryIO, name: str, layout: Layout) -> Iterator[Record]:
    """By default, of the first visible sheet that is not empty. A formula gives its last value."""
    from openpyxl import load_workbook  # slow to import

    with _parsing(name):
        size = xml_bytes(stream)
    if size > _MOST_XML:
        raise InputError(
            f"{name} unpacks to {size / 1e9:,.1f} GB, but the limit for a workbook is "
            f"{_MOST_XML / 1e9:g} GB. Save it as CSV."
        )
    with _parsing(name), warnings.catch_warnings(action="ignore"):  # about styles and the like
        sheets = load_workbook(stream, read_only=True, data_only=True).worksheets
        filled = [s for s in sheets if s.sheet_state == "visible" and next(_records(s), None)]
    if (sheet := layout.sheet) is not None:
        titles = [s.title for s in sheets]
        filled = [s for s in sheets if cells.folded(s.title) == cells.folded(sheet)]
        if not filled:
            raise InputError(
                f"{name} has no sheet {sheet!r}.{did_you_mean(sheet, titles)} It has "
                f"{', '.join(map(repr, titles))}."
            )
    elif len(filled) > 1:
        _log.warning(
            "Only the sheet %r of %s is read. To read %s instead, make it the first sheet%s.",
            *(filled[0].title, name, " or ".join(repr(s.title) for s in filled[1:])),
            layout.advice(" or name it with {sheet}"),
        )
    with _parsing(name):
        yield from _records(filled[0], fill=True) if filled else ()


def has_several_sheets(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive:
        sheets = [name for name in archive.namelist() if re.search(r"sheets/[^/]+\.xml$", name)]
    return len(sheets) > 1


@contextmanager
def _parsing(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{name} is not a text file, and not a workbook that can be read ({error!s:.100}). "
            "Save it as .xlsx or as CSV."
        ) from error


def _records(sheet: Any, fill: bool = False) -> Iterator[Record]:
    """Rows are as wide as the widest so far, since a workbook leaves out empty cells."""
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs save wrong ones
    width, merged = 0, _merged_downwards(sheet) if fill else {}
    above: dict[int, tuple[int, str]] = {}  # by column: a merged cell's last line, and its text
    for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
        texts = [unescape(value) if isinstance(value, str) else _shown(value) for value in row]
        above = {column: cell for column, cell in above.items() if cell[0] >= line}
        for column, (_, text) in above.items() if any(texts) else ():
            texts += [""] * (column + 1 - len(texts))
            texts[column] = text
        above |= {n: (last, texts[n]) for n, last in merged.get(line, ()) if n < len(texts)}
        while texts and not texts[-1].strip():
            texts.pop()
        width = max(width, len(texts))
        if texts:
            texts = [re.sub("\r\n?", "\n", cell) if "\r" in cell else cell for cell in texts]
            yield Record(line, texts + [""] * (width - len(texts)))


def _merged_downwards(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """By first line: the column, from 0, and the last line. openpyxl streams without them."""
    from openpyxl.utils import range_boundaries

    merged: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as xml:  # noqa: SLF001
        rest = b""
        while block := xml.read(1 << 20):
            tags, _, rest = (rest + block).rpartition(b">")
            for area in _MERGED.findall(tags):
                column, first, _, last = range_boundaries(area.decode())
                merged.setdefault(first, []).append((column - 1, last))
    return merged


class _Typed(str):
    """A number, a date or a truth value as text. Another workbook gets the value again."""

    value: Any


def _shown(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    shown = _Typed(str(value).upper() if isinstance(value, bool) else value)
    shown.value = value
    return shown


def write(stream: BinaryIO, header: list[str], rows: Iterable[Sequence[Any]]) -> None:
    """A text is written as a string, which is never run as a formula."""
    import xlsxwriter

    with tempfile.TemporaryDirectory() as folder:
        book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": folder})
        sheet = book.add_worksheet()
        dates = {kind: book.add_format({"num_format": form}) for kind, form in _DATE_FORMS.items()}
        for line, row in enumerate(chain([header], rows)):
            if line == _MOST_ROWS or len(row) > _MOST_COLUMNS:
                raise _too_much(f"{_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns")
            for column, value in enumerate(row):
                value = value.value if isinstance(value, _Typed) else value
                if type(value) in dates and not getattr(value, "tzinfo", None):
                    sheet.write_datetime(line, column, value, dates[type(value)])
                elif isinstance(value, bool):
                    sheet.write_boolean(line, column, value)
                elif _is_number(value):
                    sheet.write_number(line, column, value)
                elif value is not None and value != "":
                    if len(text := cells.as_text(value)) > _LONGEST_CELL:
                        raise _too_much(
                            f"{_LONGEST_CELL:,} characters in a cell, and row {line + 1:,} of the "
                            f"sheet has {len(text):,} in column {header[column][:40]!r}"
                        )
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


def _too_much(limit: str) -> InputError:
    return InputError(f"A workbook holds at most {limit}. Write a .csv or .parquet file.")
