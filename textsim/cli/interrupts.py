"""Ctrl-C ends a command promptly, even inside a compiled loop or while a thread is busy."""

import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_GRACE = 1.5  # seconds for the command to end by itself, and tidy up
_INTERRUPTED = 130


@contextmanager
def hearing_interrupts() -> Iterator[None]:
    """Python runs a signal's handler only between its own steps, but writes to a socket at once.

    Ending abruptly is safe: an output takes its name only once it is whole.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    heard, told = socket.socketpair()
    ended = threading.Event()

    def watch() -> None:
        with heard:
            while numbers := heard.recv(64):
                if signal.SIGINT in numbers and not ended.wait(_GRACE):
                    os._exit(_INTERRUPTED)

    told.setblocking(False)
    earlier = signal.set_wakeup_fd(told.fileno())
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
        signal.set_wakeup_fd(earlier)
        told.close()
