"""Sparse rows in three plain arrays, which kernels take and the cache can map."""

from typing import Any, NamedTuple, Self

import numpy as np

from ..basics.arrays import Array, Floats, Indices, State, checked_vector, require
from ..text.sequences import offsets_of


class Rows(NamedTuple):
    """Row r has `keys[bounds[r]:bounds[r + 1]]`, each with a value."""

    keys: Array
    values: Floats
    bounds: Indices

    @classmethod
    def listed(cls, owners: Array, keys: Array, values: Any, count: int) -> Self:
        """From entries whose rows, `owners`, never fall."""
        bounds = np.searchsorted(owners, np.arange(count + 1))
        return cls(keys.astype(np.int32), np.full(len(keys), values, np.float64), bounds)

    @classmethod
    def merged(
        cls, owners: Array, keys: Array, values: Any, count: int, merge: np.ufunc = np.add
    ) -> Self:
        """From entries in any order. A row's keys rise, and a repeated key's values are merged."""
        cells = owners.astype(np.int64) << 32 | keys
        order = np.argsort(cells, kind="stable")
        cells, values = cells[order], np.full(len(keys), values, np.float64)[order]
        starts = np.flatnonzero(np.diff(cells, prepend=-1))
        cells = cells[starts]
        return cls.listed(cells >> 32, cells & 0xFFFFFFFF, merge.reduceat(values, starts), count)

    @classmethod
    def named(cls, arrays: dict[str, Array], name: str) -> Self:
        return cls(*(arrays[f"{name}_{field}"] for field in cls._fields))

    @classmethod
    def from_state(cls, state: State, height: int, width: int) -> Self:
        bounds = checked_vector(state["bounds"], np.int64, height + 1)
        keys = checked_vector(state["keys"], np.int32, bounds[-1])
        require(bounds[0] == 0 and (np.diff(bounds) >= 0).all())
        require(((keys >= 0) & (keys < width)).all())
        return cls(keys, checked_vector(state["values"], np.float64, len(keys)), bounds)

    def by_name(self, name: str) -> dict[str, Array]:
        return {f"{name}_{field}": array for field, array in self._asdict().items()}

    @property
    def height(self) -> int:
        return len(self.bounds) - 1

    @property
    def lengths(self) -> Indices:
        return np.diff(self.bounds)

    @property
    def owners(self) -> Indices:
        return np.repeat(np.arange(self.height), self.lengths)

    @property
    def sums(self) -> Floats:
        return np.bincount(self.owners, self.values, self.height).astype(np.float64)

    def take(self, rows: Array) -> "Rows":
        """These rows, with an empty one for -1."""
        starts = self.bounds[rows]
        lengths = np.where(rows < 0, 0, self.bounds[rows + 1] - starts)
        bounds = offsets_of(lengths)
        entries = np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)
        return Rows(self.keys[entries], self.values[entries], bounds)

    def keeping(self, kept: Array) -> "Rows":
        return Rows(self.keys[kept], self.values[kept], offsets_of(kept)[self.bounds])

    def valued(self, values: Any) -> "Rows":
        return self._replace(values=np.full(len(self.keys), values, np.float64))

    def times(self, other: "Rows") -> "Rows":
        """The matrix product."""
        reached = other.take(self.keys)
        via = reached.owners
        values = self.values[via] * reached.values
        return Rows.merged(self.owners[via], reached.keys, values, self.height)

    def to_unit_length(self) -> "Rows":
        norms = np.sqrt(self.valued(self.values**2).sums)
        return self.valued(self.values / np.where(norms > 0, norms, 1)[self.owners])

    def greatest(self, counts: Array) -> "Rows":
        """The `counts[r]` greatest values of each row r. A tie goes to the earlier entry."""
        owners, kept = self.owners, np.empty(len(self.keys), bool)
        places = np.arange(len(kept)) - self.bounds[owners]
        kept[np.lexsort((-self.values, owners))] = places < counts[owners]
        return self.keeping(kept)


def together(parts: list[Rows], merge: np.ufunc = np.add) -> Rows:
    """Rows of the same height, merged row by row."""
    entries = zip(*((part.owners, part.keys, part.values) for part in parts), strict=True)
    owners, keys, values = map(np.concatenate, entries)
    return Rows.merged(owners, keys, values, parts[0].height, merge)
