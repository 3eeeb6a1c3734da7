"""From the text of a CSV or TSV file to its records."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...basics.errors import InputError
from ..notices import logger
from .guard import unguarded
from .layout import Layout

_SAMPLE, _LONGEST_CELL = 200_000, 100_000_000  # characters
_ONE_COLUMN = "\uffff"  # as a delimiter; no text has this character
_CELL = r'(?:"(?:[^"]++|"")*+"|[^"\t\n]*+)'
_QUOTED_AS_CSV = re.compile(rf"{_CELL}(?:[\t\n]{_CELL})*+")
_GUARD_NOTICE = (
    "In cells such as %r on line %d of %s, the first apostrophe only stops a spreadsheet from "
    "seeing a formula, and is not read as text."
)

_log = logger(__name__)


class Record(NamedTuple):
    line: int  # on which it starts
    cells: list[str]


def records(head: str, rest: Iterator[str], name: str, layout: Layout) -> Iterator[Record]:
    """The text comes in blocks of whole lines. The first tells the delimiter."""
    delimiter, blocks = layout.delimiter or _delimiter(head), chain([head], rest)
    csv.field_size_limit(_LONGEST_CELL)  # the default is less than a long document
    if delimiter == "\t":
        rows = _tab_separated(blocks)
    else:
        first = head.lstrip().partition("\n")[0]
        spaced = 0 < first.count(delimiter) == first.count(f"{delimiter} ")
        lines = lines_of(blocks)
        rows = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced)
    line, told = 1, False
    try:
        for cells in rows:
            for column, cell in enumerate(cells):
                if cell[:1] == "'" and (text := unguarded(cell)) != cell:
                    cells[column] = text
                    if not told:
                        _log.info(_GUARD_NOTICE, cell[:40], line, name)
                        told = True
            yield Record(line, cells)
            line += 1 + "".join(cells).count("\n")
    except csv.Error:
        raise InputError(
            f"Line {line:,} of {name} opens a quote that does not close at the end of a cell, "
            f"within {_LONGEST_CELL:,} characters. Put the whole cell in quotes, and write each "
            'quote inside it as "".' + layout.advice(" Or name another delimiter with {delimiter}.")
        ) from None


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, blocks))


def _delimiter(text: str) -> str:
    """The one that gives the most regular rows.

    CleverCSV's sniffer also wants cells to be numbers or words, and so cuts prose at its commas.
    """
    from clevercsv.detect_pattern import pattern_score  # slow to import
    from clevercsv.dialect import SimpleDialect

    sample = text[: text.find("\n", _SAMPLE) + 1] or text
    lines = list(filter(None, map(str.strip, sample.split("\n"))))
    if sum("\t" in line for line in lines) >= 0.9 * len(lines):
        return "\t"  # as in STS, whose stray quotes would hide its rows from CleverCSV
    samples = sample, re.sub("[,;] ", " ", sample)  # the punctuation of prose counts half

    def regularity(delimiter: str) -> float:
        for_one_cell = 0.1 if delimiter == _ONE_COLUMN else 0  # a row of two scores 0.5
        dialect = SimpleDialect(delimiter, '"', "")
        return sum(pattern_score(own, dialect, for_one_cell) for own in samples)

    return max(["\t", ";", "|", ",", _ONE_COLUMN], key=regularity)


def _tab_separated(blocks: Iterator[str]) -> Iterator[list[str]]:
    """Spreadsheets quote these as they do CSV, and corpora such as STS quote nothing."""
    for block in blocks:
        if '"' in block:
            following = next(blocks, "")
            quote = '"' if _is_quoted(block, bool(following)) else None
            lines = lines_of(chain([block, following], blocks))
            yield from csv.reader(lines, delimiter="\t", quotechar=quote, strict=True)
        else:
            yield from csv.reader(io.StringIO(block), delimiter="\t")


def _is_quoted(block: str, goes_on: bool) -> bool:
    """Whether every quote stands where a spreadsheet puts one, and none would merge whole rows."""
    lines = list(filter(None, block.split("\n")))
    tabs = [line.count("\t") for line in lines]
    merges_rows = min(tabs) >= tabs[0] > 0 and any(line.count('"') % 2 for line in lines)
    closing = '"' * (goes_on and block.count('"') % 2)  # a block may end inside a cell
    return not merges_rows and bool(_QUOTED_AS_CSV.fullmatch(block + closing))
