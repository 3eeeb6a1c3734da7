"""From a file's records to a table: which of them is the header, and which are no rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from statistics import median
from typing import Any

from ...basics.errors import InputError
from ..notices import logger
from . import cells, columns
from .delimited import Record
from .layout import Layout
from .table import SAMPLED_ROWS, Empty, Table, in_parts

_TOTALS = re.compile(r"(?:(?:grand )?totals?|sum|average|mean):?")
_log = logger(__name__)


def record_parts(
    records: Iterator[Record], name: str, layout: Layout, whole: bool, list_of: Sequence[str]
) -> Iterator[Table]:
    """The first part settles the columns. Those with no header are named by number."""
    parts = in_parts(records, lambda record: sum(map(len, record.cells)), whole)
    first: list[Record] = []
    while not (filled := list(filter(_is_filled, first))):
        if (part := next(parts, None)) is None:
            raise Empty(f"{name} has only empty cells. Give a table with some rows.")
        first += part
    if header := _header(filled, name, layout, list_of):
        names, first = [cell.strip() for cell in header.cells], first[first.index(header) + 1 :]
    else:
        widths = Counter(len(record.cells) for record in filled)
        width = max(widths) if layout.header is False else widths.most_common(1)[0][0]
        names = [str(number) for number in range(1, width + 1)]
    width = len(names)
    body = chain(first, chain.from_iterable(parts))
    sample = [record.cells + [""] * width for record in filter(_is_filled, first[:SAMPLED_ROWS])]
    kept = _without_blanks(body, name, None if header else width, layout.header is False)
    if not layout.keeps_totals:
        kept = _without_totals(kept, Table(name, names, sample, None), layout.header is not False)
    parts = in_parts(kept, lambda record: sum(map(len, record.cells)), whole)
    for number, part in enumerate(chain([next(parts, [])], parts)):
        if not header:
            instead = "" if number else layout.advice(", or use {no_header}")
            _check_widths(part, width, name, instead)
        rows = [r.cells if len(r.cells) == width else _fitted(r, width, name, layout) for r in part]
        yield Table(name, names, rows, [record.line for record in part])


def _is_filled(record: Record) -> bool:
    return any(map(str.strip, record.cells))


def _header(
    filled: list[Record], name: str, layout: Layout, list_of: Sequence[str]
) -> Record | None:
    has_header = layout.header
    titles = 0 if has_header is False else _title_count(filled)
    if has_header is None:
        titles += _wide_title_count(filled[titles:])
        if not (titles or _starts_with_header(filled)):
            return None
        if list_of and not _stands_out(filled[titles:], list_of):
            advice = layout.advice(" If it is a header, pass {header}.")
            _log.info("Line %d of %s is read as a row.%s", filled[titles].line, name, advice)
            return None
    if titles:
        line = filled[titles].line
        _log.info("The header of %s is line %d; what is above it is left out.", name, line)
    if has_header is None and sum(map(cells.reads_as_sentence, filled[titles].cells)) > 1:
        _log.warning(
            "Line %d of %s is read as its header. If it is a row of data, correct its label.",
            *(filled[titles].line, name),
        )
    return None if has_header is False else filled[titles]


def _without_blanks(
    records: Iterator[Record], name: str, width: int | None, keeps_last: bool
) -> Iterator[Record]:
    """With no header, rows are known by their place, so blank ones of this `width` stay.

    Those at the end hold no row in its place, and so stay only with `keeps_last`.
    """
    waiting: list[Record] = []
    dropped, told = None, False
    for record in records:
        if _is_filled(record):
            if dropped and not told:
                _log.info("Blank rows of %s, such as line %d, are left out.", name, dropped.line)
                told = True
            yield from waiting
            waiting.clear()
            yield record
        elif width == max(1, len(record.cells)):
            waiting.append(Record(record.line, record.cells or [""]))
        else:
            dropped = dropped or record
    yield from waiting * keeps_last


def _without_totals(records: Iterator[Record], sample: Table, may_drop: bool) -> Iterator[Record]:
    """A spreadsheet's last row may sum up the others, and would pass for one with a wild label."""
    last = next(records, None)
    if last is None:
        return
    for record in records:
        yield last
        last = record
    word, *others = [column for column, cell in enumerate(last.cells) if cell.strip()] or [0]
    numbers = [cells.number(last.cells[column]) for column in others]
    if others and None not in numbers and _TOTALS.fullmatch(cells.folded(last.cells[word])):
        texts = set(columns.text_columns(sample, 2))
        if may_drop and not (word in texts and texts.intersection(others)):
            _log.warning(
                "Line %d of %s looks like a row of totals, and is left out.", last.line, sample.name
            )
            return
        _log.warning(
            "Line %d of %s is read as a row. If it is a total, delete it.", last.line, sample.name
        )
    yield last


def _check_widths(records: list[Record], width: int, name: str, instead: str) -> None:
    if wide := next((record for record in records if any(record.cells[width:])), None):
        raise InputError(
            f"{name} seems to have no header, and line {wide.line:,} has {len(wide.cells)} cells "
            f"where most have {width}. If they are further columns, add a header that names them "
            f"all{instead}. If a text contains the delimiter, put quotes around it."
        )


def _title_count(records: list[Record]) -> int:
    """How many records stand above a header. Unlike it, they leave most columns empty."""
    filled = [sum(map(bool, map(str.strip, record.cells))) for record in records[:SAMPLED_ROWS]]
    usual = sorted(filled)[len(filled) // 2]
    for count, record in enumerate(records[:10]):
        corner = not record.cells[0].strip()  # above an index, as pandas writes it
        if filled[count] + corner >= max(2, usual):
            if usual < 2 and _heads_list(records[0], record, count):
                return 0
            return count if _starts_with_header(records[count:]) else 0
    return 0


def _heads_list(first: Record, wider: Record, rows_apart: int) -> bool:
    """Under a short name, with no gap, a wider row is one with a remark beside it."""
    is_name = len(" ".join(first.cells).split()) <= 2 and len(first.cells) == len(wider.cells)
    return is_name and wider.line - first.line == rows_apart


def _wide_title_count(records: list[Record]) -> int:
    """A title with a comma is as wide as a table of two columns, which only its names give away."""
    for count, (record, below) in enumerate(pairwise(records[:10])):
        if columns.names_both_sides(record.cells):
            return count if any(map(cells.reads_as_sentence, below.cells)) else 0
        if sum(map(cells.reads_as_sentence, record.cells)) > 1:
            break
    return 0


def _starts_with_header(records: list[Record]) -> bool:
    first, *others = (record.cells for record in records[:SAMPLED_ROWS])
    above_labels = [
        cell
        for column, cell in enumerate(first)
        if cells.all_labels([row[column] for row in others if column < len(row)])
    ]
    if any(cell.strip() for cell in above_labels):
        return not cells.all_labels(above_labels)
    return not any(map(cells.reads_as_sentence, first))


def _stands_out(records: list[Record], usual: Sequence[str]) -> bool:
    """Whether the first row shows that it is a header. In a list, any short row may look like one.

    It does if it has a name that textsim looks for, or a cell of another kind than its column.
    """
    first, *others = (record.cells for record in records[:SAMPLED_ROWS])
    names = "|".join(["id", "name", "title", *usual])
    for column, cell in enumerate(first):
        words = cells.folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell))
        below = [row[column] for row in others if column < len(row) and row[column].strip()]
        lengths = [len(own.split()) for own in below] or [0]
        is_known = re.fullmatch(rf"(?:.+ )?(?:{names})s?", words)
        is_word = not any(map(str.isdigit, cell)) if words else column == 0  # above pandas' index
        is_above_prose = 0 < len(cell.split()) < min(lengths) and median(lengths) > 4
        if is_known or is_above_prose or (is_word and cells.all_labels(below)):
            return True
    return columns.names_both_sides(first)


def _fitted(record: Record, width: int, name: str, layout: Layout) -> list[Any]:
    if any(map(str.strip, record.cells[width:])):
        raise InputError(
            f"Line {record.line:,} of {name} has {len(record.cells)} cells, but the table has "
            f"{width} columns. Put quotes around a text that contains the delimiter."
            + layout.advice(" Or name another delimiter with {delimiter}.")
        )
    return [*record.cells[:width], *[None] * (width - len(record.cells))]
