"""The default of search: shared words and meaning together."""

from dataclasses import field
from typing import Any

import numpy as np

from ... import kernels
from ...basics.arrays import Floats, Indices
from ...basics.validation import real_number
from ...text.batch import Batch, Pairs
from ...text.passages import passage_spans
from ...text.sequences import offsets_of
from ..base import score_pairs, traits_of
from ..registry import MeasureLike, built_in
from ..routes import PassageVectors
from ..traits import Following, Indexed, Mixed, Traits
from ..wrapper import Wrapper
from .word_pieces import directions_of


@built_in("hybrid", symmetric=False)
class Hybrid(Wrapper):
    """How well the text b answers the query a, by its words and by its closest passage in meaning.

    Formula: 1 - (1 - s)², where s = `weight` w + (1 - `weight`) c². Here w is the score of
    `measure`. c is the greatest static-embedding score of a against b, or against one of b's
    passages of about 400 characters. The outer square only lifts a near copy to about 0.8.
    Cost: |a| + |b|. A search uses an inverted index and multiplies blocks of vectors.
    Source: textsim's own, after the weighted sum of Bruch, Gai and Ingber (2023).

    >>> hybrid = Hybrid().similarity
    >>> hybrid("gateau", "Un gâteau") > hybrid("gateau", "A cake") > hybrid("gateau", "An owl")
    True
    """

    measure: MeasureLike = field(default="bm25(unit=term)", compare=False)
    weight: float = 0.6

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(weight=float(real_number("weight", self.weight, 0, 1)), dimension="content")

    def __textsim_traits__(self) -> Traits:
        traits, inner = Traits.running({"measure": self._inner}), traits_of(self._inner)
        if not (isinstance(inner.route, Indexed) and inner.route.reading):
            return traits
        route = Mixed(inner.route, directions_of, _passage_vectors, self.weight)
        return traits._replace(
            route=route, following=inner.following and Following(self._changed, self._drift)
        )

    def _compare(self, pairs: Pairs) -> Floats:
        vectors, bounds = pairs.batch.analysis(_passage_vectors)
        counts = np.diff(bounds)[pairs.right]
        starts = offsets_of(counts)
        rows = np.arange(starts[-1]) + (bounds[pairs.right] - starts[:-1]).repeat(counts)
        cosines = kernels.transport.products(vectors, bounds[pairs.left].repeat(counts), rows)
        closest = np.maximum.reduceat(cosines, starts[:-1])
        return kernels.mixing.scores(score_pairs(self._inner, pairs), closest, self.weight)

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        return corpus.texts

    def _changed(self, batch: Batch, signs: Indices) -> "Hybrid":
        following: Any = traits_of(self._inner).following
        return self._with(_inner=following.changed(batch, signs))

    def _drift(self, earlier: "Hybrid") -> float:
        following: Any = traits_of(self._inner).following
        return float(following.drift(earlier._inner))  # noqa: SLF001


def _passage_vectors(batch: Batch) -> PassageVectors:
    wholes, spans = batch.analysis(directions_of), list(map(passage_spans, batch.strings))
    counts = np.fromiter(map(len, spans), np.int64)
    passages = [text[p:q] for text, own in zip(batch.strings, spans, strict=True) for p, q in own]
    if passages:
        places = np.arange(1, len(counts) + 1).repeat(counts)
        wholes = np.insert(wholes, places, directions_of(Batch(passages, False)), axis=0)
    return PassageVectors(wholes, offsets_of(counts + 1))
