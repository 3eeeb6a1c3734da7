"""What an index keeps of its texts: their keys or their vectors, and their fingerprints."""

import zlib
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Indices, State, require
from ...basics.errors import InputError
from ...measures.routes import Pieces, in_pieces
from ...measures.traits import Embedded, Indexed, Mixed
from ...storage.strings import Strings, check_bounds, packed
from ...text import units
from ...text.batch import Batch
from ...text.profiles import DocumentFrequencies
from ..inverted import Entries, InvertedIndex, Postings, arranged, ranked
from ..repeats import Repeats


class KeptKeys(NamedTuple):
    ngrams: DocumentFrequencies  # which give an n-gram the same number in every batch
    ranks: list[Indices]  # for each order that has keys, from that number to the key
    postings: Postings

    @classmethod
    def of(cls, batch: Batch, route: Indexed) -> Self:
        assert route.reading
        (lowest, highest), keys = route.orders, route.keys(batch)
        by_character = route.reading.unit == "char"
        ngrams = DocumentFrequencies.count(units.units(batch, route.reading), highest, by_character)
        counts = ngrams.frequencies[lowest - 1 :]
        ranks = np.split(ranked(np.concatenate(counts)), np.cumsum(list(map(len, counts)))[:-1])
        ranks = [np.append(order, -1) for order in ranks]  # the rank of an unseen n-gram
        own, whole = _ranks_in(batch, route, ngrams, ranks), kernels.index.WHOLES[keys.whole]
        texts = arranged([keys.profiles], [own], len(own), whole)
        return cls(ngrams, ranks, Postings.of(*texts, np.concatenate(counts), whole, 0))

    def asked(self, batch: Batch, route: Indexed) -> InvertedIndex:
        """With the texts of the batch as its rows."""
        keys, ranks = route.keys(batch), _ranks_in(batch, route, self.ngrams, self.ranks)
        whole, order = kernels.index.WHOLES[keys.whole], ranks.argsort()
        # The batch's own keys are numbered first, so that the work does not grow with the index.
        own = np.where(ranks < 0, -1, order.argsort())
        (places, *others), sizes = arranged([keys.asked or keys.profiles], [own], len(own), whole)
        asked: Any = ranks[order[places]].astype(np.uint32), *others
        return InvertedIndex(asked, sizes, self.postings, whole, False)

    def state(self) -> State:
        texts, by_key, sizes, *_ = self.postings
        arrays = {"ranks": self.ranks, "texts": texts, "postings": by_key, "sizes": sizes}
        return {"ngrams": self.ngrams.state(), **arrays}

    @classmethod
    def from_state(cls, state: State, route: Indexed, count: int) -> Self:
        assert route.reading
        (lowest, highest), ranks, sizes = route.orders, state["ranks"], state["sizes"]
        by_character = route.reading.unit == "char"
        ngrams = DocumentFrequencies.from_state(state["ngrams"], highest, by_character)
        keys = sum(map(len, ngrams.keys[lowest - 1 :]))
        for own, order in zip(ranks, ngrams.keys[lowest - 1 :], strict=True):
            require(own.dtype == np.int64 and own.shape == (len(order) + 1,) and own.max() < keys)
        require(sizes.dtype == np.float64 and sizes.shape == (count,))
        texts = _checked(state["texts"], count, keys)
        by_key = _checked(state["postings"], keys, count)
        least = float(sizes[sizes > 0].min(initial=1e300))
        return cls(ngrams, ranks, Postings(texts, by_key, sizes, least, keys, np.zeros(0, bool)))


def _ranks_in(
    batch: Batch, route: Indexed, ngrams: DocumentFrequencies, ranks: list[Indices]
) -> Indices:
    """For each of the batch's keys."""
    assert route.reading
    orders = islice(ngrams.numbers(units.units(batch, route.reading)), route.orders[0] - 1, None)
    return np.concatenate([own[numbers] for own, (_, numbers) in zip(ranks, orders, strict=True)])


def _checked(saved: list[Array], rows: int, columns: int) -> Entries:
    """Kernels do not check their bounds."""
    keys, weights, rests, bounds = saved
    check_bounds(bounds, len(keys))
    require(keys.dtype == np.uint32 and weights.dtype == rests.dtype == np.float64)
    require(len(bounds) == rows + 1 and (len(keys),) == keys.shape == weights.shape == rests.shape)
    require(not len(keys) or (keys.max() < columns and weights.min() > 0))
    return keys, weights, rests, bounds


class KeptVectors(NamedTuple):
    vectors: Any  # an array or a CSR matrix
    notes: Sequence[str]

    @classmethod
    def of(cls, batch: Batch, route: Embedded) -> Self:
        notes = route.notes(batch) if route.notes else [""] * len(batch.texts)
        return cls(batch.analysis(route.vectors), notes)

    def take(self, rows: Indices) -> "KeptVectors":
        return KeptVectors(self.vectors[rows], [self.notes[row] for row in rows.tolist()])

    def followed_by(self, other: "KeptVectors") -> "KeptVectors":
        both, notes = as_wide(self.vectors, other.vectors), [*self.notes, *other.notes]
        if all(isinstance(vectors, np.ndarray) for vectors in both):
            return KeptVectors(np.concatenate(both), notes)
        from scipy import sparse

        return KeptVectors(sparse.vstack(list(map(sparse.csr_array, both)), "csr"), notes)

    def state(self) -> State:
        vectors = self.vectors
        if not isinstance(vectors, np.ndarray):
            vectors = [vectors.data, vectors.indices, vectors.indptr, vectors.shape[1]]
        return {"vectors": vectors, "notes": packed(self.notes)}

    @classmethod
    def from_state(cls, state: State, route: Embedded, count: int) -> Self:
        vectors, notes = state["vectors"], Strings.from_state(state["notes"])
        if isinstance(vectors, list):
            from scipy.sparse import csr_array

            vectors = csr_array(tuple(vectors[:3]), (count, vectors[3]))
            vectors.check_format()
        require(vectors.shape[:-1] == (count,) == (len(notes),) and vectors.dtype.kind == "f")
        return cls(vectors, notes)


class KeptMixture(NamedTuple):
    """The keys and the vectors are those of the pieces."""

    keys: KeptKeys
    vectors: Array
    pieces: Pieces

    @classmethod
    def of(cls, batch: Batch, route: Mixed) -> Self:
        batch, pieces = in_pieces(batch)
        return cls(KeptKeys.of(batch, route.words), batch.analysis(route.vectors), pieces)

    def asked(self, batch: Batch, route: Indexed) -> InvertedIndex:
        return self.keys.asked(batch, route)

    def state(self) -> State:
        return {"keys": self.keys.state(), "vectors": self.vectors, "bounds": self.pieces.bounds}

    @classmethod
    def from_state(cls, state: State, route: Mixed, count: int) -> Self:
        vectors, bounds = state["vectors"], state["bounds"]
        check_bounds(bounds - count, len(vectors) - count)
        require(len(bounds) == count + 1 and vectors.dtype == np.float32)
        require(vectors.shape[1:] == route.vectors(Batch([""], False)).shape[1:])
        keys = KeptKeys.from_state(state["keys"], route.words, len(vectors))
        return cls(keys, vectors, Pieces(bounds))


Analysis = KeptKeys | KeptVectors | KeptMixture


def kind_for(route: object) -> Any:
    return {Indexed: KeptKeys, Embedded: KeptVectors, Mixed: KeptMixture}.get(type(route))


def as_wide(a: Any, b: Any) -> tuple[Any, Any]:
    """A user's measure is not asked about blank texts, so a batch of them has just one column."""

    def zeros(count: int, like: Any) -> Any:
        return (np.zeros if isinstance(like, np.ndarray) else type(like))((count, like.shape[1]))

    def is_blank(own: Any) -> bool:
        return bool(own.shape[1] == 1 and not abs(own).sum())

    if a.shape[1] == b.shape[1]:
        return a, b
    if is_blank(a) or is_blank(b):
        return (zeros(a.shape[0], b), b) if is_blank(a) else (a, zeros(b.shape[0], a))
    raise InputError(
        f"Vectors of {a.shape[1]:,} and of {b.shape[1]:,} numbers cannot be compared. Make them "
        "all with the model that the index was built with."
    )


class Fingerprints(NamedTuple):
    """Texts that any measure counts as equal share one. The measure then has the last word."""

    values: Array  # in order, each once
    owners: Repeats  # place p stands for text p // 2

    @classmethod
    def of(cls, each: Array) -> Self:
        """From what `fingerprints` gives."""
        values, labels = np.unique(each, return_inverse=True)
        return cls(values, Repeats.of(labels))

    def twins(self, batch: Batch) -> tuple[Indices, Indices]:
        """The pairs of a text of the batch and a text here that share one."""
        wanted = batch.analysis(fingerprints)
        places = self.values.searchsorted(wanted)
        [found] = (self.values.take(places, mode="clip") == wanted).nonzero()
        if not len(found):
            return found, found
        count = len(self.owners.places)
        which, owners = self.owners.spread(places[found], count)
        return np.divmod(np.unique(found[which] // 2 * count + owners // 2), count)


def fingerprints(batch: Batch) -> Array:
    """Of each text's string, and then of its words."""
    both = zip(batch.strings, map(" ".join, units.words(batch).lists()), strict=True)
    texts = (text for string, words in both for text in (string, words or string))
    return np.array(
        [zlib.crc32(text.encode("utf-8", "surrogatepass")) for text in texts], np.uint32
    )
