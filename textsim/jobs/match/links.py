"""Pairs of rows of two lists that are known to belong together."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ...basics.errors import InputError
from ...basics.validation import argument
from ...files.named_texts import NamedTexts
from ...files.tables import cells
from ...files.tables.layout import Layout
from ...files.tables.reading import read_table
from ...text.inputs import is_frame, rows_in


def read_links(
    given: Path | Iterable[Sequence[Any]], left: NamedTexts, right: NamedTexts
) -> set[tuple[int, int]]:
    """From the rows' names to their numbers."""
    rows = [{cells.plain(name): n for n, name in enumerate(side.names)} for side in (left, right)]
    for side, numbers in zip((left, right), rows, strict=True):
        if twice := [name for n, name in enumerate(side.names) if numbers[cells.plain(name)] != n]:
            raise InputError(
                f"Two rows of {side.table.name if side.table else 'a list'} have the id "
                f"{twice[0]!r}, so a link cannot tell them apart. Name a column of distinct ids "
                f"with {argument('id')}."
            )
    if isinstance(given, Path):
        given = _pairs_in(given, rows, left, right)
    pairs = [
        list(map(cells.plain, pair)) for pair in (rows_in(given) if is_frame(given) else given)
    ]
    if not pairs or set(map(len, pairs)) != {2}:
        raise InputError("The links must be pairs of a left id and a right id, in two columns.")
    for pair in pairs:
        for where, name, known in zip(("left", "right"), pair, rows, strict=True):
            if name not in known:
                raise InputError(
                    f"The links name {name!r}, which is not an id on the {where}. Put the left ids "
                    "in the first column of the links, or name the column of ids with "
                    f"{argument('id')}."
                )
    return {(rows[0][a], rows[1][b]) for a, b in pairs}


def _pairs_in(
    path: Path, rows: list[dict[str, int]], left: NamedTexts, right: NamedTexts
) -> list[list[Any]]:
    table = read_table(path, Layout(header=True))
    first = list(map(cells.plain, table.header))
    if len(first) == 2 and (first[0] in rows[0] or first[1] in rows[1]):
        return [first, *table.rows]  # it is no header
    # A header may name the two files, in either order.
    files = [
        cells.folded(Path(side.table.name).stem) if side.table else "" for side in (right, left)
    ]
    titles = list(map(cells.folded, first))
    if titles == ["right", "left"] or (files[0] != files[1] and titles == files):
        return [row[::-1] for row in table.rows]
    return table.rows
