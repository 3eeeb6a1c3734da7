"""`textsim attribute` on folders or tables."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import textsim

from ..basics.errors import InputError
from ..files.decoding import STANDARD_STREAM
from ..files.documents.folders import is_own_page
from ..files.output.target import Output
from ..files.tables.writing import write_table
from ..jobs.attribute import page as report
from ..jobs.attribute.study.job import COLUMNS, Study
from ..jobs.outputs import Claims, check_not_printed
from ..scoring.execution.progress import reporting
from . import printing

_SENTENCE_COLUMNS = ["article", *report.COLUMNS, *report.EVIDENCE_COLUMNS]

_log = logging.getLogger(__name__)


def study(
    claims: Claims,
    articles: Path,
    sources: list[Path],
    files: tuple[Path | None, Path | None, Path | None],
    as_json: bool,
    **settings: Any,
) -> None:
    """`files` are for the articles' rows, the sentences' rows and the report."""
    output, sentences, html = files
    check_not_printed("The report", html)
    table = output and claims.table(output, COLUMNS.__eq__)
    by_sentence = sentences and claims.table(sentences, _SENTENCE_COLUMNS.__eq__)
    page = html and claims.page(html)
    earlier = _earlier_pages(claims, _folder_beside(html)) if html else []
    result = textsim.attribute_all(articles, [*sources], progress=True, **settings)
    if table:
        header, rows = result._rows()  # noqa: SLF001
        write_table(table, list(header), rows)
    if by_sentence:
        rows = (
            [name, *row, *report.evidence_cells(sentence)]
            for name, names, found in result.articles
            for sentence, row in zip(found, report.table_rows(found, names), strict=True)
        )
        write_table(by_sentence, _SENTENCE_COLUMNS, rows)
    if page:
        _write_pages(page, str(articles), result, earlier)
    if STANDARD_STREAM not in (output, sentences):
        printing.show_result(result, as_json)
    if not (any(files) or as_json):
        _log.info("-o FILE writes a row for each article, and --html FILE writes a report.")


def _folder_beside(html: Path) -> Path:
    return html.with_name(f"{html.stem}-articles")


def _earlier_pages(claims: Claims, folder: Path) -> list[Output]:
    if folder.exists() and not folder.is_dir():
        raise InputError(
            f"{folder} is a file, but the articles' pages need a folder of that name. Move it, or "
            "choose another --html."
        )
    pages = [path for path in folder.glob("*.html") if path.stem.isdecimal()]
    if other := next((path for path in pages if not is_own_page(path)), None):
        raise InputError(
            f"{other} is not one of textsim's pages. Move it, or choose another --html."
        )
    return [claims.one_of_many(path, is_own_page) for path in pages]


def _write_pages(page: Output, name: str, result: Study, earlier: list[Output]) -> None:
    from ..jobs.attribute.study.page import study_page  # imports matplotlib

    folder, back = (
        _folder_beside(page.path),
        f"../{quote(page.path.name, errors='surrogateescape')}",
    )
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{number}.html" for number in range(1, len(result.articles) + 1)]
    with reporting(True, len(paths), words="Wrote {} pages") as advance:
        for path, (title, names, found) in zip(paths, result.articles, strict=True):
            sources = [(source, result.sources[source]) for source in names]
            replace(page, path=path).write_text(
                report.attribution_page(title, found, sources, back)
            )
            advance(1)
    for stale in earlier:
        if not 1 <= int(stale.path.stem) <= len(paths):
            stale.remove()
    addresses = [quote(f"{folder.name}/{path.name}", errors="surrogateescape") for path in paths]
    page.write_text(study_page(name, str(result), result.to_dict(), addresses))
    _log.info("Wrote %s, and a page for each article in %s.", page.path, folder)
