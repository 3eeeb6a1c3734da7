"""Word vectors: parsed once, and memory-mapped from the cache after."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..basics.arrays import Array, Indices
from ..basics.errors import InputError, MissingResource
from ..basics.paths import as_path
from ..basics.validation import did_you_mean
from ..text.languages import lemmatiser
from ..text.sequences import Sequences, positions
from ..text.tokenizers import spelling
from . import store
from .catalogue import resources
from .loading import once_for_each_version
from .vector_files import is_pickle, read_vectors
from .word_pieces import word_vectors

# MacLaughlin et al. (2020) name GloVe, but no release of it. This is the largest of the 6B release.
DEFAULT_VECTORS = "glove-wiki-gigaword-300"
BUILT_IN = "built-in"

_VERSION = 1
# Keys that are not plain words: ConceptNet's "/c/en/owl", and RusVectōrēs' "сова_NOUN".
_CONCEPT = re.compile(r"/c/(?P<language>[a-z-]+)/(?P<word>.+)")
_TAGGED = re.compile(
    r"(?P<word>.+)_(?:ADJ|ADP|ADV|AUX|[CS]CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|SYM|VERB|X)"
)
_SAMPLED_KEYS, _LEAST_KNOWN = 20, 0.1

_log = logging.getLogger(__name__)
_lemmatiser = cache(lemmatiser)


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    """A word's vector is `matrix[rows[word]]`."""

    rows: Mapping[str, int]
    matrix: Array
    lemmas_of: str | None = None  # the language, if the words are lemmas

    def find(self, words: list[str]) -> Indices:
        """Each word's row, looked up as written and then folded; -1 for an unknown word."""
        rows = [self.rows[word] if word in self.rows else self._folded(word) for word in words]
        return np.array(rows, np.int64)

    def look_up(self, words: list[str]) -> Array:
        """A float32 row for each word, as `find` finds it; zeros for an unknown word."""
        rows = self.find(words)
        vectors = self.matrix[rows].astype(np.float32, copy=False)
        vectors[(rows < 0) | ~np.isfinite(vectors).all(axis=1)] = 0
        return vectors

    def _folded(self, word: str) -> int:
        # Lower case comes first: vocabularies hold "größe", not the folded "grösse".
        row = self.rows.get(word.lower())
        if row is None and self.lemmas_of:
            row = self.rows.get(_lemmatiser(self.lemmas_of)(word.lower()))
        return self.rows.get(spelling(word, lowercase=True), -1) if row is None else row

    def __repr__(self) -> str:
        return f"<vectors of {len(self.rows):,} words>"


def checked_vectors(value: object) -> Any:
    """A measure's `vectors=`, in the hashable form that it keeps. No file is touched."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return _from_mapping(value)
    if (isinstance(value, str | Vectors) and value) or hasattr(value, "key_to_index"):
        return value
    raise TypeError(
        f"vectors must be a path, a name such as {DEFAULT_VECTORS!r}, gensim's KeyedVectors (a "
        f"model's .wv) or a dict of words and vectors, not {value!r:.60}."
    )


def load_vectors(source: object, language: str = "en") -> Vectors:
    """The vectors of a path, a gensim name, KeyedVectors or a dict. Nothing is downloaded.

    >>> load_vectors({"owl": [3, 4]}).look_up(["Owl", "bat"]).tolist()
    [[3.0, 4.0], [0.0, 0.0]]
    """
    vectors = checked_vectors(source)
    if isinstance(vectors, str):
        vectors = _from_file(str(_located(vectors).absolute()))
    first = [str(key) for key in islice(_wrapped(vectors).rows, _SAMPLED_KEYS)]
    for form in (_CONCEPT, _TAGGED):
        if 2 * sum(map(bool, map(form.fullmatch, first))) > len(first):
            return _by_plain_word(vectors, form, language)
    return _wrapped(vectors)


def vectors_for(words: list[str], source: object, language: str) -> Vectors:
    """As `load_vectors`; but the built-in vectors are put together for just these words."""
    if source != BUILT_IN:
        return load_vectors(source, language)
    # Sorted, so that no other word can change the order of two words' rows.
    folded = sorted({spelling(word, lowercase=True) for word in words} | {""})
    rows, norms, weights, _, bounds = word_vectors(Sequences.from_lists([folded]))
    known = {folded[row]: row for row in np.flatnonzero(np.diff(bounds)).tolist()}
    return Vectors(known, (rows * (weights / norms)[:, None]).astype(np.float32))


def warn_if_unknown(source: object, rows: Indices) -> None:
    """Once for a set of vectors, if it knows almost none of some texts' distinct words."""
    if len(rows) and (rows >= 0).mean() < _LEAST_KNOWN:
        _warn_once(
            f"The vectors {source if isinstance(source, str) else 'given'} know almost none of "
            "these words, so the scores count only equal words. Use vectors of the texts' "
            "language, and give its code as language=."
        )


@cache
def _warn_once(message: str) -> None:
    _log.warning("%s", message)


def _wrapped(vectors: Any) -> Vectors:
    """gensim's KeyedVectors as ours."""
    if isinstance(vectors, Vectors):
        return vectors
    if not vectors.key_to_index:
        raise InputError("These vectors have no words. Train the model, or load other vectors.")
    return Vectors(vectors.key_to_index, vectors.vectors)


@lru_cache(maxsize=4)
def _by_plain_word(source: Any, form: re.Pattern[str], language: str) -> Vectors:
    """Of a lemma with several tags, the first counts, which in word2vec is the commonest."""
    vectors, rows = _wrapped(source), dict[str, int]()
    for key, row in vectors.rows.items():
        if not (match := form.fullmatch(str(key))):
            rows.setdefault(key, row)
        elif match.groupdict().get("language", language) == language:
            rows.setdefault(match["word"], row)
    if form is _CONCEPT:
        return Vectors(rows, vectors.matrix)
    if language == "en" and not any(str(word).isascii() for word in islice(rows, 10)):
        _log.warning(
            "These vectors are for lemmas, so the words must be lemmatised. Give their language, "
            'as in language="ru".'
        )
    return Vectors(rows, vectors.matrix, language)


def refusal_to_save(source: object) -> str:
    """Why no model file may name these vectors; empty if one may."""
    if not isinstance(source, str) or not is_pickle(source):
        return ""
    return (
        f"A model file cannot name {source}, since opening such a file runs code. Save the vectors "
        "with save_word2vec_format, and name that file."
    )


def _from_mapping(given: Mapping[str, Any]) -> Vectors:
    shapes = {np.shape(vector) for vector in given.values()}
    if len(shapes) != 1 or len(shapes.pop()) != 1:
        raise InputError("A dict of vectors needs one or more words, with vectors of one length.")
    rows = {word: row for row, word in enumerate(given)}
    return Vectors(rows, np.array(list(given.values()), np.float32))


def _located(source: str) -> Path:
    named = {name: entry for name, entry in resources().items() if entry.kind == "vectors"}
    if source in named:
        if path := named[source].found(named[source].files[0]):
            return path
        raise MissingResource(
            f"The vectors {source} ({named[source].size / 1e6:,.0f} MB) are not on this machine. "
            f"Get them with `textsim fetch {source}`, or give a file's path or {BUILT_IN!r} as "
            "vectors."
        )
    path = as_path(source)
    if not os.path.isfile(path):  # Path's own methods raise for an unknown user or a long name
        raise FileNotFoundError(
            f"{source!r} is neither a file of vectors nor a name that `textsim fetch` lists."
            + did_you_mean(source, [BUILT_IN, *named])
        )
    return path


@once_for_each_version
def _from_file(path: str) -> Vectors:
    def build() -> store.Arrays:
        words, matrix = read_vectors(Path(path))
        return {"words": store.packed(word.replace("\n", " ") for word in words), "matrix": matrix}

    arrays = store.stored("vectors", [_VERSION, Path(path)], build)
    return Vectors(positions(store.unpacked(arrays["words"])), arrays["matrix"])
