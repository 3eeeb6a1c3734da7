"""Which files a folder or a pattern stands for."""

import glob
import os
import re
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from ...decoding import suffix_of
from ...documents.folders import files_in, real_path
from ...documents.formats import READERS
from ..json_records import JSON_SUFFIXES

SUFFIXES = (".csv", ".tsv", *JSON_SUFFIXES, ".parquet")

_WILDCARD = re.compile(r"[*?[]")
_ABOUT = re.compile(r"readme|licen[cs]e|dataset_infos?\.json", re.IGNORECASE)
_SEVERAL_OBJECTS = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*\[|\}\s*\n\{")  # an array, or lines


def shards_of(path: Path) -> list[Path]:
    """In the order of their names. One file has none, and nor has a folder of documents."""
    files = _files_of(path)
    tables = [file for file in files if suffix_of(file) in SUFFIXES]
    shards, documents = list(filter(_has_rows, tables)), sum(map(_is_document, files))
    if documents and os.path.isdir(path):
        is_table = len(shards) > documents or ".parquet" in map(suffix_of, shards)
        return shards if is_table else []
    return shards or tables


def root_of(path: Path) -> Path:
    """The folder within which the shards are named."""
    if os.path.isdir(path):
        return path
    return Path(*takewhile(lambda part: not _WILDCARD.search(part), path.parts))


def names_of(path: Path, shards: list[Path]) -> list[str]:
    return [file.relative_to(root_of(path)).as_posix() for file in shards]


def tables_in(folder: Path) -> list[Path]:
    files = _files_of(folder) if os.path.isdir(folder) else []
    return [file for file in files if suffix_of(file) in SUFFIXES and _has_rows(file)]


def passed_over(path: Path) -> list[Path]:
    """The files beside the shards that may have texts too."""
    shards = set(shards_of(path))
    return [own for own in _files_of(path) if not (own in shards or _ABOUT.match(own.name))]


def would_read(path: Path, file: Path) -> bool:
    """Whether a file that is yet to be written would be one of the shards."""
    if suffix_of(file) not in SUFFIXES or not shards_of(path):
        return False
    root, file = real_path(root_of(path)), real_path(file)
    pattern = root / path.relative_to(root_of(path))
    if not file.is_relative_to(root) or _is_no_data(file.relative_to(root)):
        return False
    if "**" in path.parts:
        return file.match(pattern.name)
    return any(own.match(str(pattern)) for own in (file, *file.parents))


def partition_of(path: Path, file: Path) -> dict[str, str]:
    """The cells that Hive and Spark keep in the names of folders, as in lang=en/part-0.parquet."""
    names = (unquote(name).partition("=") for name in file.relative_to(root_of(path)).parts[:-1])
    return {key: value for key, equals, value in names if key and equals}


def _files_of(path: Path) -> list[Path]:
    if os.path.isdir(path):
        matches = [path]
    elif _WILDCARD.search(str(path)) and not os.path.lexists(path):
        matches = sorted(map(Path, glob.glob(str(path), recursive=True)))
    else:
        return []
    files = dict.fromkeys(file for match in matches for file in files_in(match))
    root = root_of(path)
    return [file for file in files if not _is_no_data(file.relative_to(root))]


def _is_no_data(name: Path) -> bool:
    """Spark and Hive mark so what is no data, such as the files of a failed run."""
    return any(part.startswith("_") for part in name.parts)


def _has_rows(file: Path) -> bool:
    """A .json file with a single object describes others, as dataset_info.json does."""
    if file.suffix.lower() != ".json" or not file.is_file():
        return True
    with file.open("rb") as stream:
        return bool(_SEVERAL_OBJECTS.search(stream.readline() + stream.read(99)))


def _is_document(file: Path) -> bool:
    return file.suffix.lower() in READERS and not _ABOUT.match(file.name)
