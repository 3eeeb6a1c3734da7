"""Jobs on a Dask cluster. Dask schedules them, and runs again those of a worker that dies."""

import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from typing import Any
from uuid import uuid4

from ...basics.extras import extra
from .bundles import in_bundles, perform
from .payloads import Payload
from .threads import Job, Returned, Shared

_SECONDS_TO_CONNECT, _SECONDS_BETWEEN_COUNTS = 10, 5


def connect(address: str) -> Any:
    """A client, to be closed by the caller."""
    distributed = extra("distributed", "dask")
    try:
        return distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(
            f"Cannot reach a Dask scheduler at {address}. Give the address that `dask scheduler` "
            "prints, such as tcp://127.0.0.1:8786."
        ) from error


def thread_count(client: Any) -> int:
    if not isinstance(client, extra("distributed", "dask").Client):
        raise TypeError(
            f"client must be a dask.distributed.Client, not {client!r:.60}. For an address, pass "
            "Client(address)."
        )
    return sum(client.nthreads().values())


def on_cluster(
    work: Callable[[Shared, Job], Returned], shared: Shared, jobs: Iterator[Job], client: Any
) -> Iterator[Returned]:
    def submit(key: object, function: Any, *arguments: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return client.submit(function, *arguments, key=key)

    @lru_cache(maxsize=1)
    def size_in(period: float) -> int:
        return max(1, thread_count(client))

    def size() -> int:  # workers may come and go
        return size_in(time.monotonic() // _SECONDS_BETWEEN_COUNTS)

    run = uuid4().hex
    # A task's result, unlike scattered data, can be made again when its workers are gone.
    payload = submit(f"textsim-parcel-{run}", as_result, Payload.of((work, shared)))
    # Dask spreads a group of like tasks over all workers. Others it keeps near what they need.
    keys = ((f"textsim-{run}", number) for number in count())
    try:
        with explaining_failures():
            yield from in_bundles(
                lambda bundle: submit(next(keys), perform, payload, bundle), jobs, size
            )
    finally:
        payload.release()


@contextmanager
def explaining_failures() -> Iterator[None]:
    distributed = extra("distributed", "dask")
    try:
        yield
    except distributed.KilledWorker as error:
        raise ChildProcessError(
            "One task killed several Dask workers, perhaps because they ran out of memory. Give "
            "them more memory, and check their logs."
        ) from error
    except (CancelledError, distributed.client.ClosedClientError) as error:
        raise ConnectionError(
            "The Dask scheduler is gone, or it cancelled the work. Check its log."
        ) from error


def as_result(payload: Payload) -> Payload:
    return payload
