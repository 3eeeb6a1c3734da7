"""Running the network on stretches of words."""

from typing import NamedTuple

import numpy as np

from .... import kernels
from ....basics.arrays import Array, Floats, Indices
from ....resources.lexicon import Parts
from ....resources.meanings import meanings
from ....resources.reader import foreign_weights, weights
from ....resources.word_pieces import WordVectors
from ....text.batch import Batch
from ....text.sequences import Sequences, offsets_of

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
    pieces: Indices  # its only piece; or for a foreign word the closest one; or -1
    parts: Parts | None
    foreign_before: Indices | None  # for each place, the number of foreign words before it

    def links(self, spans: Indices, cosines: Floats) -> Links:
        known = self.vectors.rows, self.vectors.norms, self.traits, *self.words.encoded
        return Links(*kernels.links.links(self.words.ids, spans, cosines, *known))

    def chances(self, spans: Indices, cosines: Floats) -> Floats:
        """For each reading, the chance of a change."""
        if self.foreign_before is None and len(spans) <= _AT_A_TIME:
            return self.read(spans, self.links(spans, cosines), _NO_MARKS)
        found, is_foreign = np.empty(len(spans)), self._is_foreign(spans)
        for rows in map(np.flatnonzero, (is_foreign, ~is_foreign)):
            for some in (rows[at : at + _AT_A_TIME] for at in range(0, len(rows), _AT_A_TIME)):
                found[some] = self.read(
                    spans[some], self.links(spans[some], cosines[some]), _NO_MARKS
                )
        return found

    def read(self, spans: Indices, links: Links, marks: Floats) -> Floats:
        """The readings all have foreign words, or none has."""
        (coder, layers, _), (rows, norms, *_) = weights(), self.vectors
        codes = kernels.network.codes(links.words, rows, norms, self.pieces, coder)
        if self.parts and self._is_foreign(spans[:1])[0]:
            coding, denying, layers = foreign_weights()
            denials = self.parts.denials
            kernels.network.recode(links.words, rows, norms, denials, coding, denying, codes)
        return kernels.network.read(spans, *links, codes, layers, marks)

    def _is_foreign(self, spans: Indices) -> Array:
        if self.foreign_before is None:
            return np.zeros(len(spans), bool)
        return np.asarray(np.diff(self.foreign_before[spans]).any(axis=(1, 2)))


def vocabulary_of(batch: Batch, multilingual: bool) -> Vocabulary:
    words, vectors, _, parts = meanings(batch, multilingual)
    data, spelt = words.encoded
    traits, pieces = kernels.links.traits(
        data, spelt, vectors.weights, vectors.pieces, vectors.bounds
    )
    if parts is None:
        return Vocabulary(words, vectors, traits, pieces, None, None)
    listed = np.flatnonzero(parts.records >= 0)
    traits[listed, 2], pieces[listed] = 1, vectors.pieces[vectors.bounds[listed]]
    return Vocabulary(words, vectors, traits, pieces, parts, offsets_of(parts.is_foreign))
