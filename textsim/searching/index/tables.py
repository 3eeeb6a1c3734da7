"""An index whose texts are the rows of files, with their names and some of their cells."""

import logging
from collections import Counter
from typing import Any

from ...files.named_texts import NamedTexts
from ...files.tables.table import distinct_names
from .contents import Contents
from .file import Computed
from .ids import is_id
from .index import Index

_log = logging.getLogger(__name__)


def add_rows(index: Index, named: NamedTexts) -> int:
    """With their spare cells. Gives the number of texts that they replace."""
    header, names = distinct_names(named.header[column] for column in named.spare), named.names
    counts = Counter(str(name) for name in names if is_id(name))
    if twice := [name for name, count in counts.items() if count > 1]:
        _log.warning("Several rows have the id %r. The index keeps them all.", twice[0])
    with index._lock:
        columns = tuple(dict.fromkeys([*index._contents.columns, *header]))
        if named.are_numbered:  # as if the file went on from the earlier ones
            last = index._known_ids().last
            names = [name + (last if last >= 0 else index._contents.end) for name in names]
        records = []
        for row, name in enumerate(names):
            cells = dict(zip(header, map(named.cells(row).__getitem__, named.spare), strict=True))
            records.append([name, *map(cells.get, columns)])
        return index._put(list(named.texts), records, columns=columns)


def rows_of(contents: Contents) -> NamedTexts:
    """By position. A record is decoded only when it is asked for."""
    width = len(contents.columns)

    def record(position: int) -> list[Any]:
        found = contents.record(contents.number_at(position))
        return found + [None] * (1 + width - len(found))

    names = Computed(lambda n: record(n)[0], len(contents))
    texts = Computed(lambda n: contents.text(contents.number_at(n)), len(contents))
    return NamedTexts(names, texts, list(contents.columns), lambda n: record(n)[1:], range(width))
