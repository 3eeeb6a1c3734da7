"""A collection of documents that a resource is built from."""

import json
import os
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..basics.errors import InputError
from ..basics.paths import is_path
from ..files.corpus import read_corpus
from ..files.decoding import suffix_of
from ..files.tables import cells
from ..files.tables.reading import read_table
from ..files.unpacking import opened
from ..text import units
from ..text.batch import Batch
from ..text.inputs import many_texts
from ..text.sequences import Sequences
from .folders import data_folder, places_for
from .store import Arrays, stored
from .wordnet.database import wordnet

# A path, the documents themselves, or None for WordNet's glosses.
Collection = str | tuple[str, ...] | None

_DOCUMENTS_AT_A_TIME = 2000
_JSON_LINES = re.compile(r"(.*\.jsonl|wiki_\d+)(\.gz|\.bz2)?")  # the second is WikiExtractor's


def checked_collection(value: Any) -> Collection:
    if value is None or is_path(value):
        return None if value is None else os.path.expanduser(os.fsdecode(value))
    if not isinstance(value, dict):
        return tuple(map(str, many_texts(value, "collection").texts))
    texts = many_texts(list(value.values()), "collection").texts
    return tuple(f"{title}\n{text}" for title, text in zip(value, texts, strict=True))


def built(
    name: str, collection: Collection, key: list[object], build: Callable[[], Arrays]
) -> Arrays:
    """What is built from files is kept in the cache. Texts from memory are not written to disk."""
    if isinstance(collection, tuple):
        return build()
    source = wordnet().source if collection is None else _path(collection)
    return stored(name, [source, *key], build)


def numbered(
    collection: Collection, reading: units.Reading, numbers: dict[str, int]
) -> Iterator[Sequences]:
    """The documents, some at a time, in ids that are added to `numbers` as they are met."""
    unread = documents(collection)
    while texts := list(islice(unread, _DOCUMENTS_AT_A_TIME)):
        part = units.units(Batch(texts, tokenised=False), reading)
        ids = np.array([numbers.setdefault(u, len(numbers)) for u in part.vocabulary], np.uint32)
        yield Sequences(ids[part.ids], part.offsets, len(numbers), lambda: list(numbers))
    if not numbers:
        raise InputError("The collection has no words. Give one with a text in each document.")


def _path(collection: str) -> Path:
    for path in places_for(collection):
        if collection and os.path.exists(path):
            return path
    raise FileNotFoundError(
        f"There is no collection at {collection[:200]!r}, here or in {data_folder()}. "
        "Check the path."
    )


def documents(collection: Collection) -> Iterator[str]:
    if not isinstance(collection, str):
        yield from wordnet().articles() if collection is None else collection
        return
    path = _path(collection)
    inside = sorted(path.rglob("*")) if path.is_dir() else [path]
    if files := [file for file in inside if _JSON_LINES.fullmatch(file.name)]:
        for file in files:
            yield from _json_lines(file)
    elif suffix_of(path) in (".csv", ".tsv"):
        table = read_table(path)
        for row in table.rows:
            yield "\n".join(cell for cell in row if cell and cells.number(cell) is None)
    else:
        yield from read_corpus(path)


def _json_lines(file: Path) -> Iterator[str]:
    try:
        with opened(file) as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield _document(line, f"Line {number:,} of {file}")
    except (EOFError, zlib.error) as error:
        raise InputError(f"{file} is cut short or damaged. Download or copy it again.") from error


def _document(line: bytes, place: str) -> str:
    try:
        record = json.loads(line)
        if "senses" in record:  # an entry of Wiktionary, as wiktextract writes it
            glosses = (gloss for sense in record["senses"] for gloss in sense.get("glosses", []))
            return "\n".join([record["word"], *glosses])
        return "\n".join([record.get("title", ""), record["text"]])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(
            f'{place} is not a document. Write each as {{"title": "…", "text": "…"}} on one line.'
        ) from None
