"""What an index holds at one moment. A change makes new contents, so that searches need no lock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...basics.arrays import Indices
from ...measures.base import Measure, traits_of
from ...measures.embedding import Embedding, RowVectors, would_encode
from ...measures.traits import Mixed
from ...storage.mapping import MappedFile
from ...text.inputs import Column
from ...text.passages import passage_spans
from ...text.prose import Span
from ..grid import unwrapped
from . import segments
from .parts import Part, batch_of
from .segments import Segment, Segments

Record = list[Any]  # a text's id, and then its stored cells

_MOST_DRIFT = 1.5  # beyond it, too many texts would have to be scored again in each search


@dataclass(frozen=True, eq=False)
class Contents:
    """A text keeps its number when it is replaced. Its position counts only the texts that remain.

    Where the index learns, `inner` has the word weights of the present texts. It is None while
    those are yet to be learnt, for a measure that can only learn from all the texts at once.
    """

    measure: Measure  # with the statistics that it last learnt in full
    inner: Measure | None  # as `unwrapped` gives it
    learns: bool
    by_passage: bool
    wholes: Segments = ()
    passages: Segments = ()
    end: int = 0  # the next number
    holes: Indices = field(default_factory=lambda: np.zeros(0, np.int64))  # numbers, in order
    is_learnt: bool = True  # whether `measure` is up to date
    has_line_numbers: bool = False  # whether an id that is a whole number may be nobody's choice
    columns: tuple[str, ...] = ()  # the names of the stored cells
    file: MappedFile | None = None  # which the parts' arrays may lie in

    def __len__(self) -> int:
        return self.end - len(self.holes)

    def positions(self, numbers: Indices) -> Indices:
        return numbers - self.holes.searchsorted(numbers)

    def number_at(self, position: int) -> int:
        return position + int(self._before_holes.searchsorted(position, "right"))

    def text(self, number: int) -> str:
        segment, place = self.find(number)
        return segment.part.texts[place]

    def record(self, number: int) -> Record:
        segment, place = self.find(number)
        return list(segment.records[place])

    def in_order(self) -> Iterator[tuple[Segment, int]]:
        """The segment and the place of each text."""
        each = [(own, place) for own in self.wholes for place in own.alive.tolist()]
        numbers = np.concatenate([self.holes[:0], *(own.numbers[own.alive] for own in self.wholes)])
        return map(each.__getitem__, numbers.argsort().tolist())

    def texts(self) -> list[str]:
        return [segment.part.texts[place] for segment, place in self.in_order()]

    @cached_property
    def ids(self) -> list[Any]:
        return [segment.records[place][0] for segment, place in self.in_order()]

    def holds(self, number: int, text: str, record: Record) -> bool:
        """Whether a replacement would change nothing."""
        segment, place = self.find(number)
        own, is_aliased = segment.part.texts[place], segment.part.alias(place)
        return (
            type(own) is type(text) is str
            and own == text
            and not is_aliased
            and segment.records[place] == record
        )

    @cached_property
    def current_measure(self) -> Measure:
        return (
            self.measure
            if self.is_learnt or not len(self)
            else self.measure.with_corpus(self.texts())
        )

    @cached_property
    def rerankers(self) -> dict[object, tuple[Measure, object]]:
        """The last one that has learnt from these texts."""
        return {}

    def changed(
        self,
        removed: Indices,
        numbers: Indices,
        texts: list[str],
        records: list[Record],
        given: RowVectors | None = None,
    ) -> "Contents":
        """Without the texts of some numbers, and with new ones, whose numbers rise.

        `given` has the vectors of the new texts.
        """
        measure, inner, is_learnt = self.measure, self.inner, not self.learns
        if self.learns and texts and len(removed) == len(self):
            measure, is_learnt = measure.with_corpus(texts), True
            inner = unwrapped(measure)[0]
        elif self.learns:
            inner = self._followed([*map(self.text, removed.tolist())], texts)

        def segment(texts: list[str], numbers: Indices, records: Sequence[Any]) -> Segment | None:
            if not texts:
                return None
            part = Part.of(
                measure,
                given.measure if given else inner,
                Column.of(texts),
                given.aliases if given else (),
            )
            for other in self.wholes:
                part.check_fits(other.part)
            return Segment(replace(part, inner=inner), numbers, records)

        each = [[]] * len(texts) if given else self._passages_of(texts)
        pieces = [text[p:q] for text, spans in zip(texts, each, strict=True) for p, q in spans]
        whole = segment(texts, numbers, records)
        cut = segment(
            pieces, numbers.repeat(list(map(len, each))), [span for own in each for span in own]
        )
        holes = np.setdiff1d(removed, numbers)
        return replace(
            self,
            measure=measure,
            inner=inner,
            is_learnt=is_learnt,
            wholes=segments.changed(self.wholes, removed, whole, measure, inner),
            passages=segments.changed(self.passages, removed, cut, measure, inner),
            end=max(self.end, int(numbers.max(initial=-1)) + 1),
            holes=np.insert(self.holes, self.holes.searchsorted(holes), holes),
        )

    @cached_property
    def is_settled(self) -> bool:
        """Whether it can be searched as it is."""
        return not any(map(self._is_stale, self.wholes + self.passages))

    def settled(self) -> "Contents":
        if self.inner is None:
            return self.merged()

        def renewed(own: Segment) -> Segment:
            return Segment.merged([own], self.measure, self.inner) if self._is_stale(own) else own

        wholes, passages = (tuple(map(renewed, own)) for own in (self.wholes, self.passages))
        return replace(self, wholes=wholes, passages=passages)

    def merged(self) -> "Contents":
        """As if it had been built at once from its present texts."""
        measure = self.current_measure
        inner = self.inner if self.is_learnt else unwrapped(measure)[0]

        def as_one(own: Segments) -> Segments:
            is_one = all(not len(s.dead) and s.part.inner is inner for s in own) and len(own) < 2
            return own if is_one else (Segment.merged(own, measure, inner),)

        wholes, passages = as_one(self.wholes), as_one(self.passages)
        return replace(
            self, measure=measure, inner=inner, is_learnt=True, wholes=wholes, passages=passages
        )

    def _followed(self, old: list[str], new: list[str]) -> Measure | None:
        if not (self.inner and (following := traits_of(self.inner).following)):
            return None
        [column] = unwrapped(self.measure, Column.of(old + new))[1]
        return following.changed(batch_of(column), np.repeat([-1, 1], [len(old), len(new)]))  # type: ignore[no-any-return]

    def _is_stale(self, segment: Segment) -> bool:
        return self.inner is None or segment.part.drift(self.inner) > _MOST_DRIFT

    def _passages_of(self, texts: list[str]) -> list[list[Span]]:
        """None if the measure looks at passages itself, or if they alone would be encoded."""
        inner = unwrapped(self.measure)[0]
        if not self.by_passage or isinstance(traits_of(inner).route, Mixed):
            return [[]] * len(texts)
        if isinstance(inner, Embedding):
            return [passage_spans(text) if would_encode(inner, text) else [] for text in texts]
        return list(map(passage_spans, texts))

    def find(self, number: int) -> tuple[Segment, int]:
        return next((own, place) for own in self.wholes for place in own.places_of(number))

    @cached_property
    def _before_holes(self) -> Indices:
        return self.holes - np.arange(len(self.holes))
