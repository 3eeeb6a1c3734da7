"""Running the network on stretches of words."""

from typing import NamedTuple

import numpy as np

from .... import kernels
from ....basics.arrays import Array, Floats, Indices
from ....resources.reader import weights
from ....resources.word_pieces import WordVectors
from ....text.batch import Batch
from ....text.sequences import Sequences
from ..word_pieces import split_words, vectors_of

_AT_A_TIME = 2000  # readings, whose cues take 200 bytes a word
_NO_MARKS = np.zeros(0)


class Links(NamedTuple):
    """A row for each word that is read; see kernels/links.py."""

    words: Indices
    linked: Indices
    cues: Array


class Vocabulary(NamedTuple):
    """The words of some texts, and what the reader knows of each distinct one."""

    words: Sequences
    vectors: WordVectors
    traits: Floats
    pieces: Indices  # its only piece, or -1

    def links(self, spans: Indices, cosines: Floats) -> Links:
        known = self.vectors.rows, self.vectors.norms, self.traits, *self.words.encoded
        return Links(*kernels.links.links(self.words.ids, spans, cosines, *known))

    def chances(self, spans: Indices, cosines: Floats) -> Floats:
        """For each reading, the chance of a change."""
        if len(spans) <= _AT_A_TIME:
            return self.read(spans, self.links(spans, cosines), _NO_MARKS)
        parts = (slice(at, at + _AT_A_TIME) for at in range(0, len(spans), _AT_A_TIME))
        return np.concatenate([self.chances(spans[part], cosines[part]) for part in parts])

    def read(self, spans: Indices, links: Links, marks: Floats) -> Floats:
        (coder, layers, _), (rows, norms, *_) = weights(), self.vectors
        codes = kernels.network.codes(links.words, rows, norms, self.pieces, coder)
        return kernels.network.read(spans, *links, codes, layers, marks)


def vocabulary_of(batch: Batch) -> Vocabulary:
    words, vectors = split_words(batch), batch.analysis(vectors_of)
    data, spelt = words.encoded
    found = kernels.links.traits(data, spelt, vectors.weights, vectors.pieces, vectors.bounds)
    return Vocabulary(words, vectors, *found)
