"""The options of `textsim attribute`."""

import logging
from functools import wraps
from pathlib import Path
from typing import Any

from ...basics.errors import InputError
from ...files.decoding import name_of
from ...files.documents.formats import read_document
from ...files.output.target import Output
from ...files.tables.reading import is_table
from .. import options
from ..commands import Argument, Command, Option, Writes
from ..outputs import Claims
from .job import attribute
from .result import AttributedArticle
from .study.job import attribute_all
from .study.result import Study

_log = logging.getLogger(__name__)


@wraps(attribute_all)
def _attribute(
    article: Path,
    sources: list[Path] | None = None,
    model: Path | None = None,
    output: Output | None = None,
    sentences: Output | None = None,
    html: Output | None = None,
    **given: Any,
) -> AttributedArticle | Study:
    paths = list(dict.fromkeys(sources or []))
    if bool(paths) == bool(model) or (model and any(map(given.get, ("encoder", "grades", "nli")))):
        raise InputError(
            "Give either --source FILE, or --model FILE to predict from the article alone. "
            "--encoder, --grades and --nli work only with --source."
        )
    is_study = any(path.is_dir() or is_table(path) for path in (article, *paths))
    if model if is_study else sentences or given["client"]:
        raise InputError(
            "--sentences and --scheduler work only with a folder or a table, and --model works "
            "only with one article. Leave out the option that does not apply."
        )
    if not is_study:
        text, texts = _text(article), {name_of(path): _text(path) for path in paths}
        settings = {key: given[key] for key in ("encoder", "grades", "language", "nli")}
        found = attribute(text, [*texts.values()], model=model, **settings)
        return AttributedArticle(name_of(article), found, texts)
    if html:
        from .study.page import check_earlier_pages  # imports matplotlib

        check_earlier_pages(html)
    elif not (output or sentences):
        _log.info("-o FILE writes a row for each article, and --html FILE writes a report.")
    return attribute_all(article, [*paths], **given)


def _text(path: Path) -> str:
    text = read_document(path)
    if not any(map(str.isalnum, text)):
        raise InputError(f"{name_of(path)} has no words. Give a file with the text.")
    return text


COMMAND = Command(
    _attribute,
    """Show which sentences of an article came from its sources.

    Each sentence gets a grade: 0 novel, 1 partly derived, 2 mostly derived or 3 copied. Give a
    folder or a table to examine many articles at once.

    \b
    Example:
      textsim attribute article.txt --source release.txt --html page.html
    """,
    article=Argument(
        Path,
        "ARTICLE",
        "A document, or a folder or table with many articles. Use - to read standard input.",
    ),
    sources=Option(
        list[Path],
        "FILE",
        "A source document, or a folder or table in which to search for the sources. Repeat the "
        "option to give several.",
        flags="--source -s",
    ),
    model=Option(
        Path,
        "FILE",
        "Predict the grades from the article alone, without sources. Give a model file from "
        "`textsim experiment napr-attribution`.",
    ),
    encoder=options.ENCODER,
    grades=Option(
        Path, "FILE", "Use your own calibration of the grades: a file from `textsim calibrate`."
    ),
    language=Option(
        str,
        "CODE",
        "The language of the texts, such as de. It sets the rules for sentences, stems, stop "
        "words, numbers and negations.",
    ),
    nli=options.neural_model(
        "Use a natural language inference model to judge whether the sources support or "
        "contradict each sentence."
    ),
    output=Writes(
        Path,
        "FILE",
        f"Write the results to {options.TABLE_FILE}. Use - to print CSV.",
        flags="--output -o",
        claim=Claims.table,
    ),
    sentences=Writes(
        Path,
        "FILE",
        "Write a table with one row per sentence. This applies when the articles or the sources "
        "are a folder or a table.",
        claim=Claims.table,
    ),
    html=Writes(
        Path, "FILE", "Write an HTML page that shows the texts side by side.", claim=Claims.claim
    ),
    as_json=options.JSON,
    **options.CORES,
    overwrite=options.OVERWRITE,
)
