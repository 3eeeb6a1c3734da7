"""Jobs on a pool of threads, with their results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from typing import TypeVar

import numpy as np

Shared = TypeVar("Shared")
Job = TypeVar("Job")
Returned = TypeVar("Returned")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_threads(
    work: Callable[[Shared, Job], Returned], shared: Shared, jobs: Iterator[Job], threads: int
) -> Iterator[Returned]:
    first = list(islice(jobs, 2))
    if len(first) > 1:
        keep_freed_memory()
    if threads == 1 or len(first) < 2:
        yield from map(partial(work, shared), chain(first, jobs))
        return
    # A pool of its own for each call: one that outlived the call would be dead after a fork.
    pool = ThreadPoolExecutor(threads, "textsim")
    try:
        futures = (pool.submit(work, shared, job) for job in chain(first, jobs))
        yield from in_order(futures, lambda: threads)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(futures: Iterator[Future[Returned]], workers: Callable[[], int]) -> Iterator[Returned]:
    """Takes the next future, and so starts its job, only while few are waiting."""
    waiting: deque[Future[Returned]] = deque()
    try:
        for future in futures:
            waiting.append(future)
            while len(waiting) > 4 * workers():
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        waiting.clear()  # Dask drops the tasks of futures that nothing holds, not even a traceback


def keep_freed_memory() -> None:
    """Spares each chunk from faulting in the pages that the one before it has just freed.

    glibc hands freed memory back once there is twice as much as the largest block freed so far (see
    M_MMAP_THRESHOLD in mallopt(3)). This block is never touched, so it costs nothing.
    """
    np.empty(16 << 20, np.uint8)
