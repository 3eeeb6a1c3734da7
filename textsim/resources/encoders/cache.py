"""Texts' embeddings: from memory, else from the disk, else from the model."""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from ...basics.arrays import Array
from ..lru import LruCache

_VERSION = 1  # raise it when a change to cutting or pooling changes what a text's vectors are
_AT_A_TIME = 4096  # texts between two writes, so that an interrupted run keeps most of its work
_WAIT = 120  # seconds, for another process's write
_TABLE = """CREATE TABLE IF NOT EXISTS embeddings (
    key BLOB PRIMARY KEY, width INTEGER, vectors BLOB, known INTEGER, unknown TEXT)"""

_log = logging.getLogger(__name__)
memory = LruCache(256 << 20)


class Coverage(NamedTuple):
    """How many of a text's tokens a model knows, and the others as they are written."""

    known: int
    unknown: tuple[str, ...] = ()


class Embedding(NamedTuple):
    vectors: Array  # float32 rows; none if the model knows nothing in the text
    coverage: Coverage


class Embedder(Hashable, Protocol):
    def identity(self) -> object:
        """All that the vectors depend on. Finding it does not load the model."""

    def embed(self, texts: list[str]) -> list[Embedding]: ...


def embeddings(encoder: Embedder, texts: Sequence[str], folder: Path | None) -> list[Embedding]:
    """With a folder, what is computed is kept there for other processes."""
    return memory.recall(
        (encoder, folder),
        texts,
        partial(_new, encoder, folder),
        lambda text, embedding: len(text) + embedding.vectors.nbytes,
    )


def _new(encoder: Embedder, folder: Path | None, texts: list[str]) -> list[Embedding]:
    embedded = []
    for start in range(0, len(texts), _AT_A_TIME):
        some = texts[start : start + _AT_A_TIME]
        embedded += encoder.embed(some) if folder is None else _through(folder, encoder, some)
    return embedded


def _through(folder: Path, encoder: Embedder, texts: list[str]) -> list[Embedding]:
    model = hashlib.sha256(ascii((_VERSION, encoder.identity())).encode()).hexdigest()[:16]
    path = folder / f"embeddings-{model}.sqlite"
    keys = {text: hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest() for text in texts}
    cached = _read(path, list(keys.values()))
    if missing := [text for text in texts if keys[text] not in cached]:
        new = dict(zip(map(keys.__getitem__, missing), encoder.embed(missing), strict=True))
        _write(path, new)
        cached |= new
    return [cached[keys[text]] for text in texts]


def _read(path: Path, keys: list[bytes]) -> dict[bytes, Embedding]:
    wanted = f"SELECT * FROM embeddings WHERE key IN ({','.join('?' * len(keys))})"
    cached = {}
    with _survivable(path), _opened(path) as database:
        for key, width, data, known, unknown in database.execute(wanted, keys):
            vectors = np.frombuffer(data, "<f4").reshape(-1, width)
            cached[key] = Embedding(vectors, Coverage(known, tuple(json.loads(unknown))))
    return cached


def _write(path: Path, new: dict[bytes, Embedding]) -> None:
    rows = (
        (key, vectors.shape[1], vectors.astype("<f4").tobytes(), known, json.dumps(unknown))
        for key, (vectors, (known, unknown)) in new.items()
    )
    with _survivable(path), _opened(path) as database:
        database.executemany("INSERT OR IGNORE INTO embeddings VALUES (?, ?, ?, ?, ?)", rows)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction on a connection of its own, which so never crosses a thread or a fork."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=_WAIT)) as database, database:
        database.execute(_TABLE)
        yield database


@contextmanager
def _survivable(path: Path) -> Iterator[None]:
    """A full or read-only disk, or a damaged file, costs only time."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        _log.warning("Cannot use %s (%s). Give cache= a writable folder.", path, error)
    except sqlite3.DatabaseError:
        _log.warning("%s is damaged, so it is being rebuilt.", path)
        with suppress(OSError):
            path.unlink()
