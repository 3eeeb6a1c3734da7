"""The reader as a measure."""

import numpy as np

from ....basics.arrays import Floats
from ....resources.meanings import meanings
from ....text.batch import Pairs
from ....text.inputs import TextLike
from ...content.by_value.measure import scores_by_value
from ...registry import built_in
from ...traits import Cost
from ..gates import trust_in_foreign_words
from ..word_pieces import OnBuiltInVectors
from .changes import Change, changes
from .readings import alignments, readings

_CAUTION = 1.5


@built_in("reader")
class Reader(OnBuiltInVectors):
    """How far two texts say the same: their word alignment, lowered where they conflict.

    Formula: `word-alignment(saturation=0.8)` with numbers by value, times 1 less the chance that
    one text changes what the other says. A small network finds denials, opposites, exchanged roles,
    and other names, things and numbers. It knows the languages of static-embedding. A text of more
    than 64 words is read by sentences, each of which counts by its share of the shorter text.
    `changes(a, b)` lists the words that make the difference.
    Cost: |a| |b| for sentences, and |a| + |b| for long texts.
    Source: textsim's own; the manual's page on the built-in model describes it.

    >>> same = Reader().similarity
    >>> same("Ann paid Bo.", "Bo was paid by Ann.") > 0.5 > same("Ann paid Bo.", "Bo paid Ann.")
    True
    """

    symmetric = True
    _cost = Cost(linear=3, quadratic=0.01)

    def changes(self, a: TextLike, b: TextLike) -> list[Change]:
        """Returns the words by which the texts `a` and `b` say different things."""
        x, y = Pairs.of(a, b).batch.texts
        return changes(x, y, multilingual=self.multilingual)

    def _compare(self, pairs: Pairs) -> Floats:
        return scores_by_value(pairs, self._agreements)

    def _agreements(self, pairs: Pairs) -> Floats:
        return alignments(pairs, self.multilingual) * (1 - _conflicts(pairs, self.multilingual))


@built_in("built-in-conflict", listed=False)
class Conflict(Reader):
    """Tells the built-in model how far one text changes what the other says.

    It is a little below the chance, so that faint doubts do not reorder true paraphrases.
    """

    reflexive = False

    def _compare(self, pairs: Pairs) -> Floats:
        return scores_by_value(pairs, lambda some: _conflicts(some, self.multilingual, _CAUTION))


def _conflicts(pairs: Pairs, multilingual: bool, power: float = 1) -> Floats:
    scores = np.zeros(len(pairs))
    for some in readings(pairs, multilingual):
        rows, chances = some.rows, some.chances()
        if some.lengths is None:
            scores[rows] = chances**power
        else:
            squares = (np.diff(some.spans)[:, :, 0] / some.lengths).max(axis=1) * chances**2
            order = squares.argsort()  # so that swapping the texts changes no bit of the sums
            scores += np.sqrt(np.bincount(rows[order], squares[order], len(pairs))).clip(0, 1)
    if meanings(pairs.batch, multilingual).parts:
        scores *= trust_in_foreign_words(pairs)
    return scores
