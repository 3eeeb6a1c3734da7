"""The result of `fit`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from rich.console import RenderableType
from rich.table import Column

from ...basics.tabular import TableData
from ...combine.combination import Combination
from ...combine.estimators import Combiner
from ...combine.leaderboard import Entry, Leaderboard
from ...files.output.target import Output
from ...files.tables.pairs import Examples
from ...files.tables.table import Table, distinct_names
from ...files.tables.writing import write_table
from ...reports import terminal
from ...reports.figures import SIGNIFICANT, briefly, duration, number, p_written, plain, title
from ..result import CommandResult

_KINDS = {"single": "one measure", "dimensions": "dimensions", "learner": "learners"}


@dataclass(frozen=True, repr=False)
class Fit(CommandResult):
    """A cross-validated leaderboard of measures and learners, and its winner.

    Attributes:
        model: The best model, fitted on all the pairs. It has `predict`, `explain` and `save`.
        predictions: For each row of the table, the best model's out-of-fold prediction. It is None
            for a row that was not used.
    """

    model: Combiner
    predictions: list[Any]
    _board: Leaderboard
    _examples: Examples
    _table: Table
    _held_out: dict[str, list[Any]]  # the columns that the table of predictions adds

    def to_dict(self) -> dict[str, Any]:
        entries = [
            {
                **_about(entry),
                **{metric: plain(estimate) for metric, estimate in entry.estimates.items()},
                "seconds": entry.seconds,
                "chosen": entry is self._board.chosen,
            }
            for entry in self._board.entries
        ]
        task = "classes" if self._examples.labels.are_classes else "scores"
        facts = {"task": task, "label": self._examples.column, "pairs": len(self._board.rows)}
        single, combined, p = self._board.gain()
        gain = {"value": combined.merit - single.merit, "p": number(p)}
        return {**facts, "entries": entries, "gain": gain}

    def to_html(self) -> str:
        """Returns an HTML report with the leaderboard, its plots and the largest errors."""
        from .page import fit_page  # imports matplotlib

        combination = Combination.behind(self.model)
        assert combination
        return fit_page(self._table.name, self._board, combination, self._examples, self._verdict())

    def write(
        self,
        output: Output | None = None,
        html: Output | None = None,
        predictions: Output | None = None,
    ) -> None:
        if predictions:
            table, added = self._table, self._held_out
            rows = (cells + new for cells, *new in zip(table.rows, *added.values(), strict=True))
            header = table.header + distinct_names(added, table.header)
            write_table(predictions, header, rows, table.types)
        if output:
            with output.staged() as draft:
                self.model.save(draft)
        if html:
            html.write_text(self.to_html())

    def _rows(self) -> TableData:
        board = self._board
        figures = [
            metric + end for metric in board.chosen.estimates for end in ("", "_low", "_high")
        ]
        rows = [
            [
                *_about(own).values(),
                *chain(*own.estimates.values()),
                own.seconds,
                own is board.chosen,
            ]
            for own in board.entries
        ]
        return [*_about(board.chosen), *figures, "seconds", "chosen"], rows

    def _printed(self) -> Iterator[RenderableType]:
        board = self._board
        titles = (title(metric).replace("Average", "Avg.") for metric in board.chosen.estimates)
        columns = [Column("Compares", style="bold"), Column("Entry", overflow="fold")]
        columns += Column("Learner"), Column("Measures", justify="right")
        columns += (Column(heading, no_wrap=True) for heading in titles)

        def cells(own: Entry) -> list[str]:
            name, figures = own.title + " *" * (own is board.chosen), [*own.estimates.values()]
            return [
                name,
                own.learner,
                str(len(own.measures)),
                *briefly(figures),
                duration(own.seconds),
            ]

        rows = ((_KINDS[entry.kind], cells(entry)) for entry in board.entries)
        yield terminal.grouped([*columns, Column("Per pair", justify="right")], rows)
        yield (
            f"\n{board.method} The labels are column {self._examples.column!r}. In brackets: 95% "
            "intervals."
        )
        yield f"* The model: {board.chosen.learner} on {', '.join(board.chosen.measures)}."
        yield self._verdict()

    def _verdict(self) -> str:
        """Whether combining measures was worth it."""
        single, combined, p = self._board.gain()
        if combined is single:
            return f"No entry has more than one measure, so {single.title} stands alone."
        gain, rival = combined.merit - single.merit, f"the best single measure, {single.title}"
        if gain <= 0:
            return f"Combining did not beat {rival}."
        margin = f"by {gain:.3f} in {title(next(iter(single.estimates)), as_heading=False)}"
        if p < SIGNIFICANT:
            return f"Combining beat {rival}, {margin} ({p_written(p)})."
        return f"Combining did not clearly beat {rival}: it leads {margin}, which may be chance."


def _about(entry: Entry) -> dict[str, Any]:
    return {key: getattr(entry, key) for key in ("kind", "name", "learner", "measures")}
