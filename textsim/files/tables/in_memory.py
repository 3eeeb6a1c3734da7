"""A table from what a Python caller has: a path, a DataFrame, a dict of columns, or rows."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ...basics.errors import InputError
from ...basics.paths import as_path, is_path
from ...text.inputs import columns_in, in_python, is_frame, is_missing
from .layout import Layout
from .reading import read_table
from .table import Table, distinct_names

_NAME = "the table"
_FORMS = "Pass a path, a DataFrame, a dict of columns, or a list of (a, b) pairs or of dicts."


def table_of(given: Any, layout: Layout) -> Table:
    if is_path(given):
        return read_table(as_path(given), layout)
    if is_frame(given):
        given = columns_in(given)
    elif not isinstance(given, Mapping):
        rows: list[Any] = _values(given) if isinstance(given, Iterable) else [None]
        if all(isinstance(row, list | tuple) and len(row) == 2 for row in rows):
            rows = [{"a": a, "b": b} for a, b in rows]
        if not all(isinstance(row, Mapping) for row in rows):
            raise TypeError(f"The pairs are not a table. {_FORMS}")
        keys = dict.fromkeys(key for row in rows for key in row)
        given = {key: [row.get(key) for row in rows] for key in keys}
    columns = list(map(_values, given.values()))
    if len(set(map(len, columns))) != 1:
        raise InputError(f"The table has no columns, or they differ in length. {_FORMS}")
    rows = list(map(list, zip(*columns, strict=True)))
    return Table(_NAME, list(map(str, given)), rows, None, layout=layout)


def with_column(table: Table, name: str, values: Iterable[Any]) -> tuple[Table, str]:
    """With the name that the new column got."""
    cells, [name] = _values(values), distinct_names([name], table.header)
    if len(cells) != len(table.rows):
        raise InputError(f"There are {len(table.rows):,} pairs, but {len(cells):,} {name}s.")
    rows = [[*row, cell] for row, cell in zip(table.rows, cells, strict=True)]
    return replace(table, header=[*table.header, name], rows=rows), name


def _values(column: Any) -> list[Any]:
    """A cell may be an array too, of references."""
    return [None if is_missing(value) else in_python(value) for value in in_python(column)]
