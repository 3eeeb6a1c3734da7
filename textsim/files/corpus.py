"""The texts that a corpus's statistics are counted on."""

import logging
from typing import Any

from ..basics.errors import InputError
from ..basics.paths import as_path, is_path
from .decoding import name_of, read_text
from .documents.folders import files_in
from .documents.formats import READERS
from .tables import columns
from .tables.in_memory import table_of
from .tables.layout import Layout
from .tables.reading import is_table

_log = logging.getLogger(__name__)


def read_corpus(given: Any) -> list[str]:
    """A folder's .txt files, the cells of a table's text columns, or any other file's lines."""
    path = as_path(given) if is_path(given) else None
    if path and path.is_dir() and not is_table(path):
        files = [file for file in files_in(path) if file.suffix.lower() in READERS]
        entries = [read_text(file).strip() for file in files if file.suffix.lower() == ".txt"]
        if others := len(files) - len(entries):
            _log.warning(
                "A corpus uses only .txt files. Other documents are skipped: %d in %s.",
                others,
                path,
            )
    elif path is None or is_table(path):
        table = table_of(given, Layout())
        entries = [row[column] for column in columns.text_columns(table, 1) for row in table.rows]
    else:
        entries = read_text(path).split("\n")
    texts = [text for text in entries if isinstance(text, str) and text.strip()]
    if not texts:
        raise InputError(
            f"{name_of(path) if path else 'The frame'} holds no texts. A corpus is a file with one "
            "text per line, a table, or a folder of .txt files."
        )
    return texts
