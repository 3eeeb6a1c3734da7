"""What counts as a text, and as many texts. All checking of them happens here."""

import math
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from ..basics.arrays import Indices
from ..basics.errors import InputError
from ..basics.extras import extra
from ..basics.validation import check_choice

# A string, a list of tokens, or a spaCy Doc or Span.
TextLike = str | Sequence[str] | Any
Missing = Literal["raise", "nan"]


class Tokenised(str):
    """A text that brings its own words: a token list, joined by spaces, or a spaCy Doc."""

    words: list[str]
    doc: Any = None

    @classmethod
    def from_tokens(cls, tokens: list[str]) -> Self:
        text = cls(" ".join(tokens))
        text.words = tokens
        return text

    @classmethod
    def from_doc(cls, doc: Any) -> Self:
        text = cls(doc.text)
        text.doc = doc
        text.words = [token.text.replace("’", "'") for token in text.word_tokens()]
        return text

    def word_tokens(self) -> list[Any]:
        """The Doc's tokens that are words, as opposed to punctuation and space."""
        return [token for token in self.doc if any(map(str.isalnum, token.text))]


@dataclass(frozen=True)
class Column:
    """Many texts, checked. A missing one stands as an empty string."""

    texts: list[str]
    in_ascii: bytearray  # 1 for each text that is, and so needs no normalising
    missing: list[int]

    @classmethod
    def of(cls, checked: list[str]) -> Self:
        return cls(checked, bytearray(map(str.isascii, checked)), [])

    @cached_property
    def tokenised(self) -> bool:
        """Whether any text is a Tokenised."""
        return Tokenised in map(type, self.texts)

    @property
    def has_docs(self) -> bool:
        return self.tokenised and any(getattr(text, "doc", None) is not None for text in self.texts)

    def present(self) -> "Column":
        if not self.missing:
            return self
        return self.take(np.delete(np.arange(len(self.texts)), self.missing))

    def take(self, rows: Indices) -> "Column":
        return Column.of(list(map(self.texts.__getitem__, rows.tolist())))


def one_text(value: TextLike, name: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 1):
        return Tokenised.from_tokens(_checked_tokens(list(value), name))
    if _is_doc(value):
        return Tokenised.from_doc(value)
    if is_missing(value):
        raise InputError(f'{name} is missing ({value!r}). Pass a string; "" is an empty text.')
    remedy = " Decode it first." if isinstance(value, bytes) else ""
    raise TypeError(
        f"{name} is of type {type(value).__name__}, but a text is a string, a list of tokens or a "
        f"spaCy Doc.{remedy}"
    )


def many_texts(values: Iterable[TextLike], name: str, missing: str = "raise") -> Column:
    check_choice("missing", missing, ("raise", "nan"))
    texts = _by_position(values, name)
    with suppress(TypeError):  # the same pass finds whether all are strings
        return Column.of(texts)
    absent = [row for row, value in enumerate(texts) if is_missing(value)]
    if absent and missing == "raise":
        raise InputError(
            f"{name} has a missing value ({texts[absent[0]]!r}) in row {absent[0]}, counting from "
            '0. Fill or drop it. When you score texts, you can also pass missing="nan" to get NaN '
            "for that row."
        )
    texts = [
        "" if is_missing(value) else one_text(value, f"Row {row} of {name}")
        for row, value in enumerate(texts)
    ]
    return Column(texts, bytearray(map(str.isascii, texts)), absent)


def check_unambiguous(a: str, b: str) -> None:
    """A list stands for tokens, but against a string it is as likely meant as references."""
    if type(b) is Tokenised and b.doc is None and type(a) is not Tokenised:
        text, items = f"{a[:40]!r}", f"{[word[:40] for word in b.words[:3]]}"
        raise InputError(
            f"The string {text} is compared with a list, which could be references or tokens. For "
            f"the best of several references, use textsim.score(measure, [{text}], "
            f"references=[{items}]). For tokens, give both texts as lists, or both as strings."
        )


def _by_position(values: Any, name: str) -> list[Any]:
    if type(values) is list:
        return values
    if isinstance(values, str | bytes) or _is_doc(values):
        raise TypeError(
            f"{name} is one text, but many are expected. Put it in a list, or compare two texts "
            "with measure.similarity(a, b)."
        )
    if is_frame(values) or getattr(values, "shape", ())[1:] == (1,):
        raise TypeError(f"{name} is a table. Pass the one column that holds the texts.")
    if isinstance(values, Mapping | Set) or not isinstance(values, Iterable):
        raise TypeError(
            f"{name} is of type {type(values).__name__}, which is not an ordered sequence. Pass a "
            "list, an array, a series or a generator of texts."
        )
    plain = in_python(values)
    return list(values) if plain is values else _by_position(plain, name)


def is_frame(value: Any) -> bool:
    """A series has the Arrow interface too, but no columns."""
    if hasattr(value, "columns") or hasattr(value, "column_names"):
        return True
    return hasattr(value, "__arrow_c_stream__") and not hasattr(value, "__len__")


def loaded(frame: Any) -> Any:
    """A frame whose columns can be read again and again."""
    if hasattr(frame, "__arrow_c_stream__") and not hasattr(frame, "to_dict"):  # such as DuckDB's
        return extra("pyarrow", "parquet").table(frame)
    if not hasattr(frame, "__len__"):
        raise TypeError(f"A {type(frame).__name__} holds no rows yet. Load or collect it first.")
    return frame


def columns_in(frame: Any) -> dict[Any, Any]:
    """Each column of a frame, by its name."""
    frame = loaded(frame)
    return {name: frame[name] for name in getattr(frame, "column_names", None) or frame.columns}


def rows_in(frame: Any) -> list[tuple[Any, ...]]:
    if hasattr(frame, "itertuples"):  # pandas, whose columns may share a name
        return list(frame.itertuples(index=False, name=None))
    return list(zip(*map(in_python, columns_in(frame).values()), strict=True))


def in_python(values: Any) -> Any:
    """A list in place of an array or a series. Anything else stays as it is."""
    for method in ("tolist", "to_list", "to_pylist"):  # numpy and pandas, polars, Arrow
        if hasattr(values, method):
            return getattr(values, method)()
    return values


def _checked_tokens(tokens: list[Any], name: str) -> list[str]:
    try:
        joined = "".join(tokens)
    except TypeError:
        token = next(token for token in tokens if not isinstance(token, str))
        message = f"{name} is a list of tokens, but {token!r} in it is not a string."
        raise TypeError(message) from None
    if len(joined.split(maxsplit=1)) < 2 and "。" not in joined:
        return tokens
    # A token may be a name such as "New York"; a list that is mostly phrases is a mistake.
    phrases = [token for token in tokens if len(token.split(maxsplit=1)) > 1 or "。" in token[1:]]
    sentences = [p for p in phrases if len(p.split(maxsplit=3)) > 3 or p.rstrip()[-1] in ".!?。"]
    if len(phrases) == len(tokens) > 0 or 2 * len(sentences) >= len(tokens) > 0:
        raise InputError(
            f"{name} looks like a list of sentences ({phrases[0][:40]!r}), but a list is taken as "
            "the tokens of one text. Join the sentences into one string, or compare many texts "
            "with textsim.score, which takes several for a row as references=. For tokens, "
            "replace their spaces with underscores."
        )
    return tokens


def is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    pandas = sys.modules.get("pandas")
    return value is None or (pandas is not None and (value is pandas.NA or value is pandas.NaT))


def _is_doc(value: object) -> bool:
    tokens = sys.modules.get("spacy.tokens")
    return tokens is not None and isinstance(value, tokens.Doc | tokens.Span)
