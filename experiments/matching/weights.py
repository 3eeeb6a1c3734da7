"""Fits the weights of `match`'s default score. docs/reference/search-methods.md has the method."""

import json
from collections.abc import Iterator
from random import Random

import numpy as np

import textsim
from textsim.combine.predictors import logistic
from textsim.jobs.match.job import CHARACTERS
from textsim.jobs.match.linking import chances, linking
from textsim.jobs.match.linking.evidence import spelt
from textsim.searching.blocks import Searcher
from textsim.text.inputs import Column

from . import lists

_RATES = 0.1, 0.25, 0.5, 0.8
# Real names differ within their words far more often than these do, so this weight is not fitted.
_GIVEN = {"characters": 5.0}
_RIDGE = 3


def tasks(draw: Random) -> Iterator[tuple[lists.Task, float]]:
    """Each with the weight of its rows, so that short lists count as much as long ones."""
    for kind in [*lists.KINDS, *[lists.products] * 3]:
        for rows, others, count in (7, 7, 20), (40, 40, 8), (300, 300, 2), (200, 1000, 1):
            for share in [0, 0.1, 0.4, 0.7, 1] * count:
                pool = (rows + others) * draw.choice([1, 1, 3] if rows > 100 else [1, 5, 20])
                things = lists.things_of(kind, draw.choice(_RATES), pool, draw)
                yield lists.task(things, rows, others, share, draw), 50 / (rows * count)
    for kind in lists.KINDS:
        for rows, count in (3, 8), (8, 8), (40, 2):
            for share in 0, 0, 0.34, 0.67:
                things = lists.things_of(kind, draw.choice(_RATES[:3]), 1000, draw)
                for _ in range(count):
                    yield lists.lookalikes(things, rows, share, draw), 20 / (rows * count)


def examples(task: lists.Task) -> tuple:
    a, b, links = task
    characters = textsim.measure(CHARACTERS).with_corpus(a + b)
    searcher = Searcher(characters, Column.of(a), Column.of(b), False, {"workers": 1})
    cells, evidence = linking.candidates(searcher, None, [*map(spelt, a)], [*map(spelt, b)])
    pairs = zip(cells.rows.tolist(), cells.columns.tolist(), strict=True)
    return cells, evidence, np.array([pair in links for pair in pairs], bool)


def regression(evidence: list[dict], labels: np.ndarray, weights: np.ndarray) -> dict[str, float]:
    """Logistic, by Newton's method, since scikit-learn cannot hold a weight fixed."""
    columns = {name: np.concatenate([own[name] for own in evidence]) for name in evidence[0]}
    given = {name: weight for name, weight in _GIVEN.items() if name in columns}
    offset = sum(weight * columns.pop(name) for name, weight in given.items())
    x = np.column_stack([*columns.values(), np.ones(len(labels))])
    fitted = np.append(np.zeros(len(columns)), -2 - np.mean(offset))
    for _ in range(12):
        p = logistic(x @ fitted + offset)
        curvature = (x.T * (weights * p * (1 - p))) @ x + _RIDGE * np.eye(len(fitted))
        fitted += np.linalg.solve(curvature, x.T @ (weights * (labels - p)) - _RIDGE * fitted)
    return given | dict(zip([*columns, "constant"], fitted.round(2).tolist(), strict=True))


def main() -> None:
    made, worths = zip(*tasks(Random(0)), strict=True)
    cells, evidence, labels = zip(*map(examples, made), strict=True)
    targets = np.concatenate(labels), np.repeat(worths, list(map(len, labels)))
    likeness = regression(evidence, *targets)
    leads = [
        chances.with_leads(own, chances.log_odds(found, likeness), one_to_one=True)
        for own, found in zip(cells, evidence, strict=True)
    ]
    fitted = {"likeness": likeness, "pair": regression(leads, *targets)}
    chances.WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
