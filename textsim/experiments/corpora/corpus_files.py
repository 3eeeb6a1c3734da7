"""A corpus's files, wherever they lie in folders and archives. Nothing is unpacked to disk."""

import codecs
import glob
import gzip
import json
import tarfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile, is_zipfile

import numpy as np

from ...basics.arrays import Floats
from ...basics.errors import InputError, MissingResource
from ...files.tables import cells

ARCHIVE_SUFFIXES = (".zip", ".tar.gz", ".tgz", ".tar")
# RuntimeError is how zipfile reports a password, or a compression that it lacks.
_DAMAGE = (BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError)


class Member(NamedTuple):
    name: str  # for messages
    read: Callable[[], bytes]

    def text(self) -> str:
        """Every corpus is in UTF-8, cp1252 or both, so nothing is guessed. That is far faster."""
        data = self.read().removeprefix(codecs.BOM_UTF8)
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        for encoding in ["utf-16"] if wide else ["utf-8", "cp1252"]:
            try:
                return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
            except UnicodeDecodeError:
                continue
        raise self.malformed("it is not text in UTF-8 or cp1252")

    def lines(self) -> dict[int, str]:
        """Those that are not blank, by number. `splitlines` would also break at U+0085."""
        lines = {n: line for n, line in enumerate(self.text().split("\n"), 1) if line.strip()}
        if not lines:
            raise self.malformed("it is empty")
        return lines

    def rows(self, width: int) -> dict[int, list[str]]:
        """The first fields of each line. They are split at tabs; quotes are part of the text."""
        rows = {n: line.split("\t") for n, line in self.lines().items()}
        for n, row in rows.items():
            if len(row) < width:
                raise self.malformed(f"line {n:,} has {len(row)} of {width} tab-separated fields")
        return {n: [cell.strip() for cell in row[:width]] for n, row in rows.items()}

    @contextmanager
    def json_lines(self, expected: str) -> Iterator[Iterator[Any]]:
        """Around the reading of its records, so that a missing key is the file's fault too."""
        try:
            data = gzip.decompress(self.read()) if self.name.endswith(".gz") else self.read()
            yield map(json.loads, data.splitlines())
        except (EOFError, KeyError, OSError, TypeError, ValueError, zlib.error) as error:
            raise self.malformed(f"it is not {expected}") from error

    def rating(self, cell: str, line: int) -> float:
        if (value := cells.number(cell)) is None:
            raise self.malformed(f"line {line:,} has {cell[:40]!r} where a rating should be")
        return value

    def ratings(self, count: int, texts: "Member") -> Floats:
        """One a line, for the pairs in another file."""
        ratings = [self.rating(row[0], n) for n, row in self.rows(1).items()]
        if len(ratings) != count:
            raise self.malformed(
                f"it has {len(ratings):,} ratings for the {count:,} pairs of {texts.name}"
            )
        return np.array(ratings)

    def label(self, cell: str, classes: Mapping[str, str], place: str) -> str:
        if (label := classes.get(cell.strip().lower())) is None:
            raise self.malformed(f"{place} is {cell[:40]!r}, not one of {', '.join(classes)}")
        return label

    def malformed(self, cause: str) -> InputError:
        return InputError(f"Cannot read {self.name}: {cause}. Replace it with the official file.")


class _Entry(NamedTuple):
    path: PurePosixPath  # starts with the name of its folder or archive
    member: Member


class CorpusFiles(ExitStack):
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
