"""`textsim compare`"""

import logging
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import textsim

from ..basics.errors import InputError
from ..files.decoding import name_of
from ..files.documents.formats import read_document
from ..jobs.arguments import files_named
from ..jobs.outputs import Claims, check_not_printed
from . import options, printing

_MANY_LINES = 3
_HTML = Option(
    metavar="FILE", help="Write an HTML page that shows the shared passages side by side."
)

_log = logging.getLogger(__name__)


def compare(
    a: Annotated[str, Argument(metavar="A", help="The derived, suspect or candidate text.")],
    b: Annotated[str, Argument(metavar="B", help="The source or reference text.")],
    text: Annotated[
        bool, Option("--text", help="Treat A and B as texts, not as file names.")
    ] = False,
    specs: options.Specs = None,
    model: options.Model = None,
    corpus: options.Corpus = None,
    html: Annotated[Path | None, _HTML] = None,
    encoder: options.RewordingEncoder = None,
    as_json: options.AsJson = False,
    overwrite: options.Overwrite = False,
) -> None:
    """Compare two texts by content, structure and style.

    A and B are txt, md, html, docx, odt, rtf or pdf files. With --text, they are the texts
    themselves.

    \b
    Example:
      textsim compare --text "The ferry is late." "Our ferry runs late."
    """
    check_not_printed("The page", html)
    if encoder and not html:
        raise InputError(
            "--encoder is used only to find reworded passages for --html. Add --html, or use -m "
            "sbert to get a score from an encoder."
        )
    names = ["A", "B"] if text else [name_of(Path(name)) for name in (a, b)]
    with Claims(
        "compare", files_named(specs, model, corpus, *([] if text else [a, b])), overwrite
    ) as claims:
        page = html and claims.page(html)
        if text and os.path.isfile(a) and os.path.isfile(b):
            _log.warning(
                "Comparing the two file names. To compare what the files contain, leave --text out."
            )
        if not text:
            read = {name: _document(name) for name in dict.fromkeys([a, b])}
            a, b = read[a], read[b]
            _point_to_corpus_score(a, b)
        comparison = textsim.compare(a, b, specs, model=model, corpus=corpus)
        if page:
            page.write_text(comparison.to_html(names, encoder=options.encoder_of(encoder)))
    printing.show_result(comparison, as_json)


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
