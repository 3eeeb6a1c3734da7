"""Texts that are paired row by row, where a row may have several references."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np

from ..basics.arrays import Array, Indices
from ..basics.errors import InputError
from .inputs import Column, check_unambiguous, in_python, is_frame, many_texts, rows_in
from .sequences import offsets_of

GivenReferences = Iterable[str | Iterable[str | None] | None]


class References(NamedTuple):
    """Row r has `column.texts[bounds[r]:bounds[r + 1]]`."""

    column: Column
    bounds: Indices

    @classmethod
    def of(cls, given: Any, count: int, name: str, missing: str = "raise") -> Self:
        """For `count` hypotheses, which errors call by `name`."""
        if is_frame(given):  # a column for each set of references
            given = rows_in(given)
        if isinstance(given, str | bytes | Mapping | Set) or not isinstance(given, Iterable):
            raise TypeError(
                "references must be a list, with a string or a list for each hypothesis."
            )
        rows = [row if type(row) in (list, tuple) else _several(row) for row in in_python(given)]
        if len(rows) != count:
            remedy = "Give one entry for each hypothesis: a string, or a list of strings."
            if rows and all(len(row) == count for row in rows):
                remedy = (
                    "They seem to be in sacreBLEU's layout, with a list for each set of "
                    "references. textsim takes a list for each hypothesis: pass "
                    "list(zip(*references))."
                )
            raise InputError(f"{name} has {count:,} texts, and references {len(rows):,}. {remedy}")
        column = many_texts(list(chain.from_iterable(rows)), "references", missing="nan")
        bounds = offsets_of(map(len, rows))
        bounds -= np.searchsorted(column.missing, bounds)
        if missing == "raise" and len(bare := np.flatnonzero(np.diff(bounds) == 0)):
            raise InputError(
                f"Row {bare[0]}, counting from 0, has no reference. Give it one, or leave it out."
            )
        return cls(column.present(), bounds)


class Paired(NamedTuple):
    """A pair for each reference of each row, and none for a row that lacks a text."""

    a: Column
    b: Column
    rows: Indices  # of each pair; they never fall
    height: int

    @classmethod
    def of(cls, a_texts: Any, b_texts: Any, references: Any, missing: str) -> Self:
        a = many_texts(a_texts, "a_texts", missing)
        rows = np.arange(height := len(a.texts))
        if (b_texts is None) == (references is None):
            raise TypeError("Give either b_texts, with a text for each row, or references=.")
        if b_texts is None:
            b, bounds = References.of(references, height, "a_texts", missing)
            rows = rows.repeat(np.diff(bounds))
        elif len((b := many_texts(b_texts, "b_texts", missing)).texts) != height:
            raise InputError(
                f"a_texts has {height:,} texts and b_texts {len(b.texts):,}, but score pairs them "
                "row by row. To compare every text with every other, use textsim.matrix."
            )
        if b_texts is None or a.missing or b.missing:
            kept = np.setdiff1d(np.flatnonzero(~np.isin(rows, a.missing)), b.missing)
            a, b, rows = a.take(rows[kept]), b.take(kept), rows[kept]
        if b.texts is not b_texts and b.tokenised:  # a list of strings is spared the scan
            for x, y in zip(a.texts, b.texts, strict=True):
                check_unambiguous(x, y)
        return cls(a, b, rows, height)

    def by_row(self, values: Array, merits: Array | None = None) -> Array:
        """The value of each row's best pair, by the merits or else by the values themselves.

        A row with no pair has NaN, or None among classes.
        """
        if len(self.rows) == self.height and np.diff(self.rows).all():
            return values
        order = np.lexsort((values if merits is None else merits, self.rows))
        best = order[np.diff(self.rows, append=self.height) > 0]
        spread = np.full(self.height, np.nan if values.dtype.kind == "f" else None)
        spread[self.rows[best]] = values[best].tolist()
        return spread


def _several(row: Any) -> list[Any]:
    return [row] if isinstance(row, str) or np.ndim(row) == 0 else list(in_python(row))
