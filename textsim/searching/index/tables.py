"""An index whose texts are the rows of files, with their names and some of their cells."""

import logging
from collections import Counter
from dataclasses import replace
from typing import Any

from ...basics.errors import InputError
from ...files.named_texts import NamedTexts
from ...files.tables.table import distinct_names
from .contents import Contents
from .file import Computed
from .ids import is_id
from .index import Index

_log = logging.getLogger(__name__)


def add_rows(index: Index, named: NamedTexts, overwrite: bool) -> None:
    """With their spare cells. A blank row only removes the text that has its id."""
    counts = Counter(str(name) for name in named.names if is_id(name))
    if twice := [name for name, count in counts.items() if count > 1]:
        _log.warning("Several rows have the id %r. The index keeps them all.", twice[0])
    known, contents = index._known_ids(), index._contents
    again = [] if named.are_numbered else list(filter(known.numbers_of, counts))
    for name in again if contents.has_line_numbers and not overwrite else ():
        if type(contents.record(known.numbers_of(name)[0])[0]) is int:
            raise InputError(
                f"The id {name} may be only the line number of a text in the index, which would be "
                "lost. The index was not changed. Use other ids, or pass --overwrite to replace it."
            )
    if again:
        _log.warning(
            "Texts with a known id, such as %r, are replaced: %s.", again[0], f"{len(again):,}"
        )
    named = named.take(named.filled)
    index.remove({*again} - {*map(str, named.names)})
    header, names = distinct_names(named.header[column] for column in named.spare), named.names
    if named.are_numbered:  # as if the file went on from the earlier ones
        names = [name + (known.last if known.last >= 0 else contents.end) for name in names]
    columns, records = tuple(dict.fromkeys([*contents.columns, *header])), []
    for row, name in enumerate(names):
        cells = dict(zip(header, map(named.cells(row).__getitem__, named.spare), strict=True))
        records.append([name, *map(cells.get, columns)])
    with index._lock:
        index._put(list(named.texts), records)
        has_line_numbers = contents.has_line_numbers or named.are_numbered
        index._contents = replace(
            index._contents, columns=columns, has_line_numbers=has_line_numbers
        )


def rows_of(contents: Contents) -> NamedTexts:
    """By position. A record is decoded only when it is asked for."""
    width = len(contents.columns)

    def record(position: int) -> list[Any]:
        found = contents.record(contents.number_at(position))
        return found + [None] * (1 + width - len(found))

    names = Computed(lambda n: record(n)[0], len(contents))
    texts = Computed(lambda n: contents.text(contents.number_at(n)), len(contents))
    return NamedTexts(names, texts, list(contents.columns), lambda n: record(n)[1:], range(width))
