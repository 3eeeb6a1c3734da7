"""Texts with their names and their other cells: a file's lines, a table's rows, or documents."""

import logging
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..basics.errors import InputError
from ..basics.validation import argument
from .decoding import STANDARD_STREAM, name_of, read_text
from .documents.folders import read_folder, real_path, tell_what_is_left_out
from .documents.formats import READERS, read_document
from .tables import cells, columns
from .tables.layout import Layout
from .tables.reading import is_table, read_table
from .tables.table import Table

_PIPED = "Each piped line is read as one text. If the input is a table, name its column with %s."
_log = logging.getLogger(__name__)


class Choice(NamedTuple):
    """Which columns of a table to read."""

    argument: str  # the one that names the columns of the texts
    texts: tuple[str, ...] = ()  # several are joined by spaces
    id: str | None = None
    usual: tuple[str, ...] = ("text",)  # the names of the columns to take if none is given


class NamedTexts(NamedTuple):
    """A row for each text, also for a blank one."""

    names: Sequence[Any]
    texts: Sequence[str]
    header: list[str]  # of all the columns, those of the names and the texts too
    cells: Callable[[int], Sequence[Any]]  # of a row
    spare: Sequence[int] = ()  # the columns that hold neither the names nor the texts
    are_numbered: bool = False  # whether the names are the numbers of lines or rows
    table: Table | None = None
    chosen: Sequence[int] = ()  # the columns that hold the texts

    @classmethod
    def of_lines(cls, lines: Sequence[str], first: int) -> "NamedTexts":
        names = range(first, first + len(lines))
        return cls(names, lines, ["text"], lambda row: [lines[row]], are_numbered=True)

    @classmethod
    def of_table(cls, table: Table, choice: Choice) -> "NamedTexts":
        named = _id_column(table, choice.id)
        given = list(map(str, choice.texts))
        chosen = [columns.find(table, name) for name in given]
        if table.lines and any(name.isdecimal() and name not in table.header for name in given):
            _tell_of_header(table, chosen[0])
        chosen = chosen or [_text_column(table, choice, named)]
        if len(chosen) == 1:
            texts = [text or "" for text in columns.texts(table, chosen[0], skip_missing=True)]
        else:
            texts = [
                " ".join(filter(None, (cells.plain(row[n]) for n in chosen))) for row in table.rows
            ]
        names = range(1, len(texts) + 1) if named is None else [row[named] for row in table.rows]
        spare = [column for column in range(len(table.header)) if column not in (*chosen, named)]
        row_cells = table.rows.__getitem__
        return cls(names, texts, table.header, row_cells, spare, named is None, table, chosen)

    @property
    def filled(self) -> list[int]:
        """The rows whose texts are not blank."""
        return [row for row, text in enumerate(self.texts) if text and not text.isspace()]

    def parts(self, rows: list[int]) -> list[list[str]]:
        """The texts of these rows, with a list for each column that they were joined from."""
        if len(self.chosen) < 2:
            return [list(map(self.texts.__getitem__, rows))]
        return [[cells.plain(self.cells(row)[column]) for row in rows] for column in self.chosen]

    def take(self, rows: list[int]) -> "NamedTexts":
        names, texts = ([values[row] for row in rows] for values in (self.names, self.texts))
        return self._replace(names=names, texts=texts, cells=lambda row: self.cells(rows[row]))


def read_both(
    queries: Path, searched: Path, a: Choice, b: Choice, layout: Layout
) -> tuple[NamedTexts, NamedTexts]:
    """The same object twice if they are the same column of one file."""
    if real_path(searched) == real_path(queries):
        rows = read_named(queries, a._replace(texts=a.texts or b.texts), layout)
        if not (a.texts and b.texts) or a.texts == b.texts:
            return rows, rows
        if queries == STANDARD_STREAM:
            raise InputError(
                "Two columns cannot be compared when the table comes from standard input. Save it "
                "as a file first."
            )
        others = read_named(queries, b, layout)
        return rows, rows if others.texts == rows.texts else others
    # Beside a table, a plain file stays one whatever the layout says.
    tables = is_table(queries) or bool(a.texts), is_table(searched) or bool(b.texts)
    of_a, of_b = (layout if tabular or not any(tables) else Layout() for tabular in tables)
    return read_named(queries, a, of_a), read_named(searched, b, of_b)


def read_named(path: Path, choice: Choice, layout: Layout) -> NamedTexts:
    if path.is_dir():
        tell_what_is_left_out(folder := read_folder(path, []))
        files = [file.relative_to(path).as_posix() for file in folder.documents]
        named = _documents(files, [document.text for document in folder.documents.values()])
    elif path.suffix.lower() in READERS.keys() - {".txt"}:
        named = _documents([path.name], [read_document(path)])
    elif is_table(path) or choice.texts or layout.is_given:
        has_names = not all(str(name).isdecimal() for name in (*choice.texts, choice.id or 1))
        table = read_table(path, layout, list_of=() if has_names else choice.usual)
        named = NamedTexts.of_table(table, choice)
    else:
        lines = read_text(path).removesuffix("\n").split("\n")
        if path == STANDARD_STREAM and _looks_like_table(lines):
            _log.warning(_PIPED, argument(choice.argument))
        named = NamedTexts.of_lines(lines, 1)._replace(texts=list(map(str.strip, lines)))
    if not any(named.texts):
        raise InputError(
            f"{name_of(path)} holds no texts. Give a file with one text per line, a table, or a "
            "folder of documents."
        )
    return named


def _documents(files: list[str], texts: list[str]) -> NamedTexts:
    texts = list(map(str.strip, texts))
    return NamedTexts(files, texts, ["file", "text"], lambda row: [files[row], texts[row]])


def _tell_of_header(table: Table, column: int) -> None:
    if table.layout.header is None:
        _log.warning(
            "%r is read as the header of %s. If it is a text, pass %s.",
            *(table.header[column][:40], table.name, argument("header", False)),
        )


def _looks_like_table(lines: list[str]) -> bool:
    counts = {len(re.findall(r"\t|[,;](?! )", line)) for line in lines[:3]}
    return len(lines) > 1 and (lines[0].startswith('{"') or (len(counts) == 1 and 0 not in counts))


def _id_column(table: Table, name: str | None) -> int | None:
    if name is not None:
        return columns.find(table, str(name))
    return columns.by_spelling(table, {"id": ("id",)})["id"]


def _text_column(table: Table, choice: Choice, named: int | None) -> int:
    if (column := columns.by_spelling(table, {"text": choice.usual})["text"]) is not None:
        if len(choice.usual) > 1 < len(table.header):
            _log.info("Reading column %r of %s.", table.header[column], table.name)
        return column
    if len(table.header) == 1:
        if table.header != ["1"]:
            _tell_of_header(table, 0)
        return 0
    candidates = [n for n in columns.text_columns(table, 1) if n != named]
    if len(candidates) != 1:
        raise InputError(
            f"Cannot tell which column of {table.name} holds the texts. Name it with "
            f"{argument(choice.argument)}. {columns.listed(table)}"
        )
    _log.info("Reading column %r of %s.", table.header[candidates[0]], table.name)
    return candidates[0]
