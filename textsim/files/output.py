"""Writing a file so that it is whole or absent, and never in place of an input."""

import errno
import glob
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from .decoding import STANDARD_STREAM
from .folders import files_in, real_path

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    if path == STANDARD_STREAM:
        return
    if path.is_file() and any(_is_read_from(given, path) for given in inputs):
        raise ValueError(f"{path} is an input, and would be overwritten. Choose another name.")
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give the name of a file.")
    if not (folder := real_path(path).parent).is_dir():
        raise ValueError(f"There is no folder {folder}. Create it, or write somewhere else.")
    # Replacing a file would pass over its being read-only, and a folder's would show too late.
    if not os.access(locked := path if path.exists() else folder, os.W_OK):
        raise ValueError(f"{locked} is read-only. Change its permissions, or write somewhere else.")


def _is_read_from(given: Path, file: Path) -> bool:
    if given == STANDARD_STREAM:  # as after `< file`
        return os.path.samestat(os.fstat(0), file.stat())
    if os.path.isdir(given):  # no output has the suffix of another kind of document
        texts = (own for own in files_in(given) if own.suffix.lower() == ".txt")
        return any(_is_read_from(own, file) for own in texts)
    return os.path.exists(given) and file.samefile(given)


def check_not_printed(what: str, *paths: Path | None) -> None:
    if STANDARD_STREAM in paths:
        raise ValueError(f"{what} cannot be printed. Give a file's name in place of -.")


def check_outputs(paths: list[Path], inputs: list[Path]) -> None:
    for number, path in enumerate(paths):
        check_output(path, inputs)
        if real_path(path) in map(real_path, paths[:number]):
            raise ValueError(f"Two outputs cannot both be {path}. Name one otherwise.")


def report_beside(output: Path, html: Path | None, inputs: list[Path], what: str) -> Path:
    """The report's path, by default the output's with .html, once both are checked."""
    check_not_printed(f"{what} and the report", output, html)
    check_output(output, inputs)  # a folder such as "." has no name to give the report
    # Not any suffix, or model.v1 and model.v2 would share a report.
    stem = output.stem if output.suffix[1:].isalpha() else output.name
    html = html or output.with_name(f"{stem}.html")
    check_outputs([output, html], inputs)
    return html


def distinct_name(name: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += "_"
    return name


def distinct_names(names: Iterable[str], taken: Sequence[str] = ()) -> list[str]:
    found = list(taken)
    for name in names:
        found.append(distinct_name(name, found))
    return found[len(taken) :]


@contextmanager
def text_output(path: Path) -> Iterator[TextIO]:
    # JSON can hold half a surrogate pair, which UTF-8 cannot.
    text: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}
    if path == STANDARD_STREAM:
        sys.stdout.reconfigure(**text)  # type: ignore[union-attr]
        yield sys.stdout
        return
    with replacing(path, "w", **text) as stream:
        yield stream


@contextmanager
def replacing(path: Path, mode: str, **options: Any) -> Iterator[Any]:
    """A stream whose content takes the file's place only once all of it is written."""
    check_output(path, [])
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open(mode, **options) as stream:
            yield stream
        return
    path = real_path(path)
    unfinished = hidden_beside(path, f"{os.urandom(4).hex()}.partial")
    try:
        with unfinished.open(mode, **options) as stream:
            if path.exists():
                shutil.copymode(path, unfinished)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())  # else a power cut could leave the name on a stump
        unfinished.replace(path)
    except OSError as error:
        if error.errno in _NO_ROOM or error.filename == str(unfinished):
            error.filename = str(path)
        raise
    finally:
        unfinished.unlink(missing_ok=True)


def hidden_beside(path: Path, suffix: str) -> Path:
    path = real_path(path)
    return path.with_name(f".{path.name[:100]}.{suffix}")


def remove_unfinished(path: Path) -> None:
    """What `replacing` left when its process was killed."""
    pattern = hidden_beside(path, "")
    for stump in pattern.parent.glob(f"{glob.escape(pattern.name)}{'[0-9a-f]' * 8}.partial"):
        stump.unlink(missing_ok=True)
