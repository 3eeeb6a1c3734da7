"""Who does the jobs: this thread, a pool of threads or of processes, or a Dask cluster."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypedDict

from ...basics.arrays import Indices
from ...basics.errors import InputError
from ...basics.validation import whole_number
from ...measures.base import Measure, traits_of
from ...measures.traits import Parallel
from ...resources.native_threads import Bound, current, within
from ...text.inputs import Column
from . import chunks
from .threads import Job, Returned, Shared, cores, on_threads

_log = logging.getLogger(__name__)


class Placement(TypedDict, total=False):
    """The arguments of `score` that say where it runs, for the functions that pass them on."""

    workers: int | None
    client: Any


class Executor:
    def __init__(
        self,
        measures: Sequence[Measure],
        workers: int | None = None,
        client: Any = None,
        texts: Iterable[Column | None] = (),
    ) -> None:
        """With no measure, the jobs are textsim's own Python code, and get a process a core."""
        parallel = max((traits_of(own).parallel for own in measures), default=Parallel.PROCESSES)
        compiled = parallel is Parallel.THREADS
        self.client, self._bound = client, bound_of(workers)
        if client is None:
            every = self._bound.threads if self._bound else -1
            self._size = worker_count(
                every if workers is None and (compiled or not measures) else workers
            )
        elif workers is None:
            from .cluster import thread_count

            self._size = thread_count(client)
            if not self._size:
                _log.warning("The Dask cluster has no workers yet. Waiting for one.")
        else:
            raise InputError(
                "workers cannot be used with client, because a Dask cluster has its own workers. "
                "Leave workers out."
            )
        in_python = self._size > 1 and parallel is Parallel.PROCESSES
        # A spaCy Span does not pickle, and a Doc would lose its extensions.
        self._in_processes = in_python and not any(side and side.has_docs for side in texts)
        # Nothing tells how slow a user's measure or a model is, and no worker should stand idle.
        self.fewest_jobs = 1
        if in_python or (client and not compiled):
            self.fewest_jobs = 16 * max(1, self._size)

    def cuts(
        self, measures: Sequence[Measure], lengths_a: Indices, lengths_b: Indices | int
    ) -> list[slice]:
        """Runs of pairs, a job each."""
        costs = chunks.costs(measures, lengths_a, lengths_b)
        return chunks.runs(costs, max(self.fewest_jobs, chunks.count_for(costs.sum())))

    def run(
        self, work: Callable[[Shared, Job], Returned], shared: Shared, jobs: Iterable[Job]
    ) -> Iterator[Returned]:
        """The results in order, with few jobs under way at a time.

        `work` is a function of a module. Another process gets `shared` once, however many jobs.
        """
        if self.client:
            from .cluster import on_cluster  # these import cloudpickle

            return on_cluster(work, shared, iter(jobs), self.client)
        if self._in_processes:
            from .processes import in_processes

            return in_processes(work, shared, iter(jobs), self._size)
        work = partial(_within, self._bound, work) if self._bound else work
        return on_threads(work, shared, iter(jobs), self._size)


def _within(
    bound: Bound, work: Callable[[Shared, Job], Returned], shared: Shared, job: Job
) -> Returned:
    with within(bound):
        return work(shared, job)


def bound_of(workers: int | None) -> Bound | None:
    """A call that names no number keeps to that of the call which it is a part of."""
    if workers is None:
        return current()
    return Bound(count) if (count := worker_count(workers)) < cores() else None


def worker_count(workers: int | None) -> int:
    """-1 is every core. None is one, since the measure may not expect company."""
    if workers != -1:
        return whole_number("workers", 1 if workers is None else workers, 1, 4096)
    return cores()
