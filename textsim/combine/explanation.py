"""Sharing a model's result out among its measures."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from ..basics.arrays import Floats
from ..basics.tabular import TableData, Tabular
from ..measures.base import DIMENSIONS
from ..measures.meaning.reader.changes import Change
from ..measures.meaning.word_pieces import WordMatch, rewordings
from ..text.marking import words_of
from .features import Measures

MOST_CHANGES = 12  # that are printed

_MOST_FOR_ALL_ORDERS = 6
_SAMPLED_ORDERS = 100


@dataclass(frozen=True)
class Explanation(Tabular):
    """What each measure added to a model's result for one pair.

    `value` = `baseline` + the sum of `measures` (or of `dimensions`) + `adjustment`.

    Attributes:
        of: What `value` is: "prediction", "similarity" or "probability of ...".
        value: The model's result for the pair.
        baseline: The result for a pair with the mean scores of the training pairs.
        scores: Each measure's score for the pair, by the measure's name.
        measures: What each measure added to the baseline. It may be negative.
        dimensions: The same amounts, summed for each dimension.
        adjustment: What clipping and the rules for equal and empty texts added.
        matches: The words that the model's `word-alignment` matched. The list is empty if the model
            does not use that measure.
        changes: The words by which the two texts say different things, as `reader` finds them. The
            list is empty if the model does not use the reader.
    """

    of: str
    value: float
    baseline: float
    scores: dict[str, float]
    measures: dict[str, float]
    dimensions: dict[str, float]
    adjustment: float
    matches: list[WordMatch] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    def _rows(self) -> TableData:
        rows = [(name, self.scores[name], share) for name, share in self.measures.items()]
        rest = [("baseline", None, self.baseline), ("adjustment", None, self.adjustment)]
        return ["part", "score", "adds"], [rest[0], *rows, rest[1]]

    def __str__(self) -> str:
        rows = [("baseline", "", f"{self.baseline:.3f}")]
        for name in sorted(self.measures, key=lambda name: -abs(self.measures[name])):
            rows.append((f"  {name}", f"{self.scores[name]:.3f}", f"{self.measures[name]:+z.3f}"))
        rows += [(name, "", f"{share:+z.3f}") for name, share in self.dimensions.items()]
        if self.adjustment:
            rows.append(("adjustment", "", f"{self.adjustment:+z.3f}"))
        rows = [("", "score", "adds"), *rows, (self.of, "", f"{self.value:.3f}")]
        width = max(len(name) for name, _, _ in rows)
        lines = [f"{name:{width}} {score:>6} {adds:>7}" for name, score, adds in rows]
        return "\n\n".join(["\n".join(lines), *word_evidence(self.matches, self.changes)])


def alike_words(matches: list[WordMatch], changes: list[Change]) -> list[WordMatch]:
    """Opposites have close vectors, so the words of a change are not also shown as alike."""
    changed = {(x, y) for c in changes for x in words_of(c.a) for y in words_of(c.b)}
    return rewordings([match for match in matches if match[:2] not in changed])


def word_evidence(matches: list[WordMatch], changes: list[Change]) -> Iterator[str]:
    if changes:
        more = f", and {len(changes) - MOST_CHANGES:,} more" * (len(changes) > MOST_CHANGES)
        yield f"Words that change the meaning: {', '.join(map(str, changes[:MOST_CHANGES]))}{more}"
    if alike := alike_words(matches, changes):
        yield f"Words alike in meaning: {', '.join(map(str, alike))}"


def explained(
    measures: Measures, scores: Floats, of: str, value: float, baseline: float, shares: Floats
) -> Explanation:
    dimensions = np.array([measure.dimension for measure in measures.values()])
    return Explanation(
        of,
        value,
        baseline,
        dict(zip(measures, scores.tolist(), strict=True)),
        dict(zip(measures, shares.tolist(), strict=True)),
        {d: float(shares[dimensions == d].sum()) for d in DIMENSIONS if d in dimensions},
        round(value - baseline - float(shares.sum()), 12) + 0.0,
    )


def shapley_values(
    output: Callable[[Floats], Floats], scores: Floats, typical: Floats
) -> tuple[float, Floats]:
    """The output for `typical`, and each score's mean effect as they replace it one by one.

    The mean is over all orders of a few scores, and over a fixed sample of orders of more. The
    effects add up exactly either way.
    """
    count = len(scores)
    if count <= _MOST_FOR_ALL_ORDERS:
        turns = np.array(list(permutations(range(count))))
    else:
        each = np.tile(np.arange(count), (_SAMPLED_ORDERS, 1))
        turns = np.random.default_rng(0).permuted(each, axis=1)
        turns = np.concatenate([turns, count - 1 - turns])  # with its reverse, exact for pairs
    replaced = turns[:, None, :] < np.arange(count + 1)[:, None]
    outputs = output(np.where(replaced, scores, typical).reshape(-1, count)).reshape(len(turns), -1)
    return float(outputs[0, 0]), np.take_along_axis(np.diff(outputs), turns, axis=1).mean(axis=0)
