"""`textsim.fit`"""

import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType
from rich.table import Column

from ...basics.arrays import Array, Indices
from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path
from ...basics.tabular import TableData
from ...basics.validation import argument, check_choice, real_number
from ...combine.combination import Combination
from ...combine.estimators import Combiner
from ...combine.fitting import fitted_winner
from ...combine.leaderboard import Leaderboard, leaderboard
from ...evaluation.splits import Inseparable
from ...files.output.target import Output
from ...files.tables import columns
from ...files.tables.layout import PairOptions
from ...files.tables.pairs import Examples, in_every_row, read_examples
from ...files.tables.table import Table, distinct_names
from ...files.tables.writing import write_table
from ...reports import terminal
from ...reports.figures import briefly, duration, number, plain, title
from ...resources.native_threads import within
from ...scoring.execution.executor import bound_of
from .. import arguments
from ..arguments import GivenCorpus, GivenMeasures
from ..outputs import Claims
from ..result import CommandResult
from .verdicts import verdict

_KINDS = {"single": "one measure", "dimensions": "dimensions", "learner": "learners"}

_log = logging.getLogger(__name__)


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
    _source: str

    def to_dict(self) -> dict[str, Any]:
        entries = [
            {
                "kind": entry.kind,
                "name": entry.name,
                "learner": entry.learner,
                "measures": entry.measures,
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
        return fit_page(self._source, self._board, combination, self._examples)

    def _rows(self) -> TableData:
        board = self._board
        figures = [
            metric + end for metric in board.chosen.estimates for end in ("", "_low", "_high")
        ]
        rows = [
            (
                e.kind,
                e.name,
                e.learner,
                e.measures,
                *sum(e.estimates.values(), ()),
                e.seconds,
                e is board.chosen,
            )
            for e in board.entries
        ]
        return ["kind", "name", "learner", "measures", *figures, "seconds", "chosen"], rows

    def _printed(self) -> Iterator[RenderableType]:
        board = self._board
        headings = [
            Column(title(metric).replace("Average", "Avg."), no_wrap=True)
            for metric in board.chosen.estimates
        ]
        first = (
            Column("Compares", style="bold"),
            Column("Entry", overflow="fold"),
            Column("Learner"),
        )
        yield terminal.grouped(
            [
                *first,
                Column("Measures", justify="right"),
                *headings,
                Column("Per pair", justify="right"),
            ],
            [
                (
                    _KINDS[entry.kind],
                    [
                        entry.title + " *" * (entry is board.chosen),
                        entry.learner,
                        str(len(entry.measures)),
                        *briefly(list(entry.estimates.values())),
                        duration(entry.seconds),
                    ],
                )
                for entry in board.entries
            ],
        )
        yield (
            f"\n{board.method} The labels are column {self._examples.column!r}. In brackets: 95% "
            "intervals."
        )
        yield f"* The model: {board.chosen.learner} on {', '.join(board.chosen.measures)}."
        yield verdict(board)


def fit(
    pairs: Any,
    label: Any,
    measures: GivenMeasures = None,
    *,
    task: str | None = None,
    order: Sequence[Any] | None = None,
    budget: float | None = None,
    select: bool = True,
    split: str = "texts",
    corpus: GivenCorpus = None,
    group: Any = None,
    predictions: PathLike | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    progress: bool = False,
    client: Any = None,
    **table: Any,
) -> Fit:
    """Compares measures and learners by cross-validation, and fits the best combination.

    Args:
        pairs: The path of a table, a pandas or polars DataFrame, a dict of columns, or a list of
            (a, b) pairs.
        label: The name of the column that holds the labels, or the labels themselves.
        measures: The specs or measures to choose from. The default is a standard set of 35.
        task: "scores" or "classes". By default, labels that are words, or only 0 and 1, are
            classes.
        order: The classes, from least similar to most similar. By default, the order is inferred
            from the scores.
        budget: The longest time, in seconds, that the model may take to score one pair.
        select: Whether to select the most useful measures. If False, the model uses all of them.
        split: How cross-validation splits the pairs. With "texts", no text is in both the training
            and the test pairs. With "rows", a text may be in both.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. The default is the training texts of each fold.
        group: The name of a column that groups the pairs, such as by question, or the values
            themselves. A group stays together in every fold and bootstrap sample. This overrides
            `split`.
        predictions: The path of a table to write. It holds the input, with each pair's fold and its
            out-of-fold prediction.
        overwrite: Whether to replace that table even if textsim did not write it or you have edited
            it.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: Options for reading the table. `a` and `b` name the columns of the texts, and
            `skip_missing=True` skips rows with an empty or missing text. A file also takes
            `delimiter`, `header` and `sheet`.

    Returns:
        The leaderboard, with the fitted winner as its `model`.
    """
    check_choice("task", task or "scores", ("scores", "classes"))
    check_choice("split", split, ("texts", "rows"))
    options, names = PairOptions(**table), list(map(str, arguments.listed(order))) or None
    chosen = arguments.chosen_measures(measures, corpus, arguments.CANDIDATE_SPECS)
    rows, label, [group] = arguments.labelled_table(pairs, label, options, group=group)
    examples = read_examples(rows, label, options, task, names, [group])
    labels = examples.labels
    if not task and not names and labels.values.dtype.kind in "if":
        kind, other = ("classes", "scores") if labels.are_classes else ("scores", "classes")
        _log.info(
            "The labels are taken as %s. Use %s to change that.", kind, argument("task", other)
        )
    inputs = arguments.files_named(chosen, pairs, corpus)
    with Claims("fit", inputs, overwrite) as claims, within(bound_of(workers)):
        output = predictions and claims.table(as_path(predictions), {"fold", "prediction"}.issubset)
        try:
            board = leaderboard(
                chosen,
                examples.a,
                examples.b,
                labels.values,
                labels.are_classes,
                budget=math.inf if budget is None else real_number("budget", budget, 0, math.inf),
                select=select,
                texts_apart=split == "texts",
                groups=columns.group_numbers(rows, group, examples.rows) if group else None,
                order=labels.order,
                progress=progress,
                workers=workers,
                client=client,
            )
        except Inseparable as error:
            raise InputError(
                f"{error} With {argument('split', 'rows')}, a text may be in both, but the figures "
                "may then be too high."
            ) from None
        held_out = _held_out(board, examples.rows[board.rows], len(rows.rows))
        if output:
            _write(output, rows, held_out)
        model = fitted_winner(board, chosen, examples)
    return Fit(model, held_out["prediction"], board, examples, rows.name)


def _held_out(board: Leaderboard, tested: Indices, height: int) -> dict[str, list[Any]]:
    found: dict[str, Array] = {"fold": board.folds, "prediction": board.chosen.predictions}
    if board.chosen.confidences is not None:
        found["probability"] = board.chosen.confidences
    return {name: in_every_row(values, tested, height) for name, values in found.items()}


def _write(output: Output, table: Table, added: dict[str, list[Any]]) -> None:
    header = table.header + distinct_names(added, table.header)
    rows = (cells + new for cells, *new in zip(table.rows, *added.values(), strict=True))
    write_table(output, header, rows, table.types)
