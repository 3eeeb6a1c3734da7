"""A folder's documents, and the files in it that cannot be read."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...basics.errors import InputError
from .document import Document, Unreadable
from .formats import READERS, document_in

OWN_PAGE = b'<meta name="generator" content="textsim">'

_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}

_log = logging.getLogger(__name__)


class Unread(NamedTuple):
    path: Path
    reason: str
    remedy: str

    def to_dict(self) -> dict[str, str]:
        return self._asdict() | {"path": str(self.path)}


class Folder(NamedTuple):
    documents: dict[Path, Document]
    unread: list[Unread]


# Gives `document_or_reason` for each path, in order.
Reading = Callable[[list[Path]], Iterable[Document | Unread | None]]


def read_folder(folder: Path, leaving_out: list[Path], reading: Reading | None = None) -> Folder:
    """With its subfolders, but not hidden files, textsim's own pages or the paths to leave out."""
    if not folder.exists():
        raise InputError(f"There is no folder {folder}. Check the path.")
    read = Folder({}, [])
    paths = list(_files(folder, set(map(real_path, leaving_out)), read.unread))
    results = reading(paths) if reading else map(document_or_reason, paths)
    for path, result in zip(paths, results, strict=True):
        if isinstance(result, Unread):
            read.unread.append(result)
        elif result:
            read.documents[path] = result
    return read


def document_or_reason(path: Path) -> Document | Unread | None:
    """None for one of textsim's own pages."""
    try:
        return None if is_own_page(path) else _document(path)
    except Unreadable as error:
        return Unread(path, error.reason, error.remedy)
    except OSError as error:
        return _unopened(path, error)
    except InputError:
        return Unread(path, "damaged", "It is not text. Save it again, in UTF-8.")


def tell_what_is_left_out(folder: Folder) -> None:
    for path, reason, remedy in folder.unread:
        _log.warning("Not read: %s (%s). %s", path, reason, remedy)
    for path, document in folder.documents.items():
        for notice in document.notices:
            _log.warning("%s: %s", path, notice)
    if len(folder.unread) > 1:
        reasons = Counter(file.reason for file in folder.unread).most_common()
        counts = len(folder.unread), len(folder.unread) + len(folder.documents)
        listed = "; ".join(f"{reason}: {count:,}" for reason, count in reasons)
        _log.warning("%s of %s files are not read (%s).", *map("{:,}".format, counts), listed)


def real_path(path: Path) -> Path:
    """Unlike `resolve`, it leaves a loop of links for whatever opens the file to report."""
    return Path(os.path.realpath(path))


def files_in(folder: Path) -> Iterator[Path]:
    return _files(folder, set(), [])


def is_own_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return OWN_PAGE in stream.read(400)


def _files(path: Path, seen: set[Path], unread: list[Unread]) -> Iterator[Path]:
    """Links are followed, but no folder is entered twice."""
    real = real_path(path)
    if real in seen:
        return
    if not os.path.isdir(path):
        yield path
        return
    seen.add(real)
    try:
        inside = sorted(path.iterdir())
    except OSError as error:
        unread.append(_unopened(path, error))
        return
    for child in inside:
        if not child.name.startswith((".", "~$")) and child.name.lower() not in _LITTER:
            yield from _files(child, seen, unread)


def _document(path: Path) -> Document:
    if path.suffix.lower() not in READERS:
        raise Unreadable(path, "unsupported type", "Save it as .docx, .pdf or .txt.")
    # A pipe has no size either, and reading it would wait for ever.
    document = document_in(path) if path.stat().st_size else Document("")
    if document.is_pictured:
        reason = "scanned PDF" if path.suffix.lower() == ".pdf" else "pictures"
        remedy = "It has almost no text beside its pictures. Run OCR on it, or get the original."
        raise Unreadable(path, reason, remedy)
    if not any(map(str.isalnum, document.text)):
        remedy = " ".join(["It has no words.", *document.notices, "Get another copy."])
        raise Unreadable(path, "empty", remedy)
    return document


def _unopened(path: Path, error: OSError) -> Unread:
    remedy = f"{error.strerror}. Check the file and its permissions."
    return Unread(path, "cannot be opened", remedy)
