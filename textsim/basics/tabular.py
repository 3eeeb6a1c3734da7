"""What results share: a DataFrame, a table in a notebook, and a readable string."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any

from .extras import extra

TableData = tuple[Sequence[str], Iterable[Sequence[Any]]]  # a header, and the rows below it

_SHOWN_ROWS, _SHOWN_CHARACTERS = 60, 300


class Tabular:
    def to_pandas(self) -> Any:
        """Returns the result as a pandas DataFrame."""
        header, rows = self._rows()
        return extra("pandas", "pandas").DataFrame(list(rows), columns=list(header))

    def _rows(self) -> TableData:
        raise NotImplementedError

    def _shown(self) -> list[list[str]]:
        header, rows = self._rows()
        shown = [list(map(_cell, row)) for row in [header, *islice(rows, _SHOWN_ROWS + 1)]]
        if len(shown) > _SHOWN_ROWS + 1:
            shown[-1] = ["…"] * len(header)
        return shown

    def _repr_html_(self) -> str:
        # The classes keep a notebook from setting the text between two $ signs as mathematics.
        lines = ['<table class="tex2jax_ignore mathjax_ignore">']
        for number, row in enumerate(self._shown()):
            tag = "td" if number else "th"
            lines.append(f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in row)}</tr>")
        return "\n".join([*lines, "</table>"])

    def _as_text(self) -> str:
        rows = self._shown()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _cell(value: object) -> str:
    text = f"{value:z.3f}" if isinstance(value, float) else "" if value is None else str(value)
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:2000]).split())
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
