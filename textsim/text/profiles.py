"""Each text's n-grams with their counts, and how many texts of a corpus have each n-gram."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Floats, Indices, State, checked_vector, require
from .sequences import Sequences, offsets_of, positions

_LAST_UNIT = (1 << 32) - 1


def idf(frequencies: Indices, documents: int) -> Floats:
    """scikit-learn's smooth one."""
    return 1 + np.log((1 + documents) / (1 + frequencies))


# In a corpus of two texts, a term in both has an idf of 1, and any other this one.
UNSHARED_IDF = 1 + math.log(3 / 2)


class Profiles(NamedTuple):
    """Text t has the n-grams `grams[bounds[t]:bounds[t + 1]]`, with these weights.

    `keys[gram]` is the number of the n-gram's first n - 1 units, times 2**32, plus its last unit.
    """

    keys: Indices
    grams: Array
    weights: Array
    bounds: Indices

    @property
    def owners(self) -> Indices:
        """The text that each entry belongs to."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def weighing(self, weights: Array | float) -> "Profiles":
        return self._replace(weights=np.full(len(self.grams), weights, np.float64))

    def to_unit_length(self) -> "Profiles":
        owners = self.owners
        return self.weighing(self.weights / np.sqrt(np.bincount(owners, self.weights**2))[owners])

    def cosines(self, left: Indices, right: Indices) -> Floats:
        """Of pairs of profiles of unit length, to the last bit as an index gives them."""
        arrays = self.grams, self.weights, self.bounds, len(self.keys)
        return kernels.index.cosines(*arrays, left, right)

    def of_texts(self, texts: slice) -> "Profiles":
        start, stop, _ = texts.indices(len(self.bounds) - 1)
        bounds = self.bounds[start : stop + 1]
        entries = slice(bounds[0], bounds[-1])
        return Profiles(self.keys, self.grams[entries], self.weights[entries], bounds - bounds[0])

    def renumbered(self, numbers: Indices) -> "Profiles":
        """Without the n-grams whose number is -1. It has no keys, so `pooled` keeps its numbers."""
        _, grams, weights, bounds = self.keeping((numbers >= 0)[self.grams])
        return Profiles(self.keys[:0], numbers.astype(np.uint32)[grams], weights, bounds)

    def keeping(self, kept: Array) -> "Profiles":
        return Profiles(
            self.keys, self.grams[kept], self.weights[kept], offsets_of(kept)[self.bounds]
        )


def pooled(parts: list[Profiles]) -> Profiles:
    """Each text's entries of all the parts, whose n-grams are numbered on from part to part."""
    if len(parts) == 1:
        return parts[0]
    bounds = np.sum([part.bounds for part in parts], axis=0)
    grams, weights = np.empty(bounds[-1], np.uint32), np.empty(bounds[-1])
    starts, first = bounds[:-1].copy(), 0
    for part in parts:
        lengths = np.diff(part.bounds)
        places = np.arange(len(part.grams)) + (starts - part.bounds[:-1]).repeat(lengths)
        grams[places], weights[places] = part.grams + first, part.weights
        starts, first = starts + lengths, first + len(part.keys)
    return Profiles(np.concatenate([part.keys for part in parts]), grams, weights, bounds)


def profiles(units: Sequences, depth: int, lowest: int = 1) -> Iterator[Profiles]:
    """The profiles of each order from `lowest` to `depth`, weighted by counts."""
    at_position = np.zeros(len(units.ids), np.uint32)
    for n in range(1, depth + 1):
        keys = kernels.profiles.extend(*units.arrays, n, at_position)
        if n >= lowest:
            yield Profiles(keys, *kernels.profiles.count(at_position, units.offsets, len(keys), n))


class _Growing(dict[str, int]):
    """A vocabulary that all the changes of one corpus share. Copying it would be too slow."""


@dataclass(frozen=True, eq=False)
class DocumentFrequencies:
    """A corpus's n-grams as a trie in arrays: an n-gram's number is its place in `keys[n - 1]`."""

    documents: int
    vocabulary: dict[str, int] | None  # None for characters, whose ids are the same in every batch
    keys: list[Indices]
    frequencies: list[Indices]

    @classmethod
    def count(cls, units: Sequences, depth: int, by_character: bool) -> Self:
        all_keys, frequencies = [], []
        numbers = np.zeros(1, np.int64)
        for ngrams in profiles(units, depth):
            keys = numbers[ngrams.keys >> 32] << 32 | ngrams.keys & _LAST_UNIT
            keys, numbers = np.unique(keys, return_inverse=True)
            all_keys.append(keys)
            frequencies.append(np.bincount(numbers[ngrams.grams], minlength=len(keys)))
        vocabulary = None if by_character else positions(units.vocabulary)
        return cls(len(units.offsets) - 1, vocabulary, all_keys, frequencies)

    def changed(self, units: Sequences, signs: Indices) -> Self:
        """With each text added (1) or taken out (-1). A unit keeps its id, even if it is gone."""
        vocabulary, own_ids = self.vocabulary, np.arange(units.size)
        if vocabulary is not None:
            vocabulary = vocabulary if type(vocabulary) is _Growing else _Growing(vocabulary)
            own_ids = np.array(
                [vocabulary.setdefault(u, len(vocabulary)) for u in units.vocabulary], np.int64
            )
        all_keys, frequencies = [], []
        numbers, added = np.zeros(1, np.int64), np.zeros(0, np.int64)
        for ngrams, keys, counts in zip(
            profiles(units, len(self.keys)), self.keys, self.frequencies, strict=True
        ):
            if len(added):  # the shorter n-grams have moved up
                keys = keys + (added.searchsorted(keys >> 32, "right") << 32)
            wanted = numbers[ngrams.keys >> 32] << 32 | own_ids[ngrams.keys & _LAST_UNIT]
            new = np.unique(wanted[keys.searchsorted(wanted) == keys.searchsorted(wanted, "right")])
            added = keys.searchsorted(new)
            all_keys.append(np.insert(keys, added, new) if len(new) else keys)
            frequencies.append(np.insert(counts, added, 0) if len(new) else counts.copy())
            numbers = all_keys[-1].searchsorted(wanted)
            np.add.at(frequencies[-1], numbers[ngrams.grams], signs[ngrams.owners])
        return type(self)(self.documents + int(signs.sum()), vocabulary, all_keys, frequencies)

    def since(self, earlier: Self) -> Iterator[tuple[Indices, Indices]]:
        """For each order, the frequencies in the corpus that this one changed from, and here."""
        numbers = np.zeros(1, np.int64)
        for n, keys in enumerate(earlier.keys):
            if n or not np.array_equal(keys, self.keys[0][: len(keys)]):
                numbers = self.keys[n].searchsorted(numbers[keys >> 32] << 32 | keys & _LAST_UNIT)
            else:  # new words come last
                numbers = np.arange(len(keys))
            yield earlier.frequencies[n], self.frequencies[n][numbers]

    def state(self) -> State:
        words = None if self.vocabulary is None else list(self.vocabulary)
        arrays = {"keys": self.keys, "frequencies": self.frequencies}
        return {"documents": self.documents, "words": words, **arrays}

    @classmethod
    def from_state(cls, state: State, depth: int, by_character: bool) -> Self:
        documents, words = int(state["documents"]), state["words"]
        keys = [checked_vector(order, np.int64, len(order)) for order in state["keys"]]
        orders = zip(state["frequencies"], keys, strict=True)
        counts = [checked_vector(saved, np.int64, len(grams)) for saved, grams in orders]
        require(len(keys) == depth and (words is None) == by_character and 0 < documents < 2**62)
        require(all(((order > 0) & (order <= documents)).all() for order in counts))
        return cls(documents, None if words is None else positions(words), keys, counts)

    def look_up(self, units: Sequences) -> Iterator[tuple[Profiles, Indices]]:
        """A batch's profiles of each order, with each n-gram's frequency here; 0 if unseen."""
        for (ngrams, numbers), known in zip(self.numbers(units), self.frequencies, strict=True):
            yield ngrams, known[numbers] * (numbers >= 0) if len(known) else numbers + 1

    def numbers(self, units: Sequences) -> Iterator[tuple[Profiles, Indices]]:
        """A batch's profiles of each order, with each n-gram's number here; -1 if unseen."""
        if self.vocabulary is None:
            own_ids = np.arange(units.size)
        else:
            own_ids = np.array([self.vocabulary.get(u, -1) for u in units.vocabulary], np.int64)
        numbers = np.zeros(1, np.int64)
        for ngrams, keys in zip(profiles(units, len(self.keys)), self.keys, strict=True):
            # An unseen part is -1, which makes the key negative and so unseen too.
            wanted = numbers[ngrams.keys >> 32] << 32 | own_ids[ngrams.keys & _LAST_UNIT]
            numbers = keys.searchsorted(wanted)
            numbers[keys.searchsorted(wanted, "right") == numbers] = -1
            yield ngrams, numbers


@dataclass(frozen=True, eq=False)
class WordWeights:
    """Each word's smooth idf in a corpus."""

    known: dict[str, float]
    unknown: float

    @classmethod
    def count(cls, corpus: Sequences) -> Self:
        corpus = corpus.mapped(str.casefold)
        counts = next(profiles(corpus, 1))
        frequencies = np.bincount(counts.grams, minlength=len(counts.keys) + 1)
        *known, unknown = idf(frequencies, len(corpus.lengths)).tolist()
        words = map(corpus.vocabulary.__getitem__, counts.keys.tolist())
        return cls(dict(zip(words, known, strict=True)), unknown)

    def state(self) -> State:
        return {"words": list(self.known), "idf": np.array([*self.known.values(), self.unknown])}

    @classmethod
    def from_state(cls, state: State) -> Self:
        *known, unknown = checked_vector(state["idf"], np.float64, len(state["words"]) + 1).tolist()
        require(min([*known, unknown]) > 0)
        return cls(dict(zip(state["words"], known, strict=True)), unknown)

    def of(self, words: list[str]) -> Floats:
        return np.array(
            [self.known.get(word.casefold(), self.unknown) for word in words], np.float64
        )
