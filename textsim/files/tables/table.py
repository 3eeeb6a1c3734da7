"""A table's rows, or a part of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from ...basics.errors import InputError
from .layout import Layout

Row = TypeVar("Row")

SAMPLED_ROWS = 200  # enough to tell what a column holds
PART_ROWS, PART_CHARACTERS = 10_000, 4_000_000


class Empty(InputError):
    """A file has no rows. Among shards that is no fault."""


@dataclass(frozen=True)
class Table:
    """Rows of equal length. A cell is a string, a JSON or Parquet value, or None if absent.

    To be written as they were read, cells are passed on as they are, and rows grow by `+`.
    """

    name: str
    header: list[str]
    rows: list[list[Any]]
    lines: list[int] | None  # on which the rows start; a JSON array's are not known
    before: int = 0  # the rows of earlier parts
    height: int = 0  # about how many rows all parts have; 0 if that cannot be told
    types: dict[int, Any] = field(default_factory=dict)  # Arrow's, by column
    layout: Layout = field(default_factory=Layout)

    @property
    def has_header(self) -> bool:
        return self.header != [str(number) for number in range(1, len(self.header) + 1)]

    def place(self, row: int) -> str:
        return f"line {self.lines[row]:,}" if self.lines else f"record {self.before + row + 1:,}"


def in_parts(rows: Iterator[Row], size: Callable[[Row], int], whole: bool) -> Iterator[list[Row]]:
    """Each but the last has enough rows to be sampled, unless they are very long."""
    part: list[Row] = []
    characters = 0
    while some := list(islice(rows, 10)):
        part += some
        characters += 0 if whole else sum(map(size, some))
        enough = PART_CHARACTERS * (1 if len(part) >= SAMPLED_ROWS else 4)
        if not whole and (len(part) >= PART_ROWS or characters >= enough):
            yield part
            part, characters = [], 0
    if part:
        yield part


def distinct_names(names: Iterable[str], taken: Sequence[str] = ()) -> list[str]:
    """Names for new columns, with "_" added to one that is taken."""
    header = list(taken)
    for name in names:
        while name in header:
            name += "_"
        header.append(name)
    return header[len(taken) :]
