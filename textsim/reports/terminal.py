"""Tables for the terminal."""

import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich import box, console
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from ..files.output.terminal import escaped
from ..measures.base import DIMENSIONS
from .figures import number

COMBINED = "combined"  # where a model's dimension would stand
UNWRAPPED = 200  # off a terminal, a row stays on one line


class Console(console.Console):
    """Users' text is neither markup nor a control sequence to it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(markup=False, emoji=False, highlight=False, **options)

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(escaped(text), **options)


def as_text(renderable: RenderableType) -> str:
    file = io.StringIO()
    Console(file=file, width=UNWRAPPED, force_jupyter=False, color_system=None).print(renderable)
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines())


def bold(text: str) -> Text:
    return Text(escaped(text), "bold")


def one_line(text: str) -> str:
    return escaped(" ".join(text.split()))


def opening(text: str, most: int) -> str:
    """On one line, and cut after so many characters."""
    return one_line(text[:most]) + "…" * (len(text) > most)


def table(columns: Sequence[Column], rows: Iterable[Sequence[RenderableType]] = ()) -> Table:
    made = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for cells in rows:
        made.add_row(*cells)
    return made


def grouped(
    columns: Sequence[Column], rows: Iterable[tuple[str, Sequence[RenderableType]]]
) -> Table:
    """A row is the name of its group, which is printed once, and the other cells."""
    made = table(columns)
    for name, group in groupby(rows, key=lambda row: row[0]):
        for place, (_, cells) in enumerate(group):
            made.add_row("" if place else name, *cells)
        made.add_section()
    return made


def by_dimension(
    columns: Sequence[Column], rows: Iterable[tuple[str, str, Sequence[RenderableType]]]
) -> Table:
    """A row is a dimension, a measure and the other cells."""
    first = Column("Dimension", style="bold"), Column("Measure", overflow="fold")
    ordered = sorted(rows, key=lambda row: (COMBINED, *DIMENSIONS).index(row[0]))
    return grouped([*first, *columns], [(kind, [name, *cells]) for kind, name, cells in ordered])


def figures(heading: str, rows: Mapping[str, Mapping[str, float]]) -> Table:
    """A row has a name, and counts or figures under the same keys as the others."""
    columns = [Column(key, justify="right") for key in next(iter(rows.values()))]
    written = [[one_line(name), *map(_figure, values.values())] for name, values in rows.items()]
    return table([Column(heading, overflow="fold"), *columns], written)


def _figure(value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return "undefined" if number(value) is None else f"{value:z.3f}"
