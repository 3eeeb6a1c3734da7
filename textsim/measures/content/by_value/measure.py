"""Any measure, with numbers compared by their values."""

from collections.abc import Callable
from dataclasses import field

import numpy as np

from ....basics.arrays import Floats, Indices
from ....text.batch import Batch, Pairs
from ...base import Measure, score_pairs
from ...registry import MeasureLike, built_in
from ...traits import Traits
from ...wrapper import Wrapper
from . import rewriting


@built_in("by-value", symmetric=True)
class ByValue(Wrapper):
    """Applies another measure, with each number written in one way.

    Formula: `measure` on the changed texts, if both have a number. "forty-two" and "42.0" become
    "42", "$5 million" becomes "5000000 dollars", and "-3%" becomes "minus 3 percent". Number words
    and decimal marks are those of the text's language, so "drei Millionen" and "300万" become
    "3000000". A code such as "007" stays as it is.
    Cost: that of `measure`, and |a| + |b| in Python.
    Source: textsim's own.

    >>> ByValue().similarity("forty-two million owls", "42,000,000 owls")
    1.0
    """

    measure: MeasureLike = field(default="rouge-1", compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(symmetric=self._inner.symmetric)

    @property
    def inner(self) -> Measure:
        return self._inner

    def __textsim_traits__(self) -> Traits:
        return Traits.running({"measure": self._inner})

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        return scores_by_value(pairs, lambda some: score_pairs(self._inner, some))

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        return corpus.analysis(rewriting.by_value).texts


def scores_by_value(pairs: Pairs, score: Callable[[Pairs], Floats]) -> Floats:
    parts = pairs.shared(_parts)
    if len(parts) == 1:
        return score(parts[0][1] or pairs)
    scores = np.empty(len(pairs))
    for rows, part in parts:
        scores[rows] = score(part or pairs)
    return scores


def _parts(pairs: Pairs) -> list[tuple[Indices, Pairs | None]]:
    """Some rows each, with their pairs. None stands for the pairs as given, which would be a cycle.

    Reading numbers is slow, so a pair is left alone where that could bring no two together.
    """
    changes = rewriting.is_worth_it(*pairs.take(pairs.batch.analysis(rewriting.states)))
    rows = changes.nonzero()[0]
    if not len(rows):
        return [(rows, None)]
    if len(rows) == len(pairs):
        whole = rewriting.by_value(pairs.batch)
        return [(rows, None if whole is pairs.batch else Pairs(whole, pairs.left, pairs.right))]
    used, places = np.unique([pairs.left[rows], pairs.right[rows]], return_inverse=True)
    texts = rewriting.rewritten(pairs.batch, used.tolist())
    rewritten = Pairs(Batch(texts, None), *places.reshape(2, -1))
    rest = (~changes).nonzero()[0]
    return [(rows, rewritten), (rest, Pairs(pairs.batch, pairs.left[rest], pairs.right[rest]))]
