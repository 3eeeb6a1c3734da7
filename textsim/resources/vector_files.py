"""Reading the file formats of word vectors."""

import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from pickle import UnpicklingError
from typing import IO, Any

import numpy as np

from ..basics.arrays import Array
from ..basics.errors import InputError
from ..basics.extras import MissingExtra, extra
from ..files.unpacking import TooLarge, opened

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_PICKLE_SUFFIXES = {".kv", ".model"}
_DAMAGED = ValueError, EOFError, AttributeError, UnpicklingError, zlib.error, lzma.LZMAError
_LONGEST_LINE = 1 << 20
# The first Python for which the vectors extra leaves gensim out. pyproject.toml has the marker.
_NO_GENSIM_FROM = (3, 14)

_Entries = Iterator[tuple[str, list[float] | Array]]


def is_pickle(name: str) -> bool:
    return Path(Path(name).name.removesuffix(".gz")).suffix in _PICKLE_SUFFIXES


def read_vectors(path: Path) -> tuple[list[str], Array]:
    """A file's words, and a float32 row for each. Of a repeated word, the first counts."""
    try:
        words, matrix = _read(path)
        if not words:
            raise ValueError("it has no words")
    except TooLarge:
        raise
    except (*_DAMAGED, OSError) as error:
        if getattr(error, "errno", None):  # gzip and bz2 report damage as an OSError without one
            raise
        raise InputError(
            f"Cannot read {path} as word vectors: {error!s:.200}. It must be a whole file in the "
            "format of GloVe, word2vec or fastText, or gensim's own, named *.kv or *.model."
        ) from error
    return words, matrix


def _read(path: Path) -> tuple[list[str], Array]:
    # Unpickling runs code, so it goes by the name that the user gave, and never by the content.
    if is_pickle(path.name):
        saved = _gensim(path).utils.SaveLoad.load(str(path))
        return _from_gensim(getattr(saved, "wv", saved))
    with opened(path) as file:
        first, second = file.readline(_LONGEST_LINE), file.readline(_LONGEST_LINE)
    if first.startswith(_FASTTEXT_MAGIC):
        return _from_gensim(_gensim(path).models.fasttext.load_facebook_vectors(str(path)))
    with opened(path) as file:
        if header := re.fullmatch(rb"(\d+) (\d+)\s*", first):
            file.read(len(first))
            count, width = map(int, header.groups())
            if _numbers_in(second) < min(2, width):
                return _table(_binary_entries(file, count, width), count, width)
        elif width := _numbers_in(first):
            with opened(path) as lines:
                count = sum(1 for _ in lines)  # first, since a matrix that grows needs more memory
        else:
            raise ValueError("its first line is neither a header nor a word with its numbers")
        return _table(_text_entries(file), count, width)


def _numbers_in(line: bytes) -> int:
    """How many numbers follow the word, if that is all that follows it."""
    try:
        return len([float(part) for part in line.rstrip().split(b" ")[1:]])
    except ValueError:
        return 0


def _table(entries: _Entries, count: int, width: int) -> tuple[list[str], Array]:
    rows, matrix = dict[str, None](), np.empty((count, width), np.float32)
    for done in range(count):
        if (entry := next(entries, None)) is None:
            raise EOFError(f"it ends after {done:,} of its {count:,} words")
        word, vector = entry
        if word in rows:
            continue
        if len(vector) != width:
            raise ValueError(
                f"word {done + 1:,}, {word!r:.40}, has a vector of length {len(vector)}, "
                f"not {width}"
            )
        matrix[len(rows)] = vector
        rows[word] = None
    return list(rows), matrix[: len(rows)]


def _text_entries(file: IO[bytes]) -> _Entries:
    for line in file:
        # Only the space separates: a word may hold, or be, any other kind of white space.
        word, *numbers = _decoded(line.rstrip()).split(" ")
        yield word, list(map(float, numbers))


def _binary_entries(file: IO[bytes], count: int, width: int) -> _Entries:
    """Each is a word, a space and the vector's bytes. Some writers add a line break."""
    size = 4 * width
    for left in reversed(range(count)):
        word, space = bytearray(), b""
        while not space:
            # Until the space, at least this much of the entry is still to come.
            if not (piece := file.read(size + 1)):
                return
            letters, space, vector = piece.partition(b" ")
            word += letters
        vector += file.read(size - len(vector))
        if len(vector) < size:
            return
        if not left:
            file.read(2)  # a compressed file's checksum is tested only at its end
        yield _decoded(word).lstrip("\n"), np.frombuffer(vector, "<f4")


def _decoded(text: bytes | bytearray) -> str:
    return text.decode(errors="replace")  # word2vec's own tool cuts long words inside a character


def _gensim(path: Path) -> Any:
    try:
        return extra("gensim", "vectors")
    except MissingExtra as error:
        if sys.version_info < _NO_GENSIM_FROM:
            raise
        raise MissingExtra(
            f"Only gensim can read {path}, and the vectors extra installs gensim only on Python "
            "3.13 and older. Use the same vectors as a text file, such as fastText's .vec file. "
            "To make one, load this file with gensim on Python 3.13, and call the vectors' "
            "save_word2vec_format method."
        ) from error


def _from_gensim(keyed: Any) -> tuple[list[str], Array]:
    # For each word that its source repeated, gensim leaves an empty place at the end.
    words = [str(key) for key in keyed.index_to_key if key is not None]
    return words, np.asarray(keyed.vectors, np.float32)
