"""The report of `textsim fit`."""

from typing import Any

import numpy as np

from ...basics.arrays import Indices
from ...combine.combination import Combination
from ...combine.labels import Classes
from ...combine.leaderboard import Leaderboard
from ...files.tables.pairs import Examples
from ...reports import plots
from ...reports.pages import page

_ERRORS = 20


def fit_page(
    source: str, board: Leaderboard, model: Combination, examples: Examples, verdict: str
) -> str:
    entries, chosen = board.entries, board.chosen
    metric, labels = next(iter(chosen.estimates)), examples.labels.values[board.rows]
    order = model.labels.order if isinstance(model.labels, Classes) else None
    estimates = [entry.estimates[metric] for entry in entries]
    return page(
        "fit",
        source=source,
        column=examples.column,
        board=board,
        metric=metric,
        verdict=verdict,
        measures=model.measures,
        order=order,
        ranking=plots.intervals([f"{e.title} ({e.learner})" for e in entries], estimates, metric),
        costs=plots.against_cost(
            np.array([entry.seconds for entry in entries]),
            np.array([values.value for values in estimates]),
            [entry is chosen for entry in entries].index(True),
            metric,
        ),
        agreement=plots.against_labels(labels, chosen.predictions, order),
        errors=[
            {
                "place": examples.places[row],
                "a": examples.a[row],
                "b": examples.b[row],
                "label": labels[number].item(),
                "prediction": chosen.predictions[number].item(),
            }
            for number in _worst(board, examples, order)
            for row in [board.rows[number]]
        ],
    )


def _worst(board: Leaderboard, examples: Examples, order: list[Any] | None) -> Indices:
    """Of classes equally far off, first the pairs whose scores are least like their label's."""
    labels, predictions = examples.labels.values[board.rows], board.chosen.predictions
    if order is not None:
        labels, predictions = (
            np.array(list(map(order.index, values.tolist()))) for values in (labels, predictions)
        )
    errors = predictions - labels
    leaning = np.sign(errors) * (board.scores.mean(axis=1) - board.scores.mean())
    worst = np.lexsort((-leaning, -np.abs(errors)))[:_ERRORS]
    return np.array(worst[errors[worst] != 0], np.int64)
