"""Tables to xlsx workbooks."""

import math
import tempfile
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from itertools import chain
from typing import Any, BinaryIO

from ...basics.errors import InputError
from . import cells
from .carried import NO_KEY, Typed, Written, fits_float

# Excel's limits.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL, _EXACT_BELOW = 1_048_576, 16_384, 32_767, 10**15
_MOST_DECIMALS, _FIRST_YEAR = 30, 1900
_TIME_FORMS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss"}
_TIME_FORMS |= {timedelta: "[h]:mm:ss"}


def write(stream: BinaryIO, header: list[str], rows: Iterable[Sequence[Any]]) -> None:
    """A text is written as a string, which is never run as a formula."""
    import xlsxwriter
    from openpyxl.styles.numbers import BUILTIN_FORMATS_REVERSE as BUILT_IN

    with tempfile.TemporaryDirectory() as folder:
        book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": folder})
        sheet = book.add_worksheet()
        # A built-in format goes by its number, so that it follows the reader's locale.
        style = cache(lambda form: book.add_format({"num_format": BUILT_IN.get(form, form)}))
        for line, row in enumerate(chain([header], rows)):
            if line == _MOST_ROWS or len(row) > _MOST_COLUMNS:
                raise _too_much(f"{_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns")
            for column, cell in enumerate(row):
                value, form = (cell.value, cell.form) if type(cell) is Typed else (cell, None)
                if isinstance(value, bool):
                    sheet.write_boolean(line, column, value)
                elif type(value) is not str and (number := _as_number(value, form)):
                    value, form = number
                    sheet.write_number(line, column, _AllDigits(value), form and style(form))
                elif cell is not None and cell is not NO_KEY and cell != "":
                    if len(text := cells.as_text(cell)) > _LONGEST_CELL:
                        raise _too_much(
                            f"{_LONGEST_CELL:,} characters in a cell, and row {line + 1:,} of the "
                            f"sheet has {len(text):,} in column {header[column][:40]!r}"
                        )
                    _write_text(sheet, line, column, text)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


class _AllDigits(float):
    """XlsxWriter formats a number with 16 digits, and a float may need 17."""

    def __format__(self, spec: str) -> str:
        return repr(self).removesuffix(".0")


def _as_number(value: Any, form: str | None) -> tuple[float, str | None] | None:
    """With its number format. None for what a workbook can hold exactly only as text."""
    if isinstance(value, int):
        is_exact = abs(value) < _EXACT_BELOW or (form and fits_float(value))
        return (value, form) if is_exact else None
    if isinstance(value, Written | Decimal):
        if not fits_float(value):
            return None
        decimals = cells.as_text(value).partition(".")[2]
        is_fixed = decimals.isdecimal() and len(decimals) <= _MOST_DECIMALS
        return float(value), "0." + "0" * len(decimals) if is_fixed else None
    if isinstance(value, float):
        return (value, form) if math.isfinite(value) else None
    if type(value) in _TIME_FORMS and (form := form or _time_form(value)):
        from openpyxl.utils.datetime import to_excel

        return to_excel(value), form
    return None


def _time_form(value: Any) -> str | None:
    """Excel has no time zones, no negative times, and nothing finer than a millisecond."""
    is_span = isinstance(value, timedelta)
    fraction = value.microseconds if is_span else getattr(value, "microsecond", 0)
    is_early = value.days < 0 if is_span else getattr(value, "year", _FIRST_YEAR) < _FIRST_YEAR
    if is_early or fraction % 1000 or getattr(value, "tzinfo", None):
        return None
    return _TIME_FORMS[type(value)] + ".000" * bool(fraction)


def _write_text(sheet: Any, line: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML
        sheet.write_rich_string(line, column, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(line, column, text)


def _too_much(limit: str) -> InputError:
    return InputError(f"A workbook holds at most {limit}. Write a .csv or .parquet file.")
