"""The measure, which weighs the evidence."""

import json
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from ....basics.arrays import Floats, Indices
from ....text.batch import Pairs
from ...builtin import BuiltInMeasure, same_strings
from ...limits import Limit
from ...registry import built_in
from ...traits import Cost, Parallel, Traits
from .evidence import Evidence, evidence
from .verdicts import verdict
from .wording import wording

WEIGHTS = Path(__file__).with_name("weights.json")

_LIMIT = Limit(5_000**2, "It is meant for a short reference b. Use word-alignment(score=recall).")


@built_in("answer-match")
class AnswerMatch(BuiltInMeasure):
    """Whether the answer a gives the reference answer b, however long a is. It passes from 0.5.

    Formula: a logistic regression on how much of b the answer has, and in what form. Words match
    by spelling or by the built-in vectors, and numbers by value. The score is halved, and so fails,
    if a denies b, or has another number or name in the place of one of b's. If b is "yes" or "no",
    a's first such word decides.
    Cost: |a| × |b|, in Python.
    Source: textsim's own, fitted to people's judgements in EVOUNA (Wang et al. 2023; Apache 2.0).

    >>> match = AnswerMatch().similarity
    >>> match("It has forty-two rooms.", "42") > 0.5 > match("It has 24 rooms, not 42.", "42")
    True
    """

    def __textsim_traits__(self) -> Traits:
        return Traits(Cost(linear=200), Parallel.ON_REQUEST, resources=(WEIGHTS,))

    def _compare(self, pairs: Pairs) -> Floats:
        scores = np.zeros(len(pairs))
        for row, found, fails in weighed(pairs):
            scores[row] = chance(found, fails, _weights())
        for row, (a, b) in enumerate(zip(*pairs.sides(pairs.batch.strings), strict=True)):
            if (expected := verdict(b, alone=True)) is not None:
                given = verdict(a, alone=False)
                scores[row] = scores[row] / 4 if given is None else given == expected
        return scores

    def _equal(self, pairs: Pairs) -> Indices:
        """Not the same words, which -12 and 12 are."""
        return same_strings(pairs)


def weighed(pairs: Pairs) -> Iterator[tuple[int, Evidence, bool]]:
    """Each pair that has words on both sides, with its evidence and whether it must fail."""
    words = pairs.batch.analysis(wording)
    lengths = pairs.take(np.diff(words.offsets))
    _LIMIT.check("answer-match", "words", *lengths)
    for row in np.flatnonzero(np.minimum(*lengths)).tolist():
        yield row, *evidence(words, words.of(pairs.left[row]), words.of(pairs.right[row]))


def chance(found: Evidence, fails: bool, weights: dict[str, float]) -> float:
    odds = weights["constant"] + sum(weights[name] * x for name, x in found._asdict().items())
    return (0.5 if fails else 1) / (1 + math.exp(-odds))


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text("utf-8")))
