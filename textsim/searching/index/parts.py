"""Texts that were indexed together."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np

from ...basics.arrays import Array, Indices, State, require
from ...measures.base import Measure, traits_of
from ...measures.traits import Indexed
from ...storage.strings import Strings, check_bounds, packed
from ...text.batch import Batch
from ...text.inputs import Column
from ...text.sequences import offsets_of
from ..grid import unwrapped
from ..inverted import InvertedIndex
from ..repeats import Repeats
from .analyses import (
    Analysis,
    Fingerprints,
    KeptKeys,
    KeptMixture,
    KeptVectors,
    as_wide,
    fingerprints,
    kind_for,
)

_SLACK = 1e-9  # for rounding


@dataclass(frozen=True, eq=False)
class Part:
    """The analyses are those of the distinct texts. A measure with no route has none."""

    measure: Measure  # it rewrites the texts for the inner one
    inner: Measure | None  # with the statistics of the time; None if it has yet to learn them
    texts: Sequence[str]
    copies: Repeats
    analysis: Analysis | None = None
    fingerprints: Array = field(default_factory=lambda: np.zeros(0, np.uint32))
    aliases: Sequence[str] = ()  # what stands for each text whose vector was given, or else ""

    @classmethod
    def of(
        cls, measure: Measure, inner: Measure | None, column: Column, aliases: Sequence[str] = ()
    ) -> Self:
        seen, route = _as_seen(column, aliases), inner and traits_of(inner).route
        copies = Repeats.among(seen)
        if not (kind := kind_for(route)):
            return cls(measure, inner, column.texts, copies)
        batch = batch_of(unwrapped(measure, copies.distinct(seen))[1][0])
        analyses = kind.of(batch, route), fingerprints(batch)
        return cls(measure, inner, column.texts, copies, *analyses, aliases)

    @classmethod
    def merged(
        cls,
        parts: list["Part"],
        places: list[Indices],
        order: Indices,
        measure: Measure,
        inner: Measure | None,
    ) -> Self:
        """Of the texts at these places, in this order. Vectors, which may be costly, are kept."""
        each = list(zip(parts, places, strict=True))
        texts = [part.texts[place] for part, own in each for place in own.tolist()]
        column = Column.of(list(map(texts.__getitem__, order.tolist())))
        kept = [
            own.analysis
            for own in parts
            if isinstance(own.analysis, KeptVectors) and own.inner is inner
        ]
        if len(kept) < len(parts):
            return cls.of(measure, inner, column)
        aliases = [part.alias(place) for part, own in each for place in own.tolist()]
        aliases = list(map(aliases.__getitem__, order.tolist())) if any(aliases) else []
        copies = Repeats.among(_as_seen(column, aliases))
        starts = offsets_of(len(own.notes) for own in kept)
        labels = [
            part.labels[own] + start for (part, own), start in zip(each, starts, strict=False)
        ]
        rows = np.concatenate(labels)[order[copies.firsts]]
        marks = np.concatenate([own.fingerprints for own in parts]).reshape(-1, 2)[rows].ravel()
        vectors = reduce(KeptVectors.followed_by, kept).take(rows)
        return cls(measure, inner, column.texts, copies, vectors, marks, aliases)

    def alias(self, place: int) -> str:
        return self.aliases[place] if self.aliases else ""

    @cached_property
    def labels(self) -> Indices:
        """For each place, the number of its distinct text."""
        labels, counts = np.empty_like(self.copies.places), np.diff(self.copies.starts)
        labels[self.copies.places] = np.arange(len(counts)).repeat(counts)
        return labels

    def drift(self, inner: Measure) -> float:
        """The most by which a score by the statistics of the time differs, as a factor."""
        if inner is self.inner or not (following := traits_of(inner).following):
            return 1.0
        if (last := vars(self).get("_drift", (None, 1.0)))[0] is not inner:
            last = vars(self)["_drift"] = inner, following.drift(self.inner) * (1 + _SLACK)
        return float(last[1])

    def check_fits(self, other: "Part") -> None:
        if isinstance(self.analysis, KeptVectors) and isinstance(other.analysis, KeptVectors):
            own, others = self.analysis.vectors, other.analysis.vectors
            if own.shape[1] != others.shape[1]:
                as_wide(*(each if each.shape[1] == 1 else each[:1] for each in (own, others)))

    def distinct(self, numbers: Indices) -> Column:
        """Some of the distinct texts, as the inner measure gets them."""
        places = self.copies.places[self.copies.starts[numbers]].tolist()
        return unwrapped(self.measure, Column.of([self.alias(n) or self.texts[n] for n in places]))[
            1
        ][0]

    def asked(self, queries: Batch, route: Indexed) -> InvertedIndex:
        assert isinstance(self.analysis, KeptKeys | KeptMixture)
        return self.analysis.asked(queries, route)

    def twins(self, queries: Batch) -> tuple[Indices, Indices]:
        return self._by_fingerprint.twins(queries)

    def state(self) -> State:
        analysis = self.analysis and self.analysis.state()
        state = {"copies": self.copies, "analysis": analysis, "fingerprints": self.fingerprints}
        return state | ({"aliases": packed(self.aliases)} if self.aliases else {})

    @classmethod
    def from_state(cls, state: State, measure: Measure, inner: Any, texts: Sequence[str]) -> Self:
        copies, route = Repeats(*state["copies"]), traits_of(inner).route
        check_bounds(copies.starts, len(texts))
        require(np.array_equal(np.sort(copies.places), np.arange(len(texts))))
        if not (kind := kind_for(route)):
            return cls(measure, inner, texts, copies)
        require(state["fingerprints"].shape == (2 * (count := len(copies.starts) - 1),))
        analysis = kind.from_state(state["analysis"], route, count)
        aliases = list(Strings.from_state(state["aliases"])) if "aliases" in state else []
        require(len(aliases) in (0, len(texts)))
        return cls(measure, inner, texts, copies, analysis, state["fingerprints"], aliases)

    @cached_property
    def all(self) -> Column:
        return self.distinct(np.arange(len(self.copies.starts) - 1))

    @cached_property
    def _by_fingerprint(self) -> Fingerprints:
        return Fingerprints.of(self.fingerprints)


def _as_seen(column: Column, aliases: Sequence[str]) -> Column:
    if not aliases:
        return column
    return Column.of([alias or text for alias, text in zip(aliases, column.texts, strict=True)])


def batch_of(column: Column) -> Batch:
    return Batch(column.texts, column.tokenised, column.in_ascii)
