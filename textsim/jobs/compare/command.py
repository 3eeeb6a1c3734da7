"""The options of `textsim compare`."""

import logging
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...basics.errors import InputError
from ...files.decoding import name_of
from ...files.documents.formats import read_document
from .. import options
from ..commands import Argument, Command, Option, Writes
from .job import compare
from .result import Comparison

_MANY_LINES = 3

_log = logging.getLogger(__name__)


def _compare(
    a: str, b: str, text: bool = False, html: Any = None, encoder: Any = None, **given: Any
) -> Comparison:
    if encoder and not html:
        raise InputError(
            "--encoder is used only to find reworded passages for --html. Add --html, or use -m "
            "sbert to get a score from an encoder."
        )
    names = ["A", "B"] if text else [name_of(Path(name)) for name in (a, b)]
    if text and os.path.isfile(a) and os.path.isfile(b):
        _log.warning(
            "Comparing the two file names. To compare what the files contain, leave --text out."
        )
    if not text:
        read = {name: _document(name) for name in dict.fromkeys([a, b])}
        a, b = read[a], read[b]
        _point_to_corpus_score(a, b)
    return replace(compare(a, b, **given), _page={"names": names, "encoder": encoder})


def _point_to_corpus_score(a: str, b: str) -> None:
    lines = a.count("\n") + 1
    if lines == b.count("\n") + 1 >= _MANY_LINES and 4 * a.count("\n\n") < lines:
        _log.warning(
            "Both files have %s lines, and each is compared as one text. To compare them line by "
            "line, use `textsim score A B`, or `textsim corpus-score A -r B` for metrics such as "
            "BLEU.",
            f"{lines:,}",
        )


def _document(name: str) -> str:
    if name != "-" and not os.path.exists(name):  # unlike Path's, it takes a name of any length
        raise InputError(
            f"There is no file {name[:200]!r}. To compare the arguments themselves, pass --text."
        )
    text = read_document(Path(name)).strip()  # editors differ on a final line break
    if not text:
        _log.warning("%s is empty.", name)
    return text


COMMAND = Command(
    _compare,
    """Compare two texts by content, structure and style.

    A and B are txt, md, html, docx, odt, rtf or pdf files. With --text, they are the texts
    themselves.

    \b
    Example:
      textsim compare --text "The ferry is late." "Our ferry runs late."
    """,
    a=Argument(str, "A", "The derived, suspect or candidate text."),
    b=Argument(str, "B", "The source or reference text."),
    text=Option(bool, help="Treat A and B as texts, not as file names."),
    measures=options.MEASURES,
    model=options.MODEL,
    corpus=options.CORPUS,
    html=Writes(Path, "FILE", "Write an HTML page that shows the shared passages side by side."),
    encoder=options.REWORDING_ENCODER,
    as_json=options.JSON,
    overwrite=options.OVERWRITE,
)
