"""Texts that occur more than once. A search looks at the first, and the rest share its result."""

from typing import NamedTuple, Self

import numpy as np

from ..basics.arrays import Indices
from ..text.inputs import Column, Tokenised
from ..text.sequences import numbered, offsets_of
from .cells import Cells
from .neighbours import check_pairs


class Repeats(NamedTuple):
    """Distinct text d stands at `places[starts[d]:starts[d + 1]]`, in the order of first use."""

    places: Indices
    starts: Indices

    @classmethod
    def among(cls, column: Column) -> Self:
        texts = column.texts
        if len(set(texts)) == len(texts):
            return cls(np.arange(len(texts)), np.arange(len(texts) + 1))
        if column.tokenised:  # equal strings may have other words
            return cls.of(numbered(n if type(t) is Tokenised else t for n, t in enumerate(texts)))
        return cls.of(numbered(texts))

    @classmethod
    def of(cls, labels: Indices, count: int = 0) -> Self:
        return cls(labels.argsort(kind="stable"), offsets_of(np.bincount(labels, minlength=count)))

    def of_one(self, text: int) -> Indices:
        return self.places[self.starts[text] : self.starts[text + 1]]

    @property
    def firsts(self) -> Indices:
        return self.places[self.starts[:-1]]

    @property
    def originals(self) -> Indices:
        """For each place, the first place of its text."""
        originals = np.empty_like(self.places)
        originals[self.places] = self.firsts.repeat(np.diff(self.starts))
        return originals

    @property
    def are_none(self) -> bool:
        return len(self.places) == len(self.starts) - 1

    def distinct(self, column: Column) -> Column:
        return column if self.are_none else column.take(self.firsts)

    def of_columns(self, cells: Cells, k: int) -> Cells:
        """Cells of distinct columns as cells of all, as `Cells.best` gives them."""
        if self.are_none:
            return cells
        which, places = self.spread(cells.columns, k or len(self.places))
        return Cells(cells.rows[which], places, cells.scores[which]).best(k)

    def of_rows(self, cells: Cells) -> Cells:
        """Cells of distinct rows as cells of all. Each row keeps its order."""
        if self.are_none:
            return cells
        which, places = self.spread(cells.rows, len(self.places))
        order = places.argsort(kind="stable")
        return cells.take(which[order])._replace(rows=places[order])

    def spread(self, texts: Indices, most: int) -> tuple[Indices, Indices]:
        """The first so many places of each of these texts, each after its index in `texts`."""
        counts = np.minimum(self.starts[texts + 1] - self.starts[texts], most)
        bounds = offsets_of(counts)
        check_pairs(bounds[-1], f"The {bounds[-1]:,} pairs that were found")
        which = np.arange(len(texts)).repeat(counts)
        return which, self.places[np.arange(len(which)) + (self.starts[texts] - bounds[:-1])[which]]
