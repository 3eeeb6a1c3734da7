"""A corpus's files, wherever they lie in folders and archives. Nothing is unpacked to disk."""

import glob
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, is_zipfile

from ...basics.errors import InputError, MissingResource
from .members import Member

ARCHIVE_SUFFIXES = (".zip", ".tar.gz", ".tgz", ".tar")
# RuntimeError is how zipfile reports a password, or a compression that it lacks.
_DAMAGE = (BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError)


class _Entry(NamedTuple):
    path: PurePosixPath  # starts with the name of its folder or archive
    member: Member


class Storage(ExitStack):
    """Loose files come before those in archives, which are opened only when those do not serve."""

    def __init__(self, *roots: Path) -> None:
        super().__init__()
        self.root = roots[0]
        self._places: list[Path] = []
        self._entries: dict[Path, list[_Entry]] = {}
        for root in filter(Path.exists, roots):
            self._places.append(root)
            if root.is_dir():
                self._entries[root] = loose = list(_in_folder(root))
                names = [entry.member.name for entry in loose]
                self._places += [Path(n) for n in names if n.lower().endswith(ARCHIVE_SUFFIXES)]

    def find(self, pattern: str) -> dict[str, Member]:
        """The files whose paths end as the glob does, by that ending."""
        depth = pattern.count("/") + 1
        members: dict[str, Member] = {}
        for place in self._places:
            if place not in self._entries:
                self._entries[place] = self._in_archive(place)
            for path, member in self._entries[place]:
                if path.match(pattern):
                    first = members.setdefault("/".join(path.parts[-depth:]), member)
                    if first is not member:
                        raise InputError(
                            f"{first.name} and {member.name} seem to be from two copies of the "
                            "corpus. Give the path of one copy, or remove the other."
                        )
            if members:
                break
        return dict(sorted(members.items()))

    def every(self, pattern: str) -> dict[str, Member]:
        """As `find`, but there must be some."""
        if members := self.find(pattern):
            return members
        raise MissingResource(f"There is no {pattern} in {self.root}.")

    def one(self, pattern: str) -> Member:
        return next(iter(self.every(pattern).values()))

    def _in_archive(self, path: Path) -> list[_Entry]:
        with _readable(path):
            readers = self._in_zip(path) if is_zipfile(path) else _in_tar(path)
        inside = {PurePosixPath(name.replace("\\", "/")): read for name, read in readers.items()}
        top = path.name.partition(".")[0]  # train.zip may be the folder train, or hold it
        return [
            _Entry(top / name, Member(f"{path}/{name}", read))
            for name, read in inside.items()
            if not any(part.startswith((".", "__MACOSX")) for part in name.parts)
        ]

    def _in_zip(self, path: Path) -> dict[str, Callable[[], bytes]]:
        archive = self.enter_context(ZipFile(path))

        def read(name: str) -> bytes:
            with _readable(path):
                return archive.read(name)

        return {name: partial(read, name) for name in archive.namelist() if name[-1:] != "/"}


def _in_folder(root: Path) -> Iterator[_Entry]:
    top = root.resolve().name
    for name in sorted(glob.glob("**", root_dir=root, recursive=True)):  # skips hidden ones
        path = root / name
        if "__MACOSX" not in name and path.is_file():
            yield _Entry(PurePosixPath(top, *Path(name).parts), Member(str(path), path.read_bytes))


def _in_tar(path: Path) -> dict[str, Callable[[], bytes]]:
    """Read at once, since going back in a compressed stream means starting it again."""
    with tarfile.open(path) as archive:
        streams = ((entry.name, archive.extractfile(entry)) for entry in archive if entry.isfile())
        return {name: partial(bytes, stream.read()) for name, stream in streams if stream}


@contextmanager
def _readable(archive: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(
            f"{archive} is damaged, locked, or not a zip or tar file. Replace it with a good copy, "
            "or unpack it and give the folder."
        ) from error
