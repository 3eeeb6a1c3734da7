"""A user's file in mapped memory, which another program may write over at any time.

The memory then shows the new bytes, and reading beyond the new end kills the process. A file that
is renamed over the old one, as textsim's own are, leaves the mapping as it was.
"""

import mmap
import os
import signal
import sys
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import IO, Any

from ..basics.errors import InputError

if sys.platform == "linux":
    import fcntl

_TAIL = 4096  # bytes. A zip file ends in its checksums, which differ even where a date was kept.


class Overwritten(InputError):
    pass


class MappedFile:
    def __init__(self, file: IO[bytes]) -> None:
        self._name, self._descriptor = file.name, os.dup(file.fileno())
        weakref.finalize(self, os.close, self._descriptor)
        self._stamp, self._has_leases = self._stamp_now(), False
        with suppress(OSError):
            self._has_leases = _released(_lease(self._descriptor))
        # A private mapping counts as writable, so that the kernels need no second compilation.
        self.memory = mmap.mmap(self._descriptor, 0, access=mmap.ACCESS_COPY)
        file.seek(max(0, len(self.memory) - _TAIL))
        self._tail = file.read()

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """Around each use of the memory."""
        lease = None
        try:
            lease = _lease(self._descriptor) if self._has_leases else None
        except BlockingIOError:  # a program has opened the file to write it
            raise self._overwritten() from None
        except OSError:  # as after a change of its owner
            pass
        try:
            self._check()
            yield
        finally:
            if lease is None or not _released(lease):
                self._check()

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle has arrays of its own, and so needs no file."""
        return type(None), ()

    def _check(self) -> None:
        if self._stamp_now() != self._stamp or self.memory[-_TAIL:] != self._tail:
            raise self._overwritten()

    def _stamp_now(self) -> tuple[int, int]:
        status = os.fstat(self._descriptor)
        return status.st_size, status.st_mtime_ns

    def _overwritten(self) -> Overwritten:
        return Overwritten(
            f"{self._name} was overwritten while it was open. Load it again. To replace a file "
            "that is in use, copy the new one beside it, and then rename it."
        )


def _lease(descriptor: int) -> int:
    """A program that opens the file to write it now waits. See "Leases" in fcntl(2)."""
    if sys.platform != "linux":
        raise OSError("Only Linux has leases.")
    # Opened again, since threads and forks would share one lease, and end it for each other.
    own = os.open(f"/proc/self/fd/{descriptor}", os.O_RDONLY)
    try:
        fcntl.fcntl(own, fcntl.F_SETSIG, signal.SIGURG)  # the usual SIGIO would end the process
        fcntl.fcntl(own, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError:
        os.close(own)
        raise
    return own


def _released(lease: int) -> bool:
    """False if it had run out, so that a writer may have gone ahead."""
    try:
        return fcntl.fcntl(lease, fcntl.F_SETLEASE, fcntl.F_UNLCK) == 0
    except OSError:
        return False
    finally:
        os.close(lease)


def unchanged(file: MappedFile | None) -> AbstractContextManager[None]:
    return file.unchanged() if file else nullcontext()
