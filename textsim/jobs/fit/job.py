"""`textsim.fit`"""

import logging
import math
from collections.abc import Sequence
from typing import Any, Literal, Unpack

from ...basics.arrays import Array, Indices
from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path, is_path
from ...basics.validation import argument, check_choice, real_number
from ...combine.fitting import fitted_winner
from ...combine.leaderboard import Leaderboard, leaderboard
from ...evaluation.splits import Inseparable
from ...files.tables import columns
from ...files.tables.layout import PairKeywords, PairOptions
from ...files.tables.pairs import read_examples
from ...resources.native_threads import within
from ...scoring.execution.executor import bound_of
from .. import arguments
from ..arguments import GivenCorpus, GivenMeasures
from ..outputs import Claims
from .result import Fit

_log = logging.getLogger(__name__)


def fit(
    pairs: Any,
    label: Any,
    measures: GivenMeasures = None,
    *,
    task: Literal["scores", "classes"] | None = None,
    order: Sequence[Any] | None = None,
    budget: float | None = None,
    select: bool = True,
    split: Literal["texts", "rows"] = "texts",
    corpus: GivenCorpus = None,
    group: Any = None,
    predictions: PathLike | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    progress: bool = False,
    client: Any = None,
    **table: Unpack[PairKeywords],
) -> Fit:
    """Compares measures and learners by cross-validation, and fits the best combination.

    Args:
        pairs: The path of a table, a DataFrame, a dict of columns, or a list of (a, b) pairs.
        label: The name of the column that holds the labels, or the labels themselves.
        measures: The specs or measures to choose from. The default is a standard set of 35.
        task: Whether the labels are numeric scores or classes. By default, labels that are words,
            or only 0 and 1, are classes.
        order: The classes, from least similar to most similar. By default, the order is inferred
            from the scores.
        budget: The longest time, in seconds, that the model may take to score one pair.
        select: Whether to select the most useful measures. Otherwise the model uses all of them.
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
    inputs = [chosen, *filter(is_path, (pairs, corpus))]
    with Claims("fit", inputs, overwrite) as claims, within(bound_of(workers)):
        output = predictions and claims.table(as_path(predictions))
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
        model = fitted_winner(board, chosen, examples)
        result = Fit(model, held_out["prediction"], board, examples, rows, held_out)
        result.write(predictions=output or None)
    return result


def _held_out(board: Leaderboard, tested: Indices, height: int) -> dict[str, list[Any]]:
    found: dict[str, Array] = {"fold": board.folds, "prediction": board.chosen.predictions}
    if board.chosen.confidences is not None:
        found["probability"] = board.chosen.confidences
    by_row = {
        name: dict(zip(tested.tolist(), own.tolist(), strict=True)) for name, own in found.items()
    }
    return {name: list(map(own.get, range(height))) for name, own in by_row.items()}
