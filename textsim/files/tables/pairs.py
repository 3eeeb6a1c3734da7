"""A table's pairs of texts, less the rows that are skipped or have no label."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...basics.arrays import Array, Indices
from . import columns
from .labels import Labels, read_labels
from .layout import PairOptions
from .table import SAMPLED_ROWS, Table


class Texts(NamedTuple):
    a: list[str]
    b: list[str]
    rows: Indices  # of the table: those that were not skipped
    height: int  # the number of all its rows

    def in_every_row(self, values: Array) -> list[Any]:
        return in_every_row(values, self.rows, self.height)


def in_every_row(values: Array, rows: Indices, height: int) -> list[Any]:
    """With None in the other rows."""
    spread = np.full(height, None)
    spread[rows] = values.tolist()
    return spread.tolist()  # type: ignore[no-any-return]


class Examples(NamedTuple):
    a: list[str]
    b: list[str]
    labels: Labels
    places: list[str]  # where each is in the user's file
    column: str  # the name of the labels' column
    rows: Indices  # of the table


def texts_of(
    table: Table,
    text_columns: tuple[int, int],
    skip_missing: bool,
    notices: columns.Notices | None = None,
) -> Texts:
    a, b = (columns.texts(table, column, skip_missing, notices) for column in text_columns)
    rows = [row for row, pair in enumerate(zip(a, b, strict=True)) if None not in pair]
    kept_a, kept_b = ([side[row] or "" for row in rows] for side in (a, b))
    return Texts(kept_a, kept_b, np.array(rows, np.int64), len(a))


def a_row_for_each_reference(table: Table, b: str | None) -> tuple[Table, str | None, Indices]:
    """Where the b texts are lists: a table with one in each row, their column, and each row's own.

    Without `b`, that column is one of lists with a name such as "references".
    """
    among = range(len(table.header)) if b is None else [columns.find(table, b)]
    listed = [
        n for n in among if any(isinstance(row[n], list) for row in table.rows[:SAMPLED_ROWS])
    ]
    if len(listed) != 1 or (b is None and not columns.names_references(table.header[listed[0]])):
        return table, b, np.arange(len(table.rows))
    [n], rows, owners = listed, [], []
    for number, row in enumerate(table.rows):
        for text in (row[n] or [None]) if isinstance(row[n], list) else [row[n]]:
            rows.append([*row[:n], text, *row[n + 1 :]])
            owners.append(number)
    lines = table.lines and [table.lines[owner] for owner in owners]
    return replace(table, rows=rows, lines=lines), table.header[n], np.array(owners)


def read_examples(
    table: Table,
    label: str,
    options: PairOptions,
    task: str | None = None,
    order: list[str] | None = None,
    keys: Sequence[str | None] = (),
) -> Examples:
    """The rows that have both their texts and a label. `keys` is as in `columns.pair`."""
    column = columns.find(table, label)
    sides = columns.pair(table, options.a, options.b, column, keys)
    texts = texts_of(table, sides, options.skip_missing)
    labels = read_labels(table, column, task, order)
    kept = np.flatnonzero(labels.present[texts.rows]).tolist()
    rows = texts.rows[kept]
    a, b = ([side[number] for number in kept] for side in (texts.a, texts.b))
    places = list(map(table.place, rows.tolist()))
    return Examples(a, b, labels.of_rows(rows), places, table.header[column], rows)
