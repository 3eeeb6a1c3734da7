"""`textsim.scan`"""

import logging
import statistics
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...alignment.passage import Passages
from ...alignment.quotations import quotations
from ...alignment.rewording.vectors import sentence_measure
from ...basics.arrays import Indices
from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path
from ...basics.validation import argument, whole_number
from ...files.documents.document import Document
from ...files.documents.folders import Folder, real_path, tell_what_is_left_out
from ...files.documents.formats import KINDS, read_document
from ...resources.encoders.names import Encoder
from ...scoring.execution.progress import Progress
from ...text.inputs import one_text
from ...text.prose import Span
from ...text.sequences import numbered
from ..arguments import listed
from ..folders import read_documents
from . import dimensions
from .findings import scan_texts
from .notices import notices
from .references import references
from .report import Report
from .result import DocumentPair, RewordedPair, Scan

_log = logging.getLogger(__name__)


def scan(
    documents: PathLike | Mapping[str, str],
    *,
    sources: PathLike | Iterable[PathLike] = (),
    ignore: PathLike | Iterable[PathLike] = (),
    common: int | None = None,
    by_folder: bool = False,
    count_quotations: bool = False,
    reworded: bool = True,
    encoder: Encoder = None,
    workers: int | None = None,
    progress: Progress = False,
) -> Scan:
    """Finds the passages that documents share.

    Args:
        documents: A folder of txt, md, html, docx, odt, rtf and pdf files, or a dict of names and
            texts.
        sources: Folders of possible sources. They are compared with the documents, but not with
            each other.
        ignore: Files whose text does not count as reuse, such as the assignment prompt.
        common: Text does not count if more than this number of documents share it. The default is
            about 6 to 20, depending on the number of documents.
        by_folder: Treat each subfolder as one author. An author's documents are not compared with
            each other.
        count_quotations: Count marked quotations and reference lists as reuse too.
        reworded: Whether to look for reworded passages too.
        encoder: The model that finds reworded passages, as in `textsim.align`.
        workers: The number of cores that read the files. By default, all are used.
        progress: Whether to show progress, as in `textsim.score`.

    Returns:
        The pairs of documents that share passages, and the files that could not be read.
    """
    folders, prompts = (list(map(as_path, listed(paths))) for paths in (sources, ignore))
    common = None if common is None else whole_number("common", common, 2)
    if encoder and not reworded:
        raise InputError(
            "An encoder is used only to find reworded passages, and that search is turned off. "
            "Leave the encoder out, or turn the search on."
        )
    ignored, embedding = list(map(read_document, prompts)), sentence_measure(encoder)
    if isinstance(documents, Mapping):
        named = {
            Path(str(name)): Document(str(one_text(text, repr(name))))
            for name, text in documents.items()
        }
        folder, essays, taken = Path("the texts"), Folder(named, []), prompts
    else:
        folder = as_path(documents)
        if real_path(folder) in map(real_path, folders):
            raise InputError(
                f"{folder} is the folder being scanned, so its documents are already compared with "
                f"each other. Leave it out of {argument('sources')}."
            )
        essays = read_documents(folder, [*folders, *prompts], workers, progress)
        taken = [folder, *prompts]
    authors = None
    if by_folder:
        essays, authors = _by_author(essays, folder)
    read = Folder(dict(essays.documents), list(essays.unread))
    for number, source in enumerate(folders):
        more = read_documents(source, [*taken, *folders[:number]], workers, progress)
        if not more.documents:
            _log.warning("%s adds no document. Check the path.", argument("sources", str(source)))
        read = Folder(read.documents | more.documents, read.unread + more.unread)
    tell_what_is_left_out(read)
    count, texts = len(essays.documents), [own.text for own in read.documents.values()]
    if not count or len(texts) < 2:
        raise InputError(
            f"There is nothing to compare: {count} of the files in {folder} could be read. Give a "
            f"folder with two or more {KINDS} files, or one such file and {argument('sources')}."
        )
    marked = list(map(quotations, essays.documents.values()))
    quotes = [[span for span, _ in own] for own in marked]
    uncited = [[span for span, is_cited in own if not is_cited] for own in marked]
    quoted = [
        [*q, *references(t)] for q, t in zip(quotes, texts, strict=False) if not count_quotations
    ]
    found = scan_texts(
        texts[:count],
        texts[count:],
        ignored,
        common,
        progress,
        quoted=quoted,
        uncited=uncited,
        authors=authors,
        embedding=embedding if reworded else None,
    )
    scores, told = dimensions.scored(texts, found.pairs), _notices(read, found.lengths, quotes)
    return _result(
        Report(folder, list(read.documents), texts, read.unread, found, scores, told, quoted)
    )


def _by_author(essays: Folder, folder: Path) -> tuple[Folder, Indices]:
    """With each author's documents together. A file outside the subfolders is its own author."""

    def author(path: Path) -> tuple[str, ...]:
        return (path.relative_to(folder) if folder in path.parents else path).parts[:1]

    documents = dict(sorted(essays.documents.items(), key=lambda item: author(item[0])))
    authors = numbered(map(author, documents))
    if len(documents) > 1 and not authors.any():
        only = folder.joinpath(*author(next(iter(documents))))
        _log.warning(
            "All the documents are in %s, so they all count as one author's and are not compared. "
            "Scan that folder instead.",
            only,
        )
    return Folder(documents, essays.unread), authors


def _notices(read: Folder, lengths: list[int], quotes: list[list[Span]]) -> list[list[str]]:
    """For each document. `quotes` has the essays'."""
    usual, found = statistics.median(lengths[: len(quotes)]), []
    for number, (path, document) in enumerate(read.documents.items()):
        is_essay = number < len(quotes)
        own = (
            list(notices(document.text, lengths[number], usual, quotes[number])) if is_essay else []
        )
        for notice in own:
            _log.warning("%s: %s", path, notice)
        found.append([*document.notices, *own])
    return found


def _result(report: Report) -> Scan:
    names, found = report.names, report.findings
    return Scan(
        [
            DocumentPair(names[p.a], names[p.b], p.weight, *p.coverage, Passages(p.passages))
            for p in found.pairs
        ],
        dict(zip(names, report.texts, strict=True)),
        {report.name(file.path): file.reason for file in report.unread},
        [RewordedPair(names[a], names[b], Passages(own)) for a, b, own in found.reworded],
        {name: own for name, own in zip(names, report.notices, strict=True) if own},
        report,
    )
