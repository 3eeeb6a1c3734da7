"""Shards under one header."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....basics.errors import InputError
from ..carried import NO_KEY, Keyed
from ..table import Table, distinct_names


def common_columns(tables: Sequence[Table]) -> tuple[list[str], dict[int, Any]]:
    """Every column that any of them has, and the types on which they agree."""
    types: dict[str, set[Any]] = {}
    for table in tables:
        if types and types.keys().isdisjoint(table.header):
            raise InputError(
                f"{table.name} has none of the columns of {tables[0].name}. Give every file the "
                "same header, or name only some of the files with a pattern such as "
                "'data/*.parquet'."
            )
        for column, name in enumerate(distinct_names(table.header)):
            kind = table.types.get(column)
            types.setdefault(name, set()).update([] if str(kind) == "null" else [kind])
    agreed = {n: kinds.pop() for n, kinds in enumerate(types.values()) if len(kinds) == 1}
    return list(types), {column: kind for column, kind in agreed.items() if kind is not None}


def with_columns(table: Table, header: list[str], types: dict[int, Any]) -> Table:
    """A column that it lacks is absent, as a JSON key can be."""
    own, rows = distinct_names(table.header), table.rows
    if own != header:
        places = [own.index(name) if name in own else None for name in header]
        rows = [
            Keyed([NO_KEY if n is None else row[n] for n in places], getattr(row, "keys", ()))
            for row in rows
        ]
    return replace(table, header=header, rows=rows, types=types)


def with_cells(table: Table, cells: dict[str, str]) -> Table:
    """The same in every row, in the columns that it lacks."""
    new = {name: cell for name, cell in cells.items() if name not in table.header}
    if not (new and table.has_header):
        return table
    added = list(new.values())
    return replace(table, header=[*table.header, *new], rows=[row + added for row in table.rows])
