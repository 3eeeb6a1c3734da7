"""`textsim.Embedding`"""

import copy
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any, NamedTuple, Self
from unicodedata import normalize

import numpy as np

from ..basics.arrays import Array
from ..basics.errors import InputError
from ..basics.validation import whole_number
from ..resources.lru import LruCache
from ..text.batch import Batch
from ..text.inputs import many_texts
from ..text.text import Text
from .traits import Cost, Parallel, Traits
from .vector import VectorMeasure

_REMEMBERED = 1 << 30  # bytes


class Embedding(VectorMeasure):
    """A measure from your own embedding model or service. The score is the cosine, or 0.

    It asks about each distinct text once, and remembers the last gigabyte of vectors. It makes one
    call at a time, and never sends a blank text.

    Args:
        function: A function from a list of strings to a vector for each, or an object that has
            such a method called `embed_documents` or `encode`. Without one, the measure knows only
            the texts that `with_vectors` gives it.
        batch_size: The most texts in one call.

    Examples:
        >>> vowels = Embedding(lambda texts: [[text.count(v) for v in "aeiou"] for text in texts])
        >>> round(vowels.similarity("banana pepperless", "papaya"), 3)
        0.707
    """

    def __init__(self, function: Any = None, batch_size: int = 256) -> None:
        self.function, self.batch_size = function, whole_number("batch_size", batch_size)
        self._given: dict[str, Array] = {}
        self._recent = LruCache(_REMEMBERED)
        if function is not None and (isinstance(function, str) or not callable(self._encode)):
            raise TypeError(
                "Embedding needs a function of a list of strings, or an object with the method "
                f"embed_documents or encode, not {function!r:.60}. For a model's name, use "
                "textsim.measure('sbert', model=...)."
            )

    def with_vectors(self, texts: Iterable[str], vectors: Any) -> Self:
        """Returns a measure that has these vectors for these texts, and so never encodes them.

        Args:
            texts: Texts whose vectors you have computed already.
            vectors: An array or a list, with a row for each text.
        """
        column, known = many_texts(texts, "texts", "nan"), copy.copy(self)
        given: dict[str, Array] = {}
        for text, vector in zip(
            Batch(column.texts, None).strings, _table(vectors, len(column.texts)), strict=True
        ):
            if (
                (first := given.setdefault(text, vector)) is not vector
                and text.strip()
                and _differ(first, vector)
            ):
                raise InputError(
                    f"The text {text[:40]!r} has two different vectors, but a measure knows only "
                    "texts. Give it one, or pass the vectors to Index, search or dedupe instead."
                )
        vars(known).update(_given=self._given | given)
        return known

    def vectors(self, texts: list[Text]) -> Array:
        strings = [text.string for text in texts]
        found = {text: self._given.get(text, self._recent.get(None, text)) for text in strings}
        new = [text for text, vector in found.items() if vector is None]
        # Batch by batch, so that other threads get their turns, and a failure loses only one.
        for start in range(0, len(new), self.batch_size):
            batch = new[start : start + self.batch_size]
            found |= zip(batch, self._recent.recall(None, batch, self._encoded, _size), strict=True)
        return _checked([found[text] for text in strings], len(strings), f"The vectors of {self}")

    def __textsim_traits__(self) -> Traits:
        # Threads share what is remembered, and large chunks fill the batches.
        return (
            super()
            .__textsim_traits__()
            ._replace(cost=Cost(0.5), parallel=Parallel.ON_REQUEST, inner={}, resources=())
        )

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_recent": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _recent=LruCache(_REMEMBERED))

    def __copy__(self) -> Self:
        vars(other := object.__new__(type(self))).update(vars(self))
        return other

    def __str__(self) -> str:
        name = getattr(self.function, "__name__", type(self.function).__name__)
        return f"Embedding({'' if self.function is None else name})"

    @property
    def _encode(self) -> Callable[[list[str]], Any]:
        own = self.function  # a sentence-transformers model can also be called, but with tensors
        return getattr(own, "embed_documents", None) or getattr(own, "encode", own)  # type: ignore[no-any-return]

    def _encoded(self, texts: list[str]) -> list[Array]:
        if self.function is None:
            raise InputError(
                f"There is no function to encode {texts[0][:40]!r}. Give a vector in its place, or "
                "give the function to textsim.Embedding. A saved index of an Embedding needs "
                "Python: open it with textsim.load(path, embedding=function)."
            )
        vectors = _checked(self._encode(texts), len(texts), f"The vectors of {self}")
        return [row.copy() for row in vectors]


class RowVectors(NamedTuple):
    """Vectors of rows, whatever their texts. Each row has an alias, which the measure compares."""

    measure: Embedding
    aliases: list[str]

    @classmethod
    def of(cls, vectors: Any, count: int) -> "RowVectors":
        table = _table(vectors, count)
        aliases = [f"\ufffc{sha256(row.astype(np.float64)).hexdigest()[:32]}" for row in table]
        return cls(Embedding().with_vectors(aliases, table), aliases)


def would_encode(measure: Embedding, text: str) -> bool:
    given = vars(measure)["_given"]
    return measure.function is not None and not (given and normalize("NFC", text) in given)


def _table(vectors: Any, count: int) -> Array:
    rows = vectors if isinstance(vectors, np.ndarray) and vectors.ndim == 2 else list(vectors)
    if len(rows) != count:
        raise InputError(
            f"There are {count:,} texts, but {len(rows):,} vectors. Give one for each."
        )
    return _checked(rows, count, "The vectors") if count else np.zeros((0, 0))


def _differ(a: Array, b: Array) -> bool:
    """By more than a model's rounding does from batch to batch."""
    return bool(np.linalg.norm(a - b.astype(np.float64)) > 0.05 * np.linalg.norm(a))


def _size(text: str, vector: Array) -> int:
    return len(text) + vector.nbytes


def _checked(given: Any, count: int, name: str) -> Array:
    try:
        vectors = np.asarray(given)
    except (TypeError, ValueError):
        vectors = np.zeros(0)
    is_table = vectors.ndim == 2 and len(vectors) == count and vectors.size
    if not (is_table and vectors.dtype.kind in "fiub" and np.isfinite(vectors).all()):
        raise InputError(
            f"{name} are not a row of finite numbers for each of {count:,} texts. Every text needs "
            "one, and all must have the same length."
        )
    return vectors
