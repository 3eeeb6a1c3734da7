"""The texts that a corpus's statistics are counted on."""

import logging
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from ..basics.errors import InputError
from .decoding import name_of, read_text
from .documents.folders import files_in
from .documents.formats import READERS
from .tables import columns
from .tables.reading import is_table, read_table

_SAMPLED_ROWS, _SAMPLED_CHARACTERS = 10_000, 10_000_000
_log = logging.getLogger(__name__)


def read_corpus(path: Path) -> list[str]:
    """A folder's .txt files, the cells of a table's text columns, or any other file's lines."""
    if path.is_dir():
        files = [file for file in files_in(path) if file.suffix.lower() in READERS]
        entries = [read_text(file).strip() for file in files if file.suffix.lower() == ".txt"]
        if others := len(files) - len(entries):
            _log.warning(
                "A corpus uses only .txt files. Other documents are skipped: %d in %s.",
                others,
                path,
            )
    elif is_table(path):
        table = read_table(path)
        entries = [row[column] for column in columns.text_columns(table, 1) for row in table.rows]
    else:
        entries = read_text(path).split("\n")
    texts = [text for text in entries if isinstance(text, str) and text.strip()]
    if not texts:
        raise InputError(
            f"{name_of(path)} holds no texts. A corpus is a file with one text per line, a table, "
            "or a folder of .txt files."
        )
    return texts


def sample(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """Both texts of the first pairs: a corpus of bounded size that is the same in every run."""
    texts: list[str] = []
    characters = 0
    for both in islice(pairs, _SAMPLED_ROWS):
        texts += both
        characters += sum(map(len, both))
        if characters >= _SAMPLED_CHARACTERS:
            break
    return texts
