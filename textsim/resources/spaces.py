"""Vectors for words from the documents that they occur in: concept spaces and latent ones."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..basics.arrays import Floats, Indices, State, checked_vector, require
from ..text.profiles import idf
from ..text.sequences import Sequences, positions
from ..text.units import Reading
from .collection import Collection, built, numbered
from .loading import once_for_each_version
from .sparse import Rows
from .store import Arrays, packed, unpacked

MOST_DIMENSIONS = 10_000

_FORMAT = 1


@dataclass(frozen=True, eq=False)
class Space:
    numbers: dict[str, int]
    vectors: Rows  # by a word's number
    weights: Floats  # likewise, and last that of an unknown word
    size: int

    def state(self) -> State:
        arrays = {"vectors": self.vectors._asdict(), "weights": self.weights}
        return {"words": list(self.numbers), **arrays, "dimensions": self.size}

    @classmethod
    def from_state(cls, state: State) -> Self:
        count, size = len(state["words"]), int(state["dimensions"])
        require(0 <= size <= MOST_DIMENSIONS)
        vectors = Rows.from_state(state["vectors"], count, size)
        weights = checked_vector(state["weights"], np.float64, count + 1)
        return cls(positions(state["words"]), vectors, weights, size)

    def look_up(self, words: list[str]) -> tuple[Rows, Floats]:
        rows: Indices = np.array([self.numbers.get(word, -1) for word in words], np.int64)
        return self.vectors.take(rows), self.weights[rows]


@once_for_each_version
def concept_space(collection: Collection, reading: Reading) -> Space:
    """A word has a unit vector of ln(1 + count) by document, and its idf as its weight."""

    def build() -> Arrays:
        numbers: dict[str, int] = {}
        parts = list(map(_counts_by_text, numbered(collection, reading, numbers)))
        words, counts = (np.concatenate([part[field] for part in parts]) for field in (0, 1))
        lengths = np.concatenate([part.lengths for part in parts])
        documents = np.repeat(np.arange(len(lengths)), lengths)
        vectors = Rows.merged(words, documents, np.log1p(counts), len(numbers)).to_unit_length()
        arrays = {"words": packed(numbers), "size": np.array([len(lengths)])}
        return arrays | vectors.by_name("vectors")

    arrays = built("concept-space", collection, [_FORMAT, reading], build)
    vectors, size = Rows.named(arrays, "vectors"), int(arrays["size"][0])
    numbers = positions(unpacked(arrays["words"]))
    return Space(numbers, vectors, idf(np.append(vectors.lengths, 0), size), size)


def latent_space(corpus: Sequences, dimensions: int) -> Space:
    """The leading singular vectors of the log-entropy matrix of words by documents."""
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import svds

    counts = _counts_by_text(corpus)
    shares = counts.values / np.bincount(counts.keys, counts.values, corpus.size)[counts.keys]
    entropy = -np.bincount(counts.keys, shares * np.log(shares), corpus.size)
    weights = 1 - entropy / np.log(counts.height + 1)  # the 1 leaves an even word some weight
    matrix = csr_array(
        (np.log1p(counts.values) * weights[counts.keys], counts.keys, counts.bounds),
        shape=(counts.height, corpus.size),
    )
    if min(matrix.shape) <= dimensions:
        _, strengths, axes = np.linalg.svd(matrix.toarray(), full_matrices=False)
    else:
        start = np.random.default_rng(0).normal(size=min(matrix.shape))
        _, strengths, axes = svds(matrix, dimensions, v0=start)
    dense = axes[strengths > 1e-7 * strengths.max(initial=0)].T
    # What is left of a word that lies outside the kept axes is rounding, not a direction.
    words, keys = np.nonzero(np.abs(dense) > 1e-12)
    vectors = Rows.listed(words, keys, dense[words, keys], corpus.size)
    numbers = positions(corpus.vocabulary)
    return Space(numbers, vectors, np.append(weights, 1), dense.shape[1])


def _counts_by_text(words: Sequences) -> Rows:
    return Rows.merged(words.owners, words.ids, 1, len(words.lengths))
