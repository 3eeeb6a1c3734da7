"""The options of `textsim scan`."""

from pathlib import Path

from ...basics.errors import InputError
from ...files.output.target import Output
from .. import options
from ..commands import Argument, Command, Option, Writes
from ..outputs import Claims
from .job import scan


def _page(claims: Claims, path: Path, option: str | None) -> Output:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"The report is an HTML page, so the name {path} must end in .html. To print JSON, use "
            "--json."
        )
    return claims.file(path, option)


COMMAND = Command(
    scan,
    """Find the passages that the documents in a folder share.

    The command prints the pairs of documents that share passages, and writes an HTML report.

    \b
    Example:
      textsim scan essays --ignore prompt.txt -o report.html
    """,
    documents=Argument(
        Path,
        "FOLDER",
        "A folder of txt, md, html, docx, odt, rtf or pdf files. Its subfolders are read too.",
    ),
    sources=Option(
        list[Path],
        "FOLDER",
        "A folder of possible sources. They are compared with the scanned documents, but not "
        "with each other. Repeat the option to give several.",
    ),
    ignore=Option(
        list[Path],
        "FILE",
        "A file whose text does not count as reuse, such as the assignment prompt. Repeat the "
        "option to give several.",
    ),
    common=Option(int, "N", range=(2, None)),
    by_folder=Option(bool),
    count_quotations=Option(bool),
    encoder=options.REWORDING_ENCODER,
    reworded=Option(
        bool,
        help="Do not look for reworded passages. This makes the scan faster.",
        flags="--no-rewording",
        default=True,
    ),
    output=Writes(
        Path,
        "FILE",
        "The HTML report to write. The default is report.html. With --json, a report is written "
        "only if you give this option.",
        flags="--output -o",
        claim=_page,
        otherwise=lambda given: None if given["as_json"] else Path("report.html"),
    ),
    as_json=options.JSON,
    workers=Option(int, "N", range=(1, None)),
    overwrite=options.OVERWRITE,
)
