"""A search's texts with their names: a file's lines, a table's rows or a folder's documents."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

from . import columns
from .decoding import name_of, read_text
from .folders import read_folder
from .table import Table
from .tables import TABLE_SUFFIXES, read_table

_log = logging.getLogger(__name__)


class NamedTexts(NamedTuple):
    names: list[Any]
    texts: list[str]


def read_named_texts(
    path: Path, column: str | None, flag: str, delimiter: str | None, header: bool | None
) -> NamedTexts:
    """`flag` is the one that gives `column`. Blank texts are left out."""
    if path.is_dir():
        folder = read_folder(path, [])
        for unread in folder.unread:
            _log.warning("%s is left out: %s. %s", *unread)
        named: list[tuple[Any, str | None]] = [
            (file.relative_to(path).as_posix(), text.strip()) for file, text in folder.texts.items()
        ]
    elif path.suffix.lower() in TABLE_SUFFIXES or (column, delimiter, header) != (None,) * 3:
        table = read_table(path, delimiter, header)
        texts = columns.texts(table, _text_column(table, column, flag), skip_missing=True)
        named = list(zip(_names(table), texts, strict=True))
    else:
        named = list(enumerate(map(str.strip, read_text(path).split("\n")), 1))
    if not (kept := [(name, text) for name, text in named if text]):
        raise ValueError(
            f"{name_of(path)} holds no texts. Give a file with a text a line, a table, or a folder "
            "of documents."
        )
    return NamedTexts([name for name, _ in kept], [text for _, text in kept])


def _id_column(table: Table) -> int | None:
    return columns.by_spelling(table, {"id": ("id",)})["id"]


def _names(table: Table) -> list[Any]:
    if (column := _id_column(table)) is None:
        return list(range(1, len(table.rows) + 1))
    return [row[column] for row in table.rows]


def _text_column(table: Table, name: str | None, flag: str) -> int:
    if name is not None:
        return columns.find(table, name)
    column = columns.by_spelling(table, {"text": ("text",)})["text"]
    if column is not None or len(table.header) == 1:
        return column or 0
    found = [own for own in columns.text_columns(table, 1) if own != _id_column(table)]
    if len(found) != 1:
        raise ValueError(
            f"Cannot tell which column of {table.name} holds the texts. Name it with {flag}. "
            f"{columns.listed(table)}"
        )
    _log.info("Reading column %r of %s.", table.header[found[0]], table.name)
    return found[0]
