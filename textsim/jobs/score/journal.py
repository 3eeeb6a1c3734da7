"""The scores of an unfinished run, kept beside its output so that the run can be resumed.

After a line with the run's signature, each pair has a record: its scores, and then a checksum of
each of its texts. A record that is cut short, or is for other texts, ends what can be used.
"""

import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ...basics.arrays import Array, Floats
from ...basics.errors import InputError
from ...basics.validation import argument
from ...files.output.atomic import hidden_beside
from ...files.output.target import Output

_log = logging.getLogger(__name__)


class Journal:
    def __init__(self, path: Path, signature: str, width: int) -> None:
        self._path, self._heading = path, f"textsim {signature}\n".encode()
        self._record = np.dtype([("scores", "<f8", (width,)), ("texts", "<u4", (2,))])
        self._stream: BinaryIO | None = None
        self._recalling = False
        self.count = 0

    def reopen(self) -> None:
        stream = self._stream = self._path.open("r+b")
        heading = stream.read(len(self._heading))
        if not self._heading.startswith(heading):
            raise InputError(
                "The unfinished run had other measures, another corpus or model, or another "
                "version of textsim. Use the same ones again, or leave out "
                f"{argument('resume', True)} to start again."
            )
        stream.write(self._heading[len(heading) :])
        self._recalling = True

    def recall(self, a: list[str], b: list[str]) -> Floats:
        """The scores of as many of the next pairs as it has."""
        records = np.zeros(0, self._record)
        if self._stream and self._recalling:
            start, size = self._stream.tell(), self._record.itemsize
            data = self._stream.read(len(a) * size)
            records = np.frombuffer(data, self._record, len(data) // size)
            same = (records["texts"] == _checksums(a, b)[: len(records)]).all(axis=1)
            records = records[: np.append(same, False).argmin()]
            self.count += len(records)
            if len(records) < len(a):
                self._recalling = False
                self._stream.truncate(self._stream.seek(start + records.nbytes))
                _log.info("Continuing after %s pairs.", f"{self.count:,}")
        return np.array(records["scores"])

    def add(self, a: list[str], b: list[str], scores: Floats) -> None:
        if not self._stream:
            self._stream = self._path.open("wb")
            self._stream.write(self._heading)
        records = np.empty(len(a), self._record)
        records["scores"], records["texts"] = scores, _checksums(a, b)
        self._stream.write(records.tobytes())
        self._stream.flush()
        self.count += len(a)

    def close(self) -> None:
        if self._stream:
            with suppress(OSError):  # a full disk, which has been reported
                self._stream.close()


def _checksums(a: list[str], b: list[str]) -> Array:
    # Seeded, so that empty texts do not match the zeros that a power cut can leave.
    sums = [zlib.crc32(text.encode("utf-8", "surrogatepass"), 1) for text in a + b]
    return np.array(sums, np.uint32).reshape(2, -1).T


@contextmanager
def journal_of(
    output: Output, signature: str, width: int, resume: bool
) -> Iterator[Journal | None]:
    """It is removed if the block ends well. A pipe has none."""
    if not output.is_file:
        yield None
        return
    path = hidden_beside(output.path, "resume")
    journal, flag = Journal(path, signature, width), argument("resume", True)
    try:
        if resume and path.exists():
            journal.reopen()
        elif resume:
            _log.info(
                "There is no unfinished run for %s, so this run starts at the first row.",
                output.path,
            )
        elif path.exists():
            _log.warning(
                "Starting again. An unfinished run was found, which %s would have continued.", flag
            )
        yield journal
    except BaseException:
        if journal.count:
            _log.warning(
                "The scores of %s pairs are saved. To continue, run again with %s.",
                f"{journal.count:,}",
                flag,
            )
        raise
    finally:
        journal.close()
    path.unlink(missing_ok=True)
