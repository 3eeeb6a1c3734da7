"""`textsim scan`"""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import textsim

from ..errors import InputError
from ..files.claims import Claims
from ..files.documents.folders import is_own_page
from . import options, printing

_FOLDER = Argument(
    metavar="FOLDER", help="With txt, md, html, docx, odt, rtf and pdf files, at any depth."
)
_SOURCES = Option(
    metavar="FOLDER",
    help="Documents to compare with, but not among themselves. Repeat it for more.",
)
_IGNORE = Option(
    metavar="FILE", help="Text that does not count, such as the prompt. Repeat it for more."
)
_COMMON = Option(
    metavar="N", min=2, help="Discount text that more than N documents have. By default, 6 to 20."
)
_BY_FOLDER = Option("--by-folder", help="Each subfolder is one author, whose files are not paired.")
_QUOTATIONS = Option("--count-quotations", help="Count quotations and lists of references too.")
_NO_REWORDING = Option("--no-rewording", help="Look only for shared wording, which is quicker.")
_OUTPUT = Option(
    "--output", "-o", metavar="FILE", help="The page. By default report.html, or with --json none."
)

_log = logging.getLogger(__name__)


def scan(
    folder: Annotated[Path, _FOLDER],
    sources: Annotated[list[Path] | None, _SOURCES] = None,
    ignore: Annotated[list[Path] | None, _IGNORE] = None,
    common: Annotated[int | None, _COMMON] = None,
    by_folder: Annotated[bool, _BY_FOLDER] = False,
    count_quotations: Annotated[bool, _QUOTATIONS] = False,
    encoder: options.RewordingEncoder = None,
    no_rewording: Annotated[bool, _NO_REWORDING] = False,
    output: Annotated[Path | None, _OUTPUT] = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Find the passages that a folder's documents share, and write a report."""
    sources, ignore = sources or [], ignore or []
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a page, so end {output} in .html. --json prints JSON.")
    with Claims("scan", [folder, *sources, *ignore], overwrite) as claims:
        page = output and claims.page(output)
        if not output and not as_json:
            page = claims.claim(Path("report.html"), is_own_page, instead="name the page with -o")
        result = textsim.scan(
            folder,
            sources=sources,
            ignore=ignore,
            common=common,
            by_folder=by_folder,
            count_quotations=count_quotations,
            reworded=not no_rewording,
            encoder=options.encoder_of(encoder),
            workers=workers,
            progress=True,
        )
        if page:
            page.write_text(result.to_html())
            _log.info("Wrote %s.", page.path)
    printing.show_result(result, as_json)
