"""Downloads. A file gets its name only when it is whole, and all its fellows are."""

import os
import posixpath
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import pooch

from ..basics.errors import MissingResource
from .catalogue import File, Resource, resource
from .folders import data_folder

_SECONDS_OF_SILENCE = 60


def fetch(name: str, progress: bool = True) -> Path:
    """Downloads a resource or a data set. Files that are already present are skipped.

    Args:
        name: One of the names that `textsim fetch` lists, such as "wordnet".
        progress: Whether to show a progress bar on standard error.

    Returns:
        The folder that holds the files.
    """
    wanted = resource(name)
    if missing := wanted.missing():
        if wanted.way:
            paths = " and ".join(str(data_folder() / file.path) for file in missing)
            raise MissingResource(f"{name} has no public address. {wanted.way}, and save {paths}.")
        _install(wanted, missing, progress)
    first = wanted.found(wanted.files[0])
    assert first is not None
    return data_folder() / name if wanted.kind == "data set" else first.parent


def _install(wanted: Resource, files: list[File], progress: bool) -> None:
    root = data_folder()
    try:
        root.mkdir(parents=True, exist_ok=True)
        # Each download has a folder of its own, on the file system where renaming is atomic.
        scratch = TemporaryDirectory(".partial", f"{wanted.name}-", root)
    except OSError as error:
        raise OSError(
            f"Cannot write to {root} ({error.strerror}). Set TEXTSIM_DATA to a writable folder."
        ) from error
    with scratch:
        copies = [Path(scratch.name, str(number)) for number in range(len(files))]
        for file, copy in zip(files, copies, strict=True):
            _download(file, copy, progress)
            if file.part:
                _keep_part(file, copy)
        for file, copy in zip(files, copies, strict=True):
            with copy.open("rb+") as written:  # else a power cut could leave the name on a stump
                os.fsync(written.fileno())
            (root / file.path).parent.mkdir(parents=True, exist_ok=True)
            copy.replace(root / file.path)


def _download(file: File, copy: Path, progress: bool) -> None:
    algorithm, expected = file.checksum.split(":")
    download = pooch.HTTPDownloader(progress, chunk_size=1 << 16, timeout=_SECONDS_OF_SILENCE)
    try:
        download(file.address, str(copy), None)
    except OSError as error:
        raise OSError(
            f"Cannot download {file.address}: {error}. Nothing was kept. Try again, or copy the "
            f"file from another machine to {data_folder() / file.path}."
        ) from error
    if (digest := pooch.file_hash(str(copy), algorithm)) != expected:
        raise OSError(
            f"{file.address} gave a file whose {algorithm} checksum is {digest}, not {expected}. "
            "Nothing was kept. Try again. If this happens again, the file on the server has "
            "changed."
        )


def _keep_part(file: File, copy: Path) -> None:
    """PAN's zip holds a zip for each corpus. One is kept, in a folder named like the file."""
    folder, repacked = PurePosixPath(file.path).stem, copy.with_suffix(".part")
    with ZipFile(copy) as outer:
        parts = [n for n in outer.namelist() if PurePosixPath(n).match(f"pan*-{file.part}*.zip")]
        if len(parts) != 1:
            raise OSError(
                f"{file.address} does not hold one {file.part} corpus. Unpack it yourself, and zip "
                f"that corpus as the folder {folder} of {data_folder() / file.path}."
            )
        unpacked = outer.extract(parts[0], copy.parent)
    with ZipFile(unpacked) as inner, ZipFile(repacked, "w", ZIP_DEFLATED) as kept:
        names = [n for n in inner.namelist() if not n.endswith("/") and "__MACOSX" not in n]
        top = posixpath.commonpath(names)
        for name in names:
            kept.writestr(f"{folder}/{PurePosixPath(name).relative_to(top)}", inner.read(name))
    repacked.replace(copy)
