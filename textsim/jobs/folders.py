"""Reading a folder's documents on all cores."""

from collections.abc import Iterator
from pathlib import Path

from ..files.documents.document import Document
from ..files.documents.folders import Folder, Unread, document_or_reason, read_folder
from ..scoring.execution.executor import worker_count
from ..scoring.execution.processes import in_processes
from ..scoring.execution.progress import Progress, reporting


def read_documents(
    folder: Path, leaving_out: list[Path], workers: int | None, progress: Progress
) -> Folder:
    count = worker_count(-1 if workers is None else workers)

    def reading(paths: list[Path]) -> Iterator[Document | Unread | None]:
        # Processes, since PDFium may not be used from two threads. Plain text does not repay them.
        if count > 1 and any(path.suffix.lower() != ".txt" for path in paths):
            results = in_processes(_read, None, iter(paths), count)
        else:
            results = map(document_or_reason, paths)
        with reporting(progress is True, len(paths), words="Read {} files") as advance:
            for result in results:
                yield result
                advance(1)

    return read_folder(folder, leaving_out, reading)


def _read(_: object, path: Path) -> Document | Unread | None:
    return document_or_reason(path)
