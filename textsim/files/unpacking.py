"""Compressed files, of which a small one can unpack to more than memory holds."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, BinaryIO
from zipfile import ZipFile

from ..basics.errors import InputError
from .compression import CODECS

# In bytes. A compressed file may exceed them only if it shrank less than `_RATIO` times.
LONGEST_LINE, MOST_HELD = 100_000_000, 500_000_000
_RATIO = 100  # text shrinks 3 to 20 times
_BUFFER = 1 << 20  # bytes
_LIMIT = (
    "{} unpacks to {} {:g} MB, which is the limit for so tightly compressed a file. If it is the "
    "right file, unpack it first."
)


class TooLarge(InputError):
    """It says all that a user needs, so a reader does not reword it as damage."""


def xml_parts(archive: ZipFile) -> dict[str, int]:
    """With their declared sizes, which zipfile holds them to. Pictures are never read."""
    parts = (own for own in archive.infolist() if own.filename.endswith((".xml", ".rels")))
    return {own.filename: own.file_size for own in parts}


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """Unpacked, if its name ends as that of a compressed file does."""
    with path.open("rb") as file:
        codec = CODECS.get(path.suffix.lower())
        yield unpacked(file, codec.reader, str(path)) if codec else file


def unpacked(
    file: IO[bytes], opener: Callable[..., Any], name: str, whole: bool = False
) -> IO[bytes]:
    """With `whole`, the caller is going to keep all of it, and not only a line."""
    return as_stream(_within_limits(_Counted(file), opener, name, whole))


def as_stream(blocks: Iterator[bytes]) -> BinaryIO:
    return io.BufferedReader(_Joined(blocks), _BUFFER)


class _Counted:
    """A pipe cannot tell how much of it has been read."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.count = file, 0

    def read(self, size: int) -> bytes:
        data = self._file.read(size)
        self.count += len(data)
        return data


class _Joined(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._unread = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._unread.readinto(buffer):
            return count
        self._unread = io.BytesIO(next(self._blocks, b""))
        return self._unread.readinto(buffer)


def _within_limits(
    packed: _Counted, opener: Callable[..., Any], name: str, whole: bool
) -> Iterator[bytes]:
    stream, size = opener(packed), 0
    length = start = 0  # of the unfinished line, and where it starts in the packed file
    while block := stream.read(_BUFFER):
        # Readers hold blank lines until the next one comes.
        if (b"\n" in block or b"\r" in block) and not block.isspace():
            length, start = 0, packed.count
        elif (length := length + len(block)) > max(LONGEST_LINE, _RATIO * (packed.count - start)):
            raise TooLarge(_LIMIT.format(name, "a line of over", LONGEST_LINE / 1e6))
        if whole and (size := size + len(block)) > max(MOST_HELD, _RATIO * packed.count):
            raise TooLarge(_LIMIT.format(name, "over", MOST_HELD / 1e6))
        yield block
