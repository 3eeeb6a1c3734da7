"""The result of `match`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from rich.console import RenderableType
from rich.table import Column

from ...basics.arrays import Indices
from ...basics.tabular import TableData
from ...files.named_texts import NamedTexts
from ...files.output.target import Output
from ...files.tables.table import distinct_names
from ...files.tables.writing import write_table
from ...reports import terminal
from ...searching.all_pairs import as_tuples
from ..result import CommandResult
from .linking import linking
from .linking.assignment import FEW_ROWS

CHANCE = "chance"  # stands for the measure under the default score
_ADDED_COLUMNS = ["left", "right", "score", "runner_up", "runner_up_score", "runner_up_text"]
_SHOWN_PAIRS, _SHOWN_CHARACTERS = 5, 80


@dataclass(frozen=True, repr=False, eq=False)
class Matching(CommandResult):
    """The result of `match`. Iterate over it to get (i, j, score) for each matched pair.

    Here i is the left row and j is the right row, both numbered from 0. The pairs are sorted by i.
    `to_pandas()` gives the joined table, including the rows that have no match.

    Attributes:
        measure: The spec of the measure that scored the pairs, or "chance" for the default score.
    """

    measure: str
    _links: linking.Links
    _left: NamedTexts
    _right: NamedTexts
    _is_chosen: bool
    _known: set[tuple[int, int]] | None

    @property
    def threshold(self) -> float:
        """The lowest score that counts as a match, whether you gave it or textsim chose it."""
        return self._links.threshold

    @property
    def suggestions(self) -> list[tuple[int, int, float]]:
        """(i, j, score) for each pair that is too doubtful to be joined, by the default score."""
        return as_tuples(self._links.suggestions)

    def __iter__(self) -> Iterator[tuple[int, int, float]]:
        return iter(as_tuples(self._links.pairs))

    def __len__(self) -> int:
        return len(self._links.pairs.rows)

    def to_dict(self) -> dict[str, Any]:
        counts = {
            "pairs": len(self),
            "suggestions": len(self._links.suggestions.rows),
            "unmatched_left": len(self._left.texts) - len(self),
            "unmatched_right": len(self._unmatched_right),
            "measure": self.measure,
            "threshold": self.threshold,
        }
        if self._known is None:
            return counts
        right, known = sum((i, j) in self._known for i, j, _ in self), len(self._known)
        shares = {"precision": right / max(1, len(self)), "recall": right / known}
        return counts | shares | {"f1": 2 * right / (len(self) + known)}

    def write(self, output: Output) -> None:
        header, rows = self._rows()
        types, first = {2: "double", 4: "double"}, len(_ADDED_COLUMNS) + 1
        for side in (self._left, self._right):
            types |= {
                first + n: kind for n, kind in (side.table.types if side.table else {}).items()
            }
            first += len(side.header)
        write_table(output, list(header), rows, types)

    @property
    def _unmatched_right(self) -> Indices:
        return np.setdiff1d(np.arange(len(self._right.texts)), self._links.pairs.columns)

    def _rows(self) -> TableData:
        a, b = self._left, self._right
        pairs, doubtful = {i: (j, score) for i, j, score in self}, {i for i, *_ in self.suggestions}
        others = {i: (b.names[j], s, b.texts[j]) for i, j, s in as_tuples(self._links.runners_up)}

        def row(i: int | None, j: int | None, score: float | None) -> list[Any]:
            names = None if i is None else a.names[i], None if j is None else b.names[j]
            left = [None] * len(a.header) if i is None else a.cells(i)
            right = [None] * len(b.header) if j is None else b.cells(j)
            other = others.get(-1 if i is None else i, [None] * 3)
            return [*names, score, *other, "yes" if i in doubtful else None, *left, *right]

        def rows() -> Iterator[list[Any]]:
            yield from (row(i, *pairs.get(i, (None, None))) for i in range(len(a.texts)))
            yield from (row(None, j, None) for j in self._unmatched_right.tolist())

        header = [f"left_{name}" for name in a.header] + [f"right_{name}" for name in b.header]
        return [*_ADDED_COLUMNS, "suggested", *distinct_names(header)], rows()

    def _printed(self) -> Iterator[RenderableType]:
        counts = self.to_dict()
        yield terminal.bold(
            f"Pairs: {len(self):,}. Rows with no partner: {counts['unmatched_left']:,} on the "
            f"left, and {counts['unmatched_right']:,} on the right."
        )
        if self.measure == CHANCE:
            yield f"Pairs are joined if their estimated chance is at least {self.threshold:g}."
        else:
            origin = "chosen from the scores" if self._is_chosen else "as given"
            if self._is_chosen and min(len(self._left.texts), len(self._right.texts)) < FEW_ROWS:
                origin = "the default for short lists"
            yield f"The threshold is {self.threshold:g}, {origin}. The measure is {self.measure}."
        if self._known is not None:
            yield (
                f"Against the {len(self._known):,} known links, precision is "
                f"{counts['precision']:.3f}, recall {counts['recall']:.3f} "
                f"and F1 {counts['f1']:.3f}."
            )
        if len(self):
            yield "\nThese are the closest to the threshold:"
            yield self._table(sorted(self, key=lambda pair: pair[2]))
        if suggestions := sorted(self.suggestions, key=lambda pair: -pair[2]):
            yield f"\nSuggestions, which are too doubtful to be joined: {len(suggestions):,}."
            yield self._table(suggestions)

    def _table(self, pairs: list[tuple[int, int, float]]) -> RenderableType:
        texts = ((s, self._left.texts[i], self._right.texts[j]) for i, j, s in pairs[:_SHOWN_PAIRS])
        rows = (
            [f"{s:.3f}", *(terminal.opening(t, _SHOWN_CHARACTERS) for t in both)]
            for s, *both in texts
        )
        sides = (Column(name, overflow="fold") for name in ("Left", "Right"))
        return terminal.table([Column("Score"), *sides], rows)
