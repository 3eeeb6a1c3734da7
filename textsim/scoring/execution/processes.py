"""Jobs in a pool of processes, for the measures that hold the GIL."""

import logging
import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from functools import partial
from itertools import chain, islice
from multiprocessing import current_process
from typing import Any

from .bundles import Done, in_bundles, perform
from .payloads import Payload, Unpicklable
from .threads import Job, Returned, Shared, cores, on_threads

_WORTH_STARTING = 0.1  # seconds of work done here, with more to come
_IDLE = 30  # seconds, after which a process leaves, as it must if its parent was killed
# loky would take a model that a measure loads for a leak, and restart its process again and again.
_NO_RESTARTS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e18"}
# Without these, BLAS and torch start a thread for each core in every process, and the threads spin.
_THREAD_LIMITS = "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"

_log = logging.getLogger(__name__)
_payload: Payload  # in a process of the pool


def in_processes(
    work: Callable[[Shared, Job], Returned], shared: Shared, jobs: Iterator[Job], count: int
) -> Iterator[Returned]:
    """This process works alone until the others are ready, so a small call starts none."""
    try:
        if current_process().daemon:
            raise Unpicklable("A daemon process cannot start others.")
        payload = Payload.of((work, shared))  # before the measure has loaded anything
    except Unpicklable as error:
        _log.warning("Using threads, which run Python code one at a time. %s", error)
        yield from on_threads(work, shared, jobs, count)
        return
    due = time.monotonic() + _WORTH_STARTING
    yield from _here(partial(work, shared), jobs, lambda: time.monotonic() > due)
    if not (first := list(islice(jobs, 1))):
        return
    # Unlike a fork, loky is safe beside threads; unlike spawn, it does not run the user's script.
    from loky import ProcessPoolExecutor

    jobs = chain(first, jobs)
    share = str(max(1, cores() // count))
    environment = _NO_RESTARTS | {name: os.environ.get(name, share) for name in _THREAD_LIMITS}
    pool = ProcessPoolExecutor(
        count, timeout=_IDLE, initializer=_start, initargs=(payload,), env=environment
    )
    try:
        yield from _here(partial(work, shared), jobs, pool.submit(int).done)
        yield from in_bundles(partial(pool.submit, _perform), jobs, lambda: count)
    except BrokenExecutor as error:
        raise ChildProcessError(
            "A worker process died, perhaps because it ran out of memory. Try fewer workers."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _here(
    work: Callable[[Any], Any], jobs: Iterator[Any], enough: Callable[[], bool]
) -> Iterator[Any]:
    for job in jobs:
        yield work(job)
        if enough():
            return


def _start(payload: Payload) -> None:
    global _payload
    _payload = payload
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and ends the pool


def _perform(bundle: bytes) -> Done:
    return perform(_payload, bundle)
