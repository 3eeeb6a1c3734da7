"""`textsim.Embedding`"""

import copy
from collections.abc import Callable, Iterable
from typing import Any, Self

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
        rows = list(vectors)
        if len(rows) != len(column.texts):
            raise InputError(
                f"There are {len(column.texts):,} texts, but {len(rows):,} vectors. Give one for "
                "each."
            )
        strings = Batch(column.texts, None).strings
        filled = [row for row, text in enumerate(strings) if text.strip()][::-1]
        table = (
            _checked([rows[row] for row in filled], len(filled), "The vectors") if filled else ()
        )
        given = dict(zip(map(strings.__getitem__, filled), table, strict=True))
        vars(known).update(_given=self._given | given)
        return known

    @property
    def has_given_vectors(self) -> bool:
        """Whether `with_vectors` has given it any."""
        return bool(self._given)

    def vectors(self, texts: list[Text]) -> Array:
        strings = [text.string for text in texts]
        new = [text for text in strings if text not in self._given]
        found = dict(zip(new, self._recent.recall(None, new, self._encoded, _size), strict=True))
        rows = [found[text] if text in found else self._given[text] for text in strings]
        return _checked(rows, len(rows), f"The vectors of {self}")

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
                f"There is no vector for {texts[0][:40]!r}, and no function to make one. Give its "
                "vector, or give the function to textsim.Embedding. For a saved index, use "
                "textsim.load(path, embedding=function)."
            )
        batches = (texts[n : n + self.batch_size] for n in range(0, len(texts), self.batch_size))
        name = f"The vectors of {self}"
        return [
            row.copy() for own in batches for row in _checked(self._encode(own), len(own), name)
        ]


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
