"""Texts that are analysed together, and pairs of them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from threading import RLock
from typing import Any, Self, TypeVar
from unicodedata import normalize

import numpy as np

from ..basics.arrays import Array, Indices
from ..basics.errors import InputError
from .inputs import TextLike, Tokenised, check_unambiguous, many_texts, one_text

T = TypeVar("T")

_FIRST, _SECOND = np.array([0]), np.array([1])


class Batch:
    """Checked texts, and every analysis of them that a measure has asked for so far."""

    __slots__ = ("_analyses", "_lock", "_tokenised", "in_ascii", "texts")

    def __init__(
        self, texts: list[str], tokenised: bool | None, in_ascii: bytearray | None = None
    ) -> None:
        self.texts = texts
        self.in_ascii = bytearray(map(str.isascii, texts)) if in_ascii is None else in_ascii
        self._tokenised = tokenised
        self._analyses: dict[Hashable, Any] = {}
        self._lock = RLock()

    @classmethod
    def of(cls, text: TextLike) -> Self:
        checked = one_text(text, "The text")
        return cls([checked], isinstance(checked, Tokenised))

    @classmethod
    def of_corpus(cls, texts: Iterable[TextLike]) -> Self:
        column = many_texts(texts, "The corpus")
        if not column.texts:
            raise InputError("The corpus has no texts. Pass at least one.")
        return cls(column.texts, column.tokenised, column.in_ascii)

    def analysis(self, analyse: Callable[..., T], *settings: Hashable) -> T:
        """`analyse(self, *settings)`, computed once however many measures and threads ask."""
        key = (analyse, settings)
        analysis: T | None = self._analyses.get(key)
        if analysis is None:
            with self._lock:
                analysis = self._analyses.get(key)
                if analysis is None:
                    analysis = self._analyses[key] = analyse(self, *settings)
        return analysis

    def assume(self, analyse: Callable[["Batch"], T], analysis: T) -> None:
        """Takes an analysis that was made elsewhere."""
        self._analyses[analyse, ()] = analysis

    def __getstate__(self) -> tuple[Any, ...]:
        return self.texts, self.tokenised, self.in_ascii, self._analyses

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.texts, self._tokenised, self.in_ascii, self._analyses = state
        self._lock = RLock()

    @property
    def tokenised(self) -> bool:
        """Whether any text is a Tokenised. Edit distances never ask, and would feel the cost."""
        if self._tokenised is None:
            self._tokenised = Tokenised in map(type, self.texts)
        return self._tokenised

    @property
    def strings(self) -> list[str]:
        """The texts in NFC."""
        return self.analysis(_normalised)

    def beyond_ascii(self, convert: Callable[[str], str]) -> list[str]:
        """The texts, with those that are not ASCII converted. The others cost no time."""
        given = texts = self.texts
        number = self.in_ascii.find(0)
        while number >= 0:
            if (converted := convert(given[number])) is not given[number]:
                texts = given.copy() if texts is given else texts
                texts[number] = converted
            number = self.in_ascii.find(0, number + 1)
        return texts


def _normalised(batch: Batch) -> list[str]:
    return batch.beyond_ascii(partial(normalize, "NFC"))


class Pairs:
    """Text `left[p]` of a batch, to be compared with text `right[p]`, for each p."""

    __slots__ = ("_halves", "batch", "counted", "left", "right")

    def __init__(self, batch: Batch, left: Indices, right: Indices, halves: bool = False) -> None:
        self.batch = batch
        self.left = left
        self.right = right
        self._halves = halves
        self.counted: dict[Hashable, Any] = {}  # work on these pairs that measures share

    @classmethod
    def of(cls, a: TextLike, b: TextLike) -> Self:
        if type(a) is str and type(b) is str:
            return cls(Batch([a, b], False), _FIRST, _SECOND, True)
        texts = [one_text(a, "Text a"), one_text(b, "Text b")]
        check_unambiguous(*texts)
        return cls(Batch(texts, None), _FIRST, _SECOND, True)

    @classmethod
    def halves(cls, batch: Batch) -> Self:
        """The first half of the texts against the second, row by row."""
        left, right = np.arange(len(batch.texts)).reshape(2, -1)
        return cls(batch, left, right, True)

    def __len__(self) -> int:
        return len(self.left)

    def only(self, rows: Indices) -> Self:
        """These pairs, on a batch that has no other texts to analyse."""
        if len(rows) == len(self):
            return self
        used, places = np.unique([self.left[rows], self.right[rows]], return_inverse=True)
        texts = [self.batch.texts[number] for number in used.tolist()]
        return type(self)(Batch(texts, self.batch.tokenised), *places.reshape(2, -1))

    def shared(self, compute: Callable[..., T], *settings: Hashable) -> T:
        """`compute(self, *settings)`, computed once however many measures ask."""
        computed: T | None = self.counted.get((compute, settings))
        if computed is None:
            computed = self.counted[compute, settings] = compute(self, *settings)
        return computed

    def take(self, by_text: Array) -> tuple[Array, Array]:
        """A number that each text has, for the a and the b of each pair."""
        return by_text[self.left], by_text[self.right]

    def sides(self, by_text: Sequence[T]) -> tuple[Sequence[T], Sequence[T]]:
        """Something that each text has, for the a and the b of each pair."""
        if self._halves:
            return by_text[: len(self)], by_text[len(self) :]
        pick = by_text.__getitem__
        return list(map(pick, self.left.tolist())), list(map(pick, self.right.tolist()))
