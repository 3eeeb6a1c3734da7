"""Writing a file so that it is whole or absent."""

import errno
import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ...basics.errors import InputError
from ..documents.folders import real_path

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if not (folder := real_path(path).parent).is_dir():
        raise InputError(f"There is no folder {folder}. Create it, or write somewhere else.")
    # Replacing a file would pass over its being read-only, and a folder's would show too late.
    for needed in [path] * path.exists() + [folder] * (not is_device(path)):
        if not os.access(needed, os.W_OK):
            raise InputError(
                f"{needed} is read-only. Change its permissions, or write somewhere else."
            )


def is_device(path: Path) -> bool:
    """Or a pipe: something that is written to, and not replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A hidden file to write, which takes the path's place if the block ends well."""
    check_writable(path)
    if is_device(path):
        yield path
        return
    path = real_path(path)
    draft = hidden_beside(path, f"{os.urandom(4).hex()}.partial")
    try:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())  # else a power cut could leave the name on a stump
        draft.replace(path)
    except OSError as error:
        if (error.errno in _NO_ROOM and not error.filename) or error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    with staged(path) as draft, draft.open("wb") as stream:
        yield stream


def hidden_beside(path: Path, suffix: str) -> Path:
    path = real_path(path)
    return path.with_name(f".{path.name[:100]}.{suffix}")


def remove_drafts(path: Path) -> None:
    """What `staged` left when its process was killed."""
    pattern = hidden_beside(path, "")
    for draft in pattern.parent.glob(f"{glob.escape(pattern.name)}{'[0-9a-f]' * 8}.partial"):
        draft.unlink(missing_ok=True)
