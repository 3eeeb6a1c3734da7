"""The report on many articles, which links to a page for each."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np

from ....basics.errors import InputError
from ....files.decoding import STANDARD_STREAM
from ....files.documents.folders import is_own_page
from ....files.output.target import Output
from ....reports import plots
from ....reports.pages import page
from ....scoring.execution.progress import reporting
from ..page import attribution_page
from ..sentences import rounded_percentages

_log = logging.getLogger(__name__)


def check_earlier_pages(report: Output) -> None:
    """So that a user's work among the articles' pages stops the run before it starts."""
    if report.path == STANDARD_STREAM:
        raise InputError("The report cannot be printed. Give a file name instead of -.")
    if (folder := _folder_beside(report)).exists() and not folder.is_dir():
        raise InputError(
            f"{folder} is a file, but the articles' pages need a folder of that name. Move it, or "
            "choose another --html."
        )
    paths = _numbered_pages(folder)
    if other := next((path for path in paths if not is_own_page(path)), None):
        raise InputError(
            f"{other} is not one of textsim's pages. Move it, or choose another --html."
        )
    for path in paths:
        replace(report, path=path).checked()


def write_pages(
    report: Output, name: str, summary: str, study: dict[str, Any], articles: Iterable[Any]
) -> None:
    """`articles` has the arguments of each `attribution_page`."""
    folder, count = _folder_beside(report), len(study["articles"])
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{number}.html" for number in range(1, count + 1)]
    back = f"../{quote(report.path.name, errors='surrogateescape')}"
    with reporting(True, count, words="Wrote {} pages") as advance:
        for path, (title, found, sources) in zip(paths, articles, strict=True):
            replace(report, path=path).write_text(attribution_page(title, found, sources, back))
            advance(1)
    addresses = [quote(f"{folder.name}/{path.name}", errors="surrogateescape") for path in paths]
    report.write_text(study_page(name, summary, study, addresses))
    _log.info("Wrote a page for each article in %s.", folder)
    for stale in {*_numbered_pages(folder)}.difference(paths):
        if is_own_page(stale) and not replace(report, path=stale).obstacle():
            stale.unlink()


def _numbered_pages(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*.html") if path.stem.isdecimal()]


def _folder_beside(report: Output) -> Path:
    return report.path.with_name(f"{report.path.stem}-articles")


def study_page(name: str, summary: str, study: dict[str, Any], addresses: list[str]) -> str:
    """`study` is as `Study.to_dict` gives it."""
    articles = [own | {"shown": rounded_percentages(own["by_grade"])} for own in study["articles"]]
    sourced = [own for own in articles if own["sources"]]
    shares = {
        "share of the words that is derived": [own["share"] for own in sourced],
        "share of the words that is copied": [own["by_grade"][3] for own in sourced],
    }
    drawn = {
        what: plots.histogram(np.array(values).clip(0, 1), what, "articles with a source")
        for what, values in shares.items()
        if values
    }
    rows = sorted(zip(addresses, articles, strict=True), key=lambda row: -row[1]["share"])
    values = {"summary": summary.splitlines(), "unread": study["unread"], "plots": drawn}
    return page("attribute/study", name=name, rows=rows, **values)
