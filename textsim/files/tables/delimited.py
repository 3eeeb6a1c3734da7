"""From the text of a CSV or TSV file to its records."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...basics.errors import InputError
from .guard import unguarded
from .layout import Layout

_DELIMITERS = ",;\t|"
_SAMPLE, _LONGEST_CELL = 20_000, 100_000_000  # characters
_CELL = r'(?:"(?:[^"]++|"")*+"|[^"\t\n]*+)'
_QUOTED_AS_CSV = re.compile(rf"{_CELL}(?:[\t\n]{_CELL})*+")
_GUARD_NOTICE = (
    "In cells such as %r on line %d of %s, the first apostrophe only stops a spreadsheet from "
    "seeing a formula, and is not read as text."
)

_log = logging.getLogger(__name__)


class Record(NamedTuple):
    line: int  # on which it starts
    cells: list[str]


class _OpenQuote(Exception):
    """With the line on which its record starts."""


def records(head: str, rest: Iterator[str], name: str, layout: Layout) -> Iterator[Record]:
    """The text comes in blocks of whole lines. The first tells the delimiter."""
    delimiter, blocks = layout.delimiter or _delimiter(head), chain([head], rest)
    first_line = head.lstrip().partition("\n")[0]
    spaced = 0 < first_line.count(delimiter) == first_line.count(f"{delimiter} ")
    rows = _tab_separated(blocks) if delimiter == "\t" else _parsed(blocks, 1, delimiter, spaced)
    try:
        yield from _unguarded(rows, name)
    except _OpenQuote as error:
        raise InputError(
            f"Line {error.args[0]:,} of {name} opens a quote that does not close at the end of a "
            f"cell, within {_LONGEST_CELL:,} characters. Put the whole cell in quotes, and write "
            'each quote inside it as "".'
            + layout.advice(" Or name another delimiter with {delimiter}.")
        ) from None


def _unguarded(records: Iterator[Record], name: str) -> Iterator[Record]:
    told = False
    for record in records:
        for column, cell in enumerate(record.cells):
            if cell[:1] == "'" and (text := unguarded(cell)) != cell:
                record.cells[column] = text
                if not told:
                    _log.info(_GUARD_NOTICE, cell[:40], record.line, name)
                    told = True
        yield record


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, blocks))


def _delimiter(text: str) -> str:
    sample = text[: text.find("\n", _SAMPLE) + 1] or text
    lines = [line for line in sample.split("\n") if line.strip()]
    # Prose is full of commas, but a header has only what separates it. A title is prose.
    first = re.sub("[,;] ", "", lines[0])
    recurring = [d for d in _DELIMITERS if d in first and sum(d in line for line in lines) > 1]
    candidates = recurring or list(_DELIMITERS)
    # Such files are often not CSV at all: their quotes are part of the text.
    if "\t" in candidates and 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        return "\t"
    from clevercsv import Sniffer  # slow to import

    dialect = Sniffer().sniff(sample.replace("\0", ""), delimiters=candidates)
    return str((dialect and dialect.delimiter) or candidates[0])


def _tab_separated(blocks: Iterator[str]) -> Iterator[Record]:
    """Spreadsheets quote these as they do CSV, and corpora such as STS quote nothing.

    The first block with a quote tells which it is.
    """
    line, settled = 1, False
    for block in blocks:
        if not settled and '"' in block:
            following, settled = next(blocks, ""), True
            # A block may end inside a cell.
            if _is_quoted(block + '"' * (block.count('"') % 2 if following else 0)):
                yield from _parsed(chain([block, following], blocks), line, "\t")
                return
            block += following
        yield from _split(block, line)
        line += block.count("\n")


def _split(text: str, first_line: int) -> Iterator[Record]:
    lines = text.removesuffix("\n").split("\n") if text else []
    return (Record(number, line.split("\t")) for number, line in enumerate(lines, first_line))


def _is_quoted(text: str) -> bool:
    if not _QUOTED_AS_CSV.fullmatch(text):
        return False
    widths = [len(line.cells) for line in _split(text.removesuffix('\n"'), 1) if line.cells != [""]]
    lines_are_rows = min(widths) >= widths[0] > 1
    cells = (cell for record in _parsed([text], 1, "\t") for cell in record.cells)
    return not (lines_are_rows and any("\n" in cell for cell in cells))


def _parsed(
    blocks: Iterable[str], first_line: int, delimiter: str, spaced: bool = False
) -> Iterator[Record]:
    csv.field_size_limit(_LONGEST_CELL)  # the default is less than a long document
    reader = csv.reader(lines_of(blocks), delimiter=delimiter, strict=True, skipinitialspace=spaced)
    line = first_line
    try:
        for cells in reader:
            yield Record(line, cells)
            line = first_line + reader.line_num
    except csv.Error:
        raise _OpenQuote(line) from None
