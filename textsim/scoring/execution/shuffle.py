"""Jobs that each need something from every source, where all of it may be too much for memory.

Sources send parcels to jobs. The parcels wait in memory, in temporary files, or in Dask's shuffle.
"""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np

from ...basics.arrays import Indices
from ...basics.extras import extra
from .executor import Executor

Parcel = tuple[int, int, Any]  # the number of its job, a key that is unique there, and its content
Parcels = Mapping[int, Any]  # a job's, by key


class Shuffle(NamedTuple):
    """Both functions belong to a module, and get `shared` as their first argument."""

    send: Callable[[Any, Any], Iterable[Parcel]]  # of a source
    receive: Callable[[Any, Any, Parcels], Any]  # of a job and its parcels
    shared: Any

    def in_memory(
        self, executor: Executor, sources: Sequence[Any], jobs: Sequence[Any]
    ) -> Iterator[Any]:
        """The jobs' results, in order."""
        waiting = defaultdict[int, dict[int, Any]](dict)
        for parcels in executor.run(_sent, self, sources):
            for job, key, content in parcels:
                waiting[job][key] = content
        return executor.run(
            _received, self, ((job, waiting.pop(n, {})) for n, job in enumerate(jobs))
        )

    def on_disk(
        self, executor: Executor, sources: Sequence[Any], jobs: Sequence[Any]
    ) -> Iterator[Any]:
        """As `in_memory`. A cluster's workers exchange the parcels, and the client sees none."""
        if executor.client and sources and jobs:
            yield from _through_dask(self, executor.client, sources, jobs)
            return
        with TemporaryDirectory(prefix="textsim-") as folder:
            written = executor.run(_spilled, (self, folder), enumerate(sources))
            places = np.concatenate([np.zeros((0, 4), np.int64), *written])
            places = places[np.lexsort((places[:, 1], places[:, 0]))]
            each = np.split(places[:, 1:], places[:, 0].searchsorted(np.arange(1, len(jobs))))
            spilled = map(partial(_Spilled, folder), each)
            yield from executor.run(_received, self, zip(jobs, spilled, strict=False))


def _sent(shuffle: Shuffle, source: Any) -> list[Parcel]:
    return list(shuffle.send(shuffle.shared, source))


def _received(shuffle: Shuffle, given: tuple[Any, Parcels]) -> Any:
    return shuffle.receive(shuffle.shared, *given)


def _spilled(shared: tuple[Shuffle, str], given: tuple[int, Any]) -> Indices:
    """A row for each parcel: its job, its key, its file and where it starts."""
    (shuffle, folder), (number, source), places = shared, given, list[int]()
    with Path(folder, str(number)).open("wb") as file:
        for job, key, content in shuffle.send(shuffle.shared, source):
            places += job, key, number, file.tell()
            pickle.dump(content, file)
    return np.array(places, np.int64).reshape(-1, 4)


class _Spilled(Mapping[int, Any]):
    """A parcel is read only when it is asked for, so a job may have any amount."""

    def __init__(self, folder: str, places: Indices) -> None:
        self._folder, (self._keys, self._files, self._starts) = folder, places.T.copy()

    def __getitem__(self, key: int) -> Any:
        place = self._keys.searchsorted(key)
        if place == len(self) or self._keys[place] != key:
            raise KeyError(key)
        with open(f"{self._folder}/{self._files[place]}", "rb") as file:
            file.seek(self._starts[place])
            return pickle.load(file)

    def __iter__(self) -> Iterator[int]:
        return map(int, self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def _through_dask(
    shuffle: Shuffle, client: Any, sources: Sequence[Any], jobs: Sequence[Any]
) -> Iterator[Any]:
    from .cluster import as_result, explaining_failures  # these import cloudpickle
    from .payloads import Payload

    dask, frames, run = extra("dask", "dask"), extra("dask.dataframe", "dask"), uuid4().hex

    def task(function: Callable[..., Any], number: int, *arguments: Any) -> Any:
        name = f"textsim{function.__name__}-{run}", number
        return dask.delayed(function)(*arguments, dask_key_name=name)

    # Job n falls to partition n % count. Dask's shuffle slows with the number of partitions.
    count = min(len(jobs), 2 * max(len(sources), len(client.nthreads())))
    shared = task(as_result, 0, Payload.of((shuffle, count)))
    # With a frame among its arguments, a task finds pandas imported. On a new worker, two threads
    # would otherwise import it at once, which can fail.
    empty = _frame([], count)
    sent = [task(_frame_sent, n, shared, pickle.dumps(own), empty) for n, own in enumerate(sources)]
    frame = frames.from_delayed(sent, meta=empty, verify_meta=False)
    frame = frame.set_index("partition", divisions=[*range(count + 1)], shuffle_method="p2p")
    numbered = [*enumerate(jobs)]
    received = [
        task(_frame_received, n, shared, pickle.dumps(numbered[n::count]), partition)
        for n, partition in enumerate(frame.to_delayed())
    ]
    with explaining_failures():
        results = client.gather(client.compute(received, retries=1))
    return (results[n % count][n // count] for n in range(len(jobs)))


def _frame(parcels: Iterable[Parcel], count: int) -> Any:
    pandas, arrow = extra("pandas", "dask"), extra("pyarrow", "dask")
    rows = [(job % count, job, key, pickle.dumps(content)) for job, key, content in parcels]
    types = dict.fromkeys(("partition", "job", "key"), "int64")
    types["content"] = pandas.ArrowDtype(arrow.large_binary())
    return pandas.DataFrame(rows, columns=list(types)).astype(types)


def _frame_sent(shared: Any, source: bytes, empty: Any) -> Any:
    shuffle, count = shared.open()
    return _frame(shuffle.send(shuffle.shared, pickle.loads(source)), count)


def _frame_received(shared: Any, jobs: bytes, frame: Any) -> list[Any]:
    results, (shuffle, _) = [], shared.open()
    for number, job in pickle.loads(jobs):
        own = frame[frame["job"] == number].sort_values("key")
        parcels = dict(zip(own["key"].tolist(), map(pickle.loads, own["content"]), strict=True))
        results.append(shuffle.receive(shuffle.shared, job, parcels))
    return results
