"""What a measure can offer a search, so that it need not score every pair."""

from typing import Any, NamedTuple

import numpy as np

from ..basics.arrays import Floats, Indices
from ..text import units
from ..text.batch import Batch
from ..text.passages import passages
from ..text.profiles import Profiles
from ..text.sequences import numbered, offsets_of
from ..text.units import Reading

_SINGLE_PRECISION = 1e-4  # more than the rounding of a product of unit vectors


class Keys(NamedTuple):
    """For a score that follows from what two profiles share, as `kernels.index` describes it."""

    profiles: Profiles
    whole: str
    equal: list[Indices]
    asked: Profiles | None = None  # the same entries, if a text has other weights as a than as b


class Pieces(NamedTuple):
    """Some texts and then their passages. Text t has the pieces from `bounds[t]` to the next."""

    bounds: Indices

    def of_texts(self, texts: slice) -> slice:
        return slice(int(self.bounds[texts.start]), int(self.bounds[texts.stop]))

    def spread(self, texts: Indices) -> tuple[Indices, Indices]:
        """Each of these texts followed by its passages; and where each text stands among those."""
        counts = 1 + self.bounds[texts + 1] - self.bounds[texts]
        starts = offsets_of(counts)
        pieces = np.arange(starts[-1]) + (self.bounds[texts] - 1 - starts[:-1]).repeat(counts)
        pieces[starts[:-1]] = texts
        return pieces, starts


def in_pieces(batch: Batch) -> tuple[Batch, Pieces]:
    """A batch of its texts and their passages."""
    extended, pieces = batch.analysis(_in_pieces)
    return extended or batch, pieces


def _in_pieces(batch: Batch) -> tuple[Batch | None, Pieces]:
    """None stands for the batch itself, which would be a cycle."""
    each = list(map(passages, batch.texts))
    added = [passage for own in each for passage in own]
    extended = Batch(batch.texts + added, batch.tokenised) if added else None
    return extended, Pieces(len(each) + offsets_of(map(len, each)))


class Tile(NamedTuple):
    """Some texts of a batch, each against each of some others."""

    batch: Batch
    rows: slice
    columns: slice

    def pairs(self) -> tuple[Indices, Indices]:
        """The texts of each cell, row by row."""
        rows, columns = (np.arange(side.start, side.stop) for side in (self.rows, self.columns))
        return rows.repeat(len(columns)), np.tile(columns, len(rows))

    def with_ones(self, values: Floats, equal: list[Indices]) -> Floats:
        """The values, set to 1 where two texts share one of their `equality_labels`."""
        for labels in equal:
            values[labels[self.rows, None] == labels[self.columns]] = 1.0
        return values


def cosine_ceilings(rows: Any, columns: Any) -> Floats:
    """From unit vectors, in arrays or sparse matrices. Single precision is twice as fast."""
    cosines = rows.astype(np.float32, copy=False) @ columns.astype(np.float32, copy=False).T
    cosines = cosines.toarray() if hasattr(cosines, "toarray") else cosines
    ceilings: Floats = np.add(cosines, _SINGLE_PRECISION, dtype=np.float64)
    return ceilings.clip(0, 1, out=ceilings)


def equality_labels(batch: Batch, words: Reading | None) -> list[Indices]:
    """Labels for the texts. Two share one if their strings or their words are equal."""
    if len(batch.texts) == 1:  # one query to an index
        return [np.zeros(1, np.int64)]
    if words is None:
        return [batch.analysis(_by_string)]
    by_words = batch.analysis(_by_words, words)  # equal strings have equal words, unless given
    return [by_words, batch.analysis(_by_string)] if batch.tokenised else [by_words]


def _by_string(batch: Batch) -> Indices:
    return numbered(batch.strings)


def _by_words(batch: Batch, reading: Reading) -> Indices:
    words = units.units(batch, reading)
    labels, wordless = words.labels(), np.flatnonzero(words.lengths == 0)
    labels[wordless] = labels.max() + 1 + numbered(batch.strings[n] for n in wordless.tolist())
    return labels
