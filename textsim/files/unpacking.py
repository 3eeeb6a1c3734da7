"""Compressed files, of which a small one can unpack to more than memory holds."""

import bz2
import gzip
import io
import lzma
import zipfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, BinaryIO

from ..basics.errors import InputError

# In bytes. A compressed file may exceed them only if it shrank less than `_RATIO` times.
LONGEST_LINE, MOST_HELD = 100_000_000, 500_000_000
_RATIO = 100  # text shrinks 3 to 20 times
_BUFFER = 1 << 20  # bytes
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


class TooLarge(InputError):
    """It says all that a user needs, so a reader does not reword it as damage."""


def xml_bytes(stream: BinaryIO) -> int:
    """As the file declares them, which zipfile then holds it to. Pictures are never read."""
    with zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
    return sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """Unpacked, if its name ends in .gz, .bz2 or .xz."""
    with path.open("rb") as file:
        opener = _OPENERS.get(path.suffix.lower())
        yield unpacked(file, opener, str(path)) if opener else file


def unpacked(
    file: IO[bytes], opener: Callable[..., Any], name: str, whole: bool = False
) -> IO[bytes]:
    """With `whole`, the caller is going to keep all of it, and not only a line."""
    packed = _Counted(file)
    blocks = _in_short_lines(opener(packed), packed, name)
    return as_stream(_held_back(blocks, packed, name) if whole else blocks)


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


def _in_short_lines(stream: IO[bytes], packed: _Counted, name: str) -> Iterator[bytes]:
    length = start = 0  # of the unfinished line, and where it starts in the packed file
    while block := stream.read(_BUFFER):
        # Readers hold blank lines until the next one comes.
        if (b"\n" in block or b"\r" in block) and not block.isspace():
            length, start = 0, packed.count
        elif (length := length + len(block)) > max(LONGEST_LINE, _RATIO * (packed.count - start)):
            raise TooLarge(
                f"{name} unpacks to a line of over {LONGEST_LINE / 1e6:g} MB, which is the limit "
                "for so tightly compressed a file. If it is the right file, unpack it first."
            )
        yield block


def _held_back(blocks: Iterator[bytes], packed: _Counted, name: str) -> Iterator[bytes]:
    """What may yet be refused is not passed on, since as rows it would take far more memory."""
    waiting, size = deque[bytes](), 0
    for block in blocks:
        waiting.append(block)
        if (size := size + len(block)) <= _RATIO * packed.count:
            while waiting:
                yield waiting.popleft()
        elif size > MOST_HELD:
            raise TooLarge(
                f"{name} unpacks to over {MOST_HELD / 1e6:g} MB, which is the limit for so "
                "tightly compressed a file. If it is the right file, unpack it first."
            )
    while waiting:
        yield waiting.popleft()
