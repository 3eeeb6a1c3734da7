"""The result of `dedupe`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
from rich.console import RenderableType
from rich.table import Column

from ...basics.tabular import TableData
from ...files.named_texts import NamedTexts
from ...files.output.target import Output, together
from ...files.tables.table import distinct_names
from ...files.tables.writing import write_table
from ...reports import terminal
from ..result import CommandResult
from .duplicates import Duplicates

COPIES = "copies"  # stands for the measure under the default rule
_ADDED_COLUMNS = ["row", "representative", "score", "representative_text"]
_SHOWN_CLUSTERS, _SHOWN_MEMBERS, _SHOWN_CHARACTERS = 5, 3, 150


@dataclass(frozen=True, repr=False, eq=False)
class Deduplication(CommandResult):
    """The result of `dedupe`: the rows that are kept and removed. Rows are numbered from 0.

    `to_pandas()` gives the removed rows.

    Attributes:
        measure: The spec of the measure that was used, or "copies" for the default rule.
        threshold: The score that a row had to reach to be removed.
    """

    measure: str
    threshold: float
    _found: Duplicates
    _texts: NamedTexts
    _against: NamedTexts | None

    @cached_property
    def kept(self) -> list[int]:
        """The numbers of the kept rows, in order."""
        return list(np.flatnonzero(self._found.partners < 0).tolist())

    @cached_property
    def removed(self) -> list[int]:
        """The numbers of the removed rows, in order."""
        return list(np.flatnonzero(self._found.partners >= 0).tolist())

    @cached_property
    def representative(self) -> list[int]:
        """For each row, the number of the kept row that it duplicates, or its own if it is kept.

        With `against`, the number for a removed row refers to a row of `against`.
        """
        partners = self._found.partners
        return list(np.where(partners < 0, np.arange(len(partners)), partners).tolist())

    @cached_property
    def scores(self) -> list[float]:
        """Each row's score against its representative. A kept row and an exact copy have 1."""
        return list(np.nan_to_num(self._found.scores, nan=1.0).tolist())

    def to_dict(self) -> dict[str, Any]:
        rows, removed, others = len(self._texts.texts), len(self.removed), self._others.texts
        exact = sum(
            self._texts.texts[row] == others[self.representative[row]] for row in self.removed
        )
        return {
            "rows": rows,
            "kept": rows - removed,
            "removed": removed,
            "exact_copies": exact,
            "scoring_one": int((self._found.scores == 1).sum()),
            "rate": removed / max(1, rows),
            "measure": self.measure,
            "threshold": self.threshold,
        }

    def write(self, output: Output, removed: Output | None = None) -> None:
        own = self._texts
        types = own.table.types if own.table else {}
        with together(*filter(None, (output, removed))) as (kept, *others):
            if own.table is None and own.are_numbered and kept.path.suffix.lower() in ("", ".txt"):
                with kept.text_stream() as stream:  # lines stay lines
                    stream.writelines(f"{line}\n" for [line] in map(own.cells, self.kept))
            else:
                has_header = own.header != [str(n) for n in range(1, len(own.header) + 1)]
                write_table(kept, own.header, map(own.cells, self.kept), types, has_header)
            for other in others:
                header, rows = self._rows()
                write_table(other, list(header), rows, types | {len(own.header) + 2: "double"})

    @property
    def _others(self) -> NamedTexts:
        return self._against or self._texts

    def _rows(self) -> TableData:
        own, others = self._texts, self._others

        def rows() -> Iterator[list[Any]]:
            for i in self.removed:
                j = self.representative[i]
                added = [own.names[i], others.names[j], self.scores[i], others.texts[j]]
                yield cast(list[Any], own.cells(i)) + added  # so a JSON row keeps its keys' order

        return own.header + distinct_names(_ADDED_COLUMNS, own.header), rows()

    def _printed(self) -> Iterator[RenderableType]:
        counts = self.to_dict()
        fate = "overlap the other texts" if self._against else "are duplicates"
        yield terminal.bold(
            f"{counts['removed']:,} of {counts['rows']:,} rows ({counts['rate']:.1%}) {fate}, and "
            f"{counts['kept']:,} are kept."
        )
        if not self.removed:
            return
        rule = f"reach {self.threshold:g} by {self.measure}"
        if self.measure == COPIES:
            rule = "have the wording of another row, or are long and only gain or lose a little"
        yield (
            f"The removed rows {rule}. Rows with a score of 1: {counts['scoring_one']:,}. "
            f"Exact copies: {counts['exact_copies']:,}."
        )
        if counts["removed"] > counts["exact_copies"]:
            yield "\nThese are the closest to the threshold:"
            columns = (
                Column("Row", justify="right"),
                Column("Score"),
                Column("Text", overflow="fold"),
            )
            table = terminal.table(columns)
            for rows in self._loosest_clusters():
                for name, score, text in rows:
                    table.add_row(str(name), score, terminal.opening(text, _SHOWN_CHARACTERS))
                table.add_section()
            yield table

    def _loosest_clusters(self) -> Iterator[list[tuple[Any, str, str]]]:
        scores, own, others = self._found.scores, self._texts, self._others
        clusters: dict[int, list[int]] = {}
        for row in np.argsort(scores, kind="stable")[: len(self.removed)].tolist():
            partner = self.representative[row]
            has_room = partner in clusters or len(clusters) < _SHOWN_CLUSTERS
            if has_room and own.texts[row] != others.texts[partner]:
                clusters.setdefault(partner, []).append(row)
        for partner, rows in clusters.items():
            first = (
                others.names[partner],
                "other" if self._against else "kept",
                others.texts[partner],
            )
            shown = rows[:_SHOWN_MEMBERS]
            yield [first, *((own.names[n], f"{scores[n]:.3f}", own.texts[n]) for n in shown)]
