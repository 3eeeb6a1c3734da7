"""What one job reads: some rows that are in memory, or a file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from ....basics.arrays import Indices
from ....basics.errors import InputError
from ....files.named_texts import Choice, NamedTexts, named_parts
from ....files.notices import Notice, quietly
from ....files.tables.layout import Layout
from ....files.tables.table import Empty
from ....scoring.execution import chunks

AT_A_TIME = 1 << 20  # characters


class Row(NamedTuple):
    name: Any
    text: str
    cells: Sequence[str]  # the texts that were joined


class Part(NamedTuple):
    """Some rows, each with a number by which the caller knows it."""

    places: Indices
    names: Sequence[Any]
    texts: list[str]
    cells: list[Sequence[str]] | None  # unless each row counts as one text
    is_table: bool

    @classmethod
    def of(cls, named: NamedTexts, first: int, by_column: bool) -> Self:
        rows = range(len(named.texts))
        cells = list(zip(*named.parts(list(rows)), strict=True)) if by_column else None
        places = np.arange(first, first + len(rows))
        return cls(places, named.names, list(named.texts), cells, named.table is not None)  # type: ignore[arg-type]

    def rows(self) -> Iterator[Row]:
        return map(Row, self.names, self.texts, self.cells or zip(self.texts))

    def only(self, rows: Indices, places: Indices) -> "Part":
        def taken(values: Sequence[Any]) -> list[Any]:
            return list(map(values.__getitem__, rows.tolist()))

        cells = self.cells and taken(self.cells)
        return Part(places, taken(self.names), taken(self.texts), cells, self.is_table)

    def cut(self, size: int) -> Iterator["Part"]:
        """Into parts of about so many characters."""
        lengths = np.fromiter(map(len, self.texts), np.int64) + chunks.PER_PAIR
        for run in chunks.runs(lengths, 1 + int(lengths.sum()) // size):
            cells = self.cells and self.cells[run]
            yield Part(self.places[run], self.names[run], self.texts[run], cells, self.is_table)

    def parts(self, notices: list[Notice] | None = None) -> Iterator["Part"]:
        return iter([self])


@dataclass(frozen=True)
class File:
    path: Path
    choice: Choice
    layout: Layout
    by_column: bool
    stamp: tuple[int, int]  # as `stamp_of` gave it before the first pass
    wanted: tuple[Indices, Indices] | None = None  # the arguments of `only`

    def only(self, rows: Indices, places: Indices) -> "File":
        """The rows never fall."""
        return replace(self, wanted=(rows, places))

    def named(
        self, notices: list[Notice] | None = None, same_columns: bool = True
    ) -> Iterator[NamedTexts]:
        self.check()
        with suppress(Empty):
            yield from quietly(
                named_parts(self.path, self.choice, self.layout, same_columns), notices
            )
        self.check()

    def parts(self, notices: list[Notice] | None = None) -> Iterator[Part]:
        first = 0
        for named in self.named(notices, same_columns=False):
            part, stop = Part.of(named, first, self.by_column), first + len(named.texts)
            if self.wanted:
                rows, places = self.wanted
                run = slice(*rows.searchsorted([first, stop]))
                part = part.only(rows[run] - first, places[run])
            yield from part.cut(AT_A_TIME)
            if self.wanted and self.wanted[0][-1] < stop:
                return
            first = stop

    def check(self) -> None:
        if stamp_of(self.path) != self.stamp:
            raise InputError(
                f"{self.path} has changed since it was first read. Run the job again, and leave "
                "the file as it is until the job ends."
            )


Shard = Part | File


def stamp_of(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
