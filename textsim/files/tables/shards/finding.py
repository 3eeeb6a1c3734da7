"""Which files a folder or a pattern stands for."""

import glob
import os
import re
from itertools import takewhile
from pathlib import Path

from ...decoding import suffix_of
from ...documents.folders import files_in
from ...documents.formats import READERS
from ..json_records import JSON_SUFFIXES

SUFFIXES = (".csv", ".tsv", *JSON_SUFFIXES, ".parquet")

_WILDCARD = re.compile(r"[*?[]")
_ABOUT_THE_DATA = re.compile(r"readme|licen[cs]e", re.IGNORECASE)


def shards_of(path: Path) -> list[Path]:
    """In the order of their names. One file has none, and nor has a folder of documents."""
    if os.path.isdir(path):
        shards = tables_in(path)
        return shards if shards and len(shards) > len(documents_beside(path)) else []
    if os.path.lexists(path) or not _WILDCARD.search(str(path)):
        return []
    matches = sorted(map(Path, glob.glob(str(path), recursive=True)))
    return _tables_among([*dict.fromkeys(f for match in matches for f in _files_below(match))])


def root_of(path: Path) -> Path:
    """The folder within which the shards are named."""
    if os.path.isdir(path):
        return path
    return Path(*takewhile(lambda part: not _WILDCARD.search(part), path.parts))


def names_of(path: Path, shards: list[Path]) -> list[str]:
    return [file.relative_to(root_of(path)).as_posix() for file in shards]


def tables_in(folder: Path) -> list[Path]:
    return _tables_among(_files_below(folder)) if os.path.isdir(folder) else []


def documents_beside(path: Path) -> list[Path]:
    """Those that are passed over in a folder of shards."""
    return list(filter(_is_document, _files_below(path))) if os.path.isdir(path) else []


def _files_below(path: Path) -> list[Path]:
    """Spark and Hive start with "_" what is no data, such as a failed run's files."""
    below = ((file, file.relative_to(path).parts) for file in files_in(path))
    return [file for file, names in below if not any(name.startswith("_") for name in names)]


def _tables_among(files: list[Path]) -> list[Path]:
    """Beside other shards, a plain .json file describes them, as dataset_info.json does."""
    tables = [file for file in files if suffix_of(file) in SUFFIXES]
    return [file for file in tables if file.suffix.lower() != ".json"] or tables


def _is_document(file: Path) -> bool:
    return file.suffix.lower() in READERS and not _ABOUT_THE_DATA.match(file.name)
