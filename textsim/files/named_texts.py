"""Texts with their names and their other cells: a file's lines, a table's rows, or documents."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..basics.arrays import Array
from ..basics.errors import InputError
from ..basics.validation import argument
from .decoding import STANDARD_STREAM, decoded, name_of, read_blocks, read_text
from .documents.folders import read_folder, real_path, tell_what_is_left_out
from .documents.formats import READERS, read_document
from .notices import logger
from .tables import cells, columns
from .tables.layout import Layout
from .tables.reading import is_table, read_table, table_parts
from .tables.table import Table

_PIPED = "Each piped line is read as one text. If the input is a table, name its column with %s."
_log = logger(__name__)


class Choice(NamedTuple):
    """Which columns of a table to read."""

    argument: str  # the one that names the columns of the texts
    texts: tuple[str, ...] = ()  # several are joined by spaces
    id: str | None = None
    usual: tuple[str, ...] = ("text",)  # the names of the columns to take if none is given

    @property
    def list_of(self) -> tuple[str, ...]:
        """As `read_table` takes it. A table whose columns are asked for by name has a header."""
        has_names = not all(str(name).isdecimal() for name in (*self.texts, self.id or 1))
        return () if has_names else self.usual

    def settled(self, first: "NamedTexts") -> "Choice":
        """With the columns of a table's first part, for the other parts."""
        names, is_unique = first.header, len(set(first.header)) == len(first.header)
        return self._replace(
            texts=tuple(names[n] if is_unique else str(n + 1) for n in first.chosen)
        )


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
    def types(self) -> dict[int, Any]:
        return self.table.types if self.table else {}

    @property
    def filled(self) -> list[int]:
        """The rows whose texts are not blank."""
        return [row for row, text in enumerate(self.texts) if text and not text.isspace()]

    def parts(self, rows: list[int]) -> list[list[str]]:
        """The texts of these rows, with a list for each column that they were joined from."""
        if len(self.chosen) < 2:
            return [list(map(self.texts.__getitem__, rows))]
        return [[cells.plain(self.cells(row)[column]) for row in rows] for column in self.chosen]

    def vectors(self, name: str) -> list[Array | None]:
        """From a column of lists, which in CSV are written as JSON. A blank text needs none."""
        if self.table is None:
            raise InputError(
                f"Only a table can have a column of vectors. Leave {argument('vectors')} out."
            )
        column, found = columns.find(self.table, name), list[Array | None]()
        for row, text in enumerate(self.texts):
            cell = self.cells(row)[column]
            try:
                own = json.loads(cell) if isinstance(cell, str) and text.strip() else cell
                found.append(np.array(own, float) if text.strip() else None)
            except (TypeError, ValueError):
                raise InputError(
                    f"In {self.table.name}, column {name!r} has {cell!r:.40} for {text[:40]!r}. A "
                    "vector is a list of numbers, such as [0.1, 0.7]."
                ) from None
        return found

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
    of_a, of_b = layouts_of([(queries, a), (searched, b)], layout)
    return read_named(queries, a, of_a), read_named(searched, b, of_b)


def layouts_of(files: Sequence[tuple[Path, Choice]], layout: Layout) -> list[Layout]:
    """Beside a table, a plain file stays one whatever the layout says."""
    tables = [is_table(path) or bool(choice.texts) for path, choice in files]
    return [layout if tabular or not any(tables) else Layout() for tabular in tables]


def read_named(path: Path, choice: Choice, layout: Layout) -> NamedTexts:
    if is_documents(path):
        named = _documents(path)
    elif _is_read_as_table(path, choice, layout):
        named = NamedTexts.of_table(read_table(path, layout, choice.list_of), choice)
    else:
        named = _lines(read_text(path), 1)
        if path == STANDARD_STREAM and _looks_like_table(named.texts):
            _log.warning(_PIPED, argument(choice.argument))
    if not any(named.texts):
        raise no_texts(path)
    return named


def named_parts(
    path: Path, choice: Choice, layout: Layout, same_columns: bool = True
) -> Iterator[NamedTexts]:
    """What `read_named` gives for a table or for lines, some thousands of rows at a time."""
    first = 1
    if not _is_read_as_table(path, choice, layout):
        for block in decoded(read_blocks(path), name_of(path)):
            yield (named := _lines(block, first))
            first += len(named.texts)
        return
    for table in table_parts(path, layout, choice.list_of, same_columns):
        named = NamedTexts.of_table(table, choice)
        choice, numbers = choice.settled(named), range(first, first + len(table.rows))
        yield named._replace(names=numbers) if named.are_numbered else named
        first = numbers.stop


def is_documents(path: Path) -> bool:
    """Or one document."""
    if path.is_dir():
        return not is_table(path)
    return path.suffix.lower() in READERS.keys() - {".txt"}


def no_texts(path: Path) -> InputError:
    return InputError(
        f"{name_of(path)} holds no texts. Give a file with one text per line, a table, or a "
        "folder of documents."
    )


def _is_read_as_table(path: Path, choice: Choice, layout: Layout) -> bool:
    return is_table(path) or bool(choice.texts) or layout.is_given


def _lines(text: str, first: int) -> NamedTexts:
    lines = text.removesuffix("\n").split("\n")
    return NamedTexts.of_lines(lines, first)._replace(texts=list(map(str.strip, lines)))


def _documents(path: Path) -> NamedTexts:
    if path.is_dir():
        tell_what_is_left_out(folder := read_folder(path, []))
        files = [file.relative_to(path).as_posix() for file in folder.documents]
        texts = [document.text.strip() for document in folder.documents.values()]
    else:
        files, texts = [path.name], [read_document(path).strip()]
    return NamedTexts(files, texts, ["file", "text"], lambda row: [files[row], texts[row]])


def _tell_of_header(table: Table, column: int) -> None:
    if table.layout.header is None:
        _log.warning(
            "%r is read as the header of %s. If it is a text, pass %s.",
            *(table.header[column][:40], table.name, argument("header", False)),
        )


def _looks_like_table(lines: Sequence[str]) -> bool:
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
