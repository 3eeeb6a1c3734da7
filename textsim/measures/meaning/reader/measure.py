"""The reader as a measure."""

import numpy as np

from ....basics.arrays import Floats
from ....text.batch import Pairs
from ....text.inputs import TextLike
from ...builtin import BuiltInMeasure
from ...content.by_value import scores_by_value
from ...registry import built_in
from ...traits import Cost
from ..word_pieces import split_words
from .changes import Change, changes
from .readings import readings


@built_in("consistency")
class Consistency(BuiltInMeasure):
    """Whether two texts agree where they speak of the same thing.

    Formula: 1 less the chance, by a small network, that one text changes what the other says: by
    a denial, an opposite, exchanged roles, or another name, thing or number. Unrelated texts score
    1, so use it beside a measure of similarity. A text of more than 64 words is read by sentences,
    and the chances are combined by their root mean square over the shorter text. It knows English.
    `changes(a, b)` lists the words that make the difference.
    Cost: |a| |b| for sentences, and |a| + |b| for long texts.
    Source: textsim's own; the manual's page on the built-in model describes it.

    >>> agree = Consistency().similarity
    >>> agree("Ann paid Bo.", "Bo was paid by Ann.") > 0.5 > agree("Ann paid Bo.", "Bo paid Ann.")
    True
    """

    symmetric = True
    _cost = Cost(linear=3, quadratic=0.01)

    def changes(self, a: TextLike, b: TextLike) -> list[Change]:
        """Returns the words by which the texts `a` and `b` say different things."""
        return changes(*Pairs.of(a, b).batch.texts)

    def _compare(self, pairs: Pairs) -> Floats:
        return scores_by_value(pairs, _consistencies)


def _consistencies(pairs: Pairs) -> Floats:
    scores = np.minimum(np.minimum(*pairs.take(split_words(pairs.batch).lengths)), 1.0)
    for vocabulary, rows, spans, cosines, trust, lengths in readings(pairs):
        chances = vocabulary.chances(spans, cosines) * trust
        if lengths is None:
            scores[rows] -= chances
        else:
            squares = (np.diff(spans)[:, :, 0] / lengths).max(axis=1) * chances**2
            order = squares.argsort()  # so that swapping the texts changes no bit of the sums
            scores -= np.sqrt(np.bincount(rows[order], squares[order], len(pairs))).clip(0, 1)
    return scores
