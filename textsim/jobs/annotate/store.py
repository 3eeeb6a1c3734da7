"""A label file that is whole on disk after every change."""

import math
import zipfile
from pathlib import Path
from typing import Any

from ...basics.errors import InputError
from ...files.news.corpus import COLUMNS, NewsItem
from ...files.news.labels import Label, columns_of, labelled, labels_of, spans_of
from ...files.output.target import Output
from ...files.tables.layout import Layout
from ...files.tables.reading import read_table
from ...files.tables.table import Table
from ...files.tables.workbooks import has_several_sheets
from ...files.tables.writing import write_table

_KEYS = [*COLUMNS, "blind"]


class Store:
    """It keeps the file's other rows and columns, and reads it again if something else wrote it."""

    def __init__(self, path: Path, blind: bool) -> None:
        self._path, self._blind = path, blind
        self._stamp: object = object()
        self._refresh()
        if not self._table.rows:
            self._write([])  # so that a file that cannot be written shows now

    def labelled(self, articles: list[NewsItem]) -> list[NewsItem]:
        self._refresh()
        return [
            labelled(a, [*self._by_id[a.id].values()]) if a.id in self._by_id else a
            for a in articles
        ]

    def set(self, article: NewsItem, start: int, stop: int, value: float | None) -> None:
        """None takes the label away."""
        self._refresh()
        labels = self._by_id.get(article.id, {})
        spans = spans_of(article, list(labels.values()))
        replaced = [row for row, span in zip(labels, spans, strict=True) if span == (start, stop)]
        rows = list(map(list, self._table.rows))
        if not replaced:
            replaced = [len(rows)]
            rows.append([None] * len(self._table.header))
        cells = article.id, start, stop, article.text[start:stop], value, self._blind
        places = columns_of(self._table)
        for row in replaced:
            for key, cell in zip(_KEYS, cells, strict=True):
                rows[row][places[key] or 0] = cell
        self._write(rows)

    def _refresh(self) -> None:
        if self._stamp == (stamp := self._current_stamp()):
            return
        filled = self._path.is_file() and self._path.read_bytes().strip()
        empty = Table("", _KEYS, [], None)
        table = read_table(self._path, Layout(header=True)) if filled else empty
        if filled and zipfile.is_zipfile(self._path) and has_several_sheets(self._path):
            raise InputError(
                f"{self._path} has several sheets, and saving a label would keep only one. Copy "
                "the labels' sheet to a file of its own."
            )
        lacking = [key for key, place in columns_of(table).items() if place is None]
        rows = [[*row, *[None] * len(lacking)] for row in table.rows]
        self._take(Table(str(self._path), [*table.header, *lacking], rows, table.lines))
        self._stamp = stamp

    def _take(self, table: Table) -> None:
        by_id: dict[str, dict[int, Label]] = {}
        for row, label in enumerate(labels_of(table)):
            if label.blind != self._blind and not math.isnan(label.value):
                raise InputError(
                    f"The label on {label.place} was made {'with' if label.blind else 'without'} "
                    "--blind. Continue with the same setting, or start another file."
                )
            by_id.setdefault(label.article, {})[row] = label
        self._table, self._by_id = table, by_id

    def _write(self, rows: list[list[Any]]) -> None:
        write_table(Output(self._path), self._table.header, rows)
        self._take(Table(str(self._path), self._table.header, rows, None))
        self._stamp = self._current_stamp()

    def _current_stamp(self) -> object:
        status = self._path.stat() if self._path.exists() else None
        return status and (status.st_ino, status.st_size, status.st_mtime_ns)
