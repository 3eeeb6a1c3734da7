"""`textsim scan`"""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import textsim

from ..basics.errors import InputError
from ..files.documents.folders import is_own_page
from ..jobs.outputs import Claims
from . import options, printing

_FOLDER = Argument(
    metavar="FOLDER",
    help="A folder of txt, md, html, docx, odt, rtf or pdf files. Its subfolders are read too.",
)
_SOURCES = Option(
    metavar="FOLDER",
    help="A folder of possible sources. They are compared with the scanned documents, but not with "
    "each other. Repeat the option to give several.",
)
_IGNORE = Option(
    metavar="FILE",
    help="A file whose text does not count as reuse, such as the assignment prompt. Repeat the "
    "option to give several.",
)
_COMMON = Option(
    metavar="N",
    min=2,
    help="Do not count text that more than N documents share. The default is about 6 to 20, "
    "depending on the number of documents.",
)
_BY_FOLDER = Option(
    "--by-folder",
    help="Treat each subfolder as one author, and do not compare an author's files with each "
    "other.",
)
_QUOTATIONS = Option(
    "--count-quotations", help="Count quotations and reference lists as reuse too."
)
_NO_REWORDING = Option(
    "--no-rewording", help="Do not look for reworded passages. This makes the scan faster."
)
_OUTPUT = Option(
    "--output",
    "-o",
    metavar="FILE",
    help="The HTML report to write. The default is report.html. With --json, a report is written "
    "only if you give this option.",
)

_log = logging.getLogger(__name__)
_WORKERS = Option(
    metavar="N", min=1, help="The number of CPU cores that read files. The default is all of them."
)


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
    workers: Annotated[int | None, _WORKERS] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Find the passages that the documents in a folder share.

    The command prints the pairs of documents that share passages, and writes an HTML report.

    \b
    Example:
      textsim scan essays --ignore prompt.txt -o report.html
    """
    sources, ignore = sources or [], ignore or []
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"The report is an HTML page, so the name {output} must end in .html. To print JSON, "
            "use --json."
        )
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
