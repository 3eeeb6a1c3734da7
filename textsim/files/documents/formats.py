"""The text of a document as people hand it in, and as its reader sees it."""

import logging
from collections.abc import Callable
from pathlib import Path

from ...basics.paths import PathLike, as_path
from ..decoding import name_of, read_text
from .document import Document
from .office import open_document, rich_text, word
from .pdf import reading as pdf
from .pieces import superscripts
from .web import markup

KINDS = "txt, md, html, docx, odt, rtf or pdf"

_log = logging.getLogger(__name__)


def document_in(path: Path) -> Document:
    """By its suffix; with any other, as plain text."""
    return READERS.get(path.suffix.lower(), _plain)(path)


def read(path: PathLike) -> str:
    """Returns the text of a document, read in the same way as the commands read it.

    Args:
        path: A .md, .html, .docx, .odt, .rtf or .pdf file. Any other file is read as plain text,
            and its encoding is detected.
    """
    return read_document(as_path(path))


def read_document(path: Path) -> str:
    """What is left out is logged."""
    document = document_in(path)
    for notice in document.notices:
        _log.warning("%s: %s", name_of(path), notice)
    return document.text


def _plain(path: Path) -> Document:
    text = read_text(path)
    return Document(text, note_marks=superscripts(text))


READERS: dict[str, Callable[[Path], Document]] = {
    ".txt": _plain,
    **dict.fromkeys([".md", ".markdown"], markup.read_markdown),
    **dict.fromkeys([".html", ".htm"], markup.read_html),
    ".docx": word.read,
    ".odt": open_document.read,
    ".rtf": rich_text.read,
    ".pdf": pdf.read,
}
