"""A batch's units as flat arrays of integers."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import chain, compress, count, pairwise
from typing import Self

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Indices


class Sequences:
    """Text t is `ids[offsets[t]:offsets[t + 1]]`. Ids are below `size`, and local to the batch."""

    __slots__ = ("_encoded", "_vocabulary", "ids", "offsets", "size", "spell")

    def __init__(
        self,
        ids: Array,
        offsets: Indices,
        size: int,
        spell: Callable[[], list[str]],
        encoded: tuple[Array, Array] | None = None,
    ) -> None:
        self.ids = ids
        self.offsets = offsets
        self.size = size
        self.spell = spell
        self._encoded = encoded
        self._vocabulary: list[str] | None = None

    @classmethod
    def from_lists(cls, lists: Sequence[Sequence[str]]) -> Self:
        numbers: dict[str, int] = defaultdict(count().__next__)
        ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(lists)), np.uint32)
        return cls(ids, offsets_of(map(len, lists)), len(numbers), lambda: list(numbers))

    @classmethod
    def from_characters(cls, strings: Sequence[str]) -> Self:
        """A character's id is its code point."""
        ids = np.frombuffer(bytearray("".join(strings), "utf-32-le", "surrogatepass"), np.uint32)
        size = int(ids.max(initial=0)) + 1
        return cls(ids, offsets_of(map(len, strings)), size, lambda: list(map(chr, range(size))))

    @classmethod
    def joined(cls, batches: Iterable["Sequences"]) -> Self:
        """As if all the texts had been one batch, which takes far more memory to split."""
        numbers: dict[str, int] = {}
        ids, lengths = [], []
        for batch in batches:
            new = [numbers.setdefault(unit, len(numbers)) for unit in batch.vocabulary]
            ids.append(np.array(new, np.uint32)[batch.ids])
            lengths.append(batch.lengths)
        offsets = offsets_of(np.concatenate(lengths))
        return cls(np.concatenate(ids), offsets, len(numbers), lambda: list(numbers))

    @property
    def vocabulary(self) -> list[str]:
        """Each id's unit. Most measures never ask, so no string is made until one does."""
        if self._vocabulary is None:
            self._vocabulary = self.spell()
        return self._vocabulary

    @property
    def encoded(self) -> tuple[Array, Array]:
        """The vocabulary for a kernel: UTF-8 bytes, and for each unit its start and length."""
        if self._encoded is None:
            units = [unit.encode("utf-8", "surrogatepass") for unit in self.vocabulary]
            bounds = offsets_of(map(len, units))
            spans = np.column_stack([bounds[:-1], np.diff(bounds)]).astype(np.uint64)
            self._encoded = np.frombuffer(bytearray().join(units), np.uint8), spans
        return self._encoded

    @property
    def arrays(self) -> tuple[Array, Indices, int]:
        """The batch as most kernels take it."""
        return self.ids, self.offsets, self.size

    @property
    def lengths(self) -> Indices:
        return self.offsets[1:] - self.offsets[:-1]

    @property
    def owners(self) -> Indices:
        """The text that each unit belongs to."""
        return np.repeat(np.arange(len(self.offsets) - 1), self.lengths)

    def lists(self) -> list[list[str]]:
        units = list(map(self.vocabulary.__getitem__, self.ids.tolist()))
        return [units[start:stop] for start, stop in pairwise(self.offsets.tolist())]

    def labels(self) -> Indices:
        """A number for each distinct text, counting from 0."""
        data = np.append(self.ids, np.zeros(8, self.ids.dtype)).view(np.uint8)  # it reads ahead
        edges = (self.offsets * self.ids.itemsize).repeat(2)[1:-1]
        labels = np.empty(len(self.offsets) - 1, np.uint32)
        kernels.words.intern(data, edges, False, labels)
        return labels.astype(np.int64)

    def totals(self, by_id: Array) -> Indices:
        """Each text's sum of a whole number that depends on the unit."""
        return np.diff(offsets_of(by_id[self.ids])[self.offsets])

    def mapped(self, convert: Callable[[str], str]) -> "Sequences":
        """Each unit replaced by one other. `convert` sees a distinct unit once."""
        table = Sequences.from_lists([list(map(convert, self.vocabulary))])
        return Sequences(table.ids[self.ids], self.offsets, table.size, table.spell)

    def replaced(self, replace: Callable[[str], Sequence[str]]) -> "Sequences":
        """Each unit replaced by none, one or several. `replace` sees a distinct unit once."""
        table = Sequences.from_lists([replace(unit) for unit in self.vocabulary])
        counts = table.lengths[self.ids]
        starts = offsets_of(counts)
        source = np.arange(starts[-1]) + np.repeat(table.offsets[self.ids] - starts[:-1], counts)
        return Sequences(table.ids[source], starts[self.offsets], table.size, table.spell)

    def without(self, dropped: Array) -> "Sequences":
        """Without the units whose ids are marked."""
        ids, offsets = kernels.filters.without(self.ids, self.offsets, dropped)
        return Sequences(ids, offsets, self.size, self.spell)

    def compacted(self) -> "Sequences":
        """With ids for only the units that occur."""
        used = np.bincount(self.ids, minlength=self.size) > 0
        ids = (np.cumsum(used) - 1).astype(np.uint32)[self.ids]
        units = list(compress(self.vocabulary, used.tolist()))
        return Sequences(ids, self.offsets, len(units), lambda: units)

    def without_spaces(self) -> "Sequences":
        """For characters."""
        return self.without(_spaces())


@cache
def _spaces() -> Array:
    # No character after the ideographic space is one.
    return np.array([chr(code).isspace() for code in range(0x3001)])


def spelt(data: Array, spans: Array) -> list[str]:
    """The units of `Sequences.encoded`, as strings."""
    joined, starts = data.tobytes(), spans[:, 0]
    # Two flat lists: one of pairs would keep the garbage collector busy.
    edges = zip(starts.tolist(), (starts + spans[:, 1]).tolist(), strict=True)
    return [joined[start:stop].decode("utf-8", "surrogatepass") for start, stop in edges]


def numbered(keys: Iterable[Hashable]) -> Indices:
    """From 0, in the order in which they first occur."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def positions(words: Iterable[str]) -> dict[str, int]:
    return dict(zip(words, count()))


def offsets_of(lengths: Iterable[int] | Array) -> Indices:
    if not isinstance(lengths, np.ndarray):
        lengths = np.fromiter(lengths, np.int64)
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, out=offsets[1:])  # np.cumsum, without its slow wrapper
    return offsets
