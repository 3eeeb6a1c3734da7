"""A user's table, from CSV, TSV or JSON."""

import json
import logging
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import cells, delimited
from .decoding import name_of, read_text
from .delimited import Record

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
SAMPLED_ROWS = 200  # enough to tell what a column holds

_STARTS_AS_JSON = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"|\[\s*\]\s*$)')
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Table:
    """Rows of equal length. A cell is a string, a JSON value, or None where the row lacks it."""

    name: str
    header: list[str]
    rows: list[list[Any]]
    lines: list[int] | None  # on which the rows start; a JSON array's are not known

    def place(self, row: int) -> str:
        return f"line {self.lines[row]:,}" if self.lines else f"record {row + 1:,}"


def read_table(path: Path, delimiter: str | None = None, header: bool | None = None) -> Table:
    """What is None is worked out from the file. Columns with no header are named by number."""
    text, name = read_text(path), name_of(path)
    if not text.strip():
        raise ValueError(f"{name} is empty. Give a table with some rows.")
    if not delimiter and (path.suffix.lower() in JSON_SUFFIXES or _STARTS_AS_JSON.match(text)):
        return _from_json(text, name)
    return _from_records(delimited.records(text, name, delimiter), name, header)


def _from_json(text: str, name: str) -> Table:
    if text.lstrip().startswith("[") and not text.lstrip("[ \n").startswith('"'):
        lines, objects = None, _json(text, name, 1)
    else:
        numbered = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        lines, objects = [n for n, _ in numbered], [_json(line, name, n) for n, line in numbered]
    if not objects:
        raise ValueError(f"{name} has no records. Give a table with some rows.")
    table = Table(name, [], [], lines)
    for row, found in enumerate(objects):
        if not isinstance(found, dict):
            raise ValueError(
                f'In {name}, {table.place(row)} is not an object such as {{"a": "…", "b": "…"}}.'
            )
    table.header.extend(dict.fromkeys(key for found in objects for key in found))
    table.rows.extend(list(map(found.get, table.header)) for found in objects)
    return table


def _json(text: str, name: str, line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"Line {line + error.lineno - 1:,} of {name} is not JSON: {error.msg} at character "
            f"{error.colno:,}. Write one object a line, or one array of objects."
        ) from None


def _from_records(records: list[Record], name: str, header: bool | None) -> Table:
    if not records:
        raise ValueError(f"{name} has only empty cells. Give a table with some rows.")
    titles = 0 if header is False else _title_count(records)
    if titles:
        line = records[titles].line
        _log.info("The header of %s is line %d; what is above it is left out.", name, line)
    if titles or header or (header is None and _starts_with_header(records)):
        names, records = [cell.strip() for cell in records[titles].cells], records[titles + 1 :]
    else:
        widths = Counter(len(record.cells) for record in records)
        width = max(widths) if header is False else widths.most_common(1)[0][0]
        names = [str(number) for number in range(1, width + 1)]
        if header is None and (wide := next((r for r in records if any(r.cells[width:])), None)):
            raise ValueError(
                f"{name} seems to have no header, and line {wide.line:,} has {len(wide.cells)} "
                f"cells where most have {width}. If they are further columns, pass --no-header. If "
                "a text contains the delimiter, put quotes around it."
            )
    rows = [_fitted(record, len(names), name) for record in records]
    return Table(name, names, rows, [record.line for record in records])


def _title_count(records: list[Record]) -> int:
    """How many records stand above a header. Unlike it, they leave most columns empty."""
    filled = [sum(map(bool, map(str.strip, record.cells))) for record in records[:SAMPLED_ROWS]]
    usual = sorted(filled)[len(filled) // 2]
    for count, record in enumerate(records[:10]):
        corner = not record.cells[0].strip()  # above an index, as pandas writes it
        if filled[count] + corner >= max(2, usual):
            return count if _starts_with_header(records[count:]) else 0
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


def _fitted(record: Record, width: int, name: str) -> list[Any]:
    if any(map(str.strip, record.cells[width:])):
        raise ValueError(
            f"Line {record.line:,} of {name} has {len(record.cells)} cells, but the table has "
            f"{width} columns. Put quotes around a text that contains the delimiter, or name "
            "another one with --delimiter."
        )
    return [*record.cells[:width], *[None] * (width - len(record.cells))]
