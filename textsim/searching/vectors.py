"""`textsim.embed`"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..basics.errors import InputError
from ..measures.base import traits_of
from ..measures.registry import MeasureLike
from ..measures.traits import Embedded
from ..scoring.corpus import learnt
from ..text.batch import Batch
from ..text.inputs import TextLike, many_texts
from .grid import one_measure, unwrapped


def embed(texts: Iterable[TextLike], measure: MeasureLike = "static-embedding") -> Any:
    """Returns the vectors by which a measure compares texts, for clustering or a vector database.

    Args:
        texts: The texts to encode.
        measure: static-embedding, sbert, use, mean-vector, an `Embedding` or a `VectorMeasure`.

    Returns:
        An array with a row for each text, or a sparse matrix if your own measure makes one. Each
        row has length 1, so the product of two is their cosine. A blank text gets zeros.

    Examples:
        >>> car, auto = embed(["I bought a car", "I purchased an automobile"])
        >>> bool(car @ auto > 0.7)
        True
    """
    column = many_texts(texts, "texts")
    inner, [column] = unwrapped(chosen := learnt(one_measure(measure), column.texts), column)
    if not isinstance(route := traits_of(inner).route, Embedded):
        raise InputError(
            f"{chosen} has no vector for a text. Use static-embedding, sbert, use, mean-vector, or "
            "a textsim.Embedding."
        )
    if not column.texts:
        return np.zeros((0, 0), np.float32)
    return route.vectors(Batch(column.texts, column.tokenised, column.in_ascii))
