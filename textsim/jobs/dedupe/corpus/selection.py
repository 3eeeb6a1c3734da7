"""Some rows of one or two corpora, and the passes over them that follow the first."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ....basics.arrays import Array, Indices
from ....scoring.execution.executor import Executor, Placement
from ....scoring.execution.progress import Progress, reporting
from ....scoring.execution.shuffle import Parcel, Parcels, Shuffle
from ....searching.repeats import Repeats
from ....text.sequences import offsets_of
from .corpus import Corpus, executor_of
from .shards import File, Part, Row, Shard

Rows = Mapping[int, Row]  # by place

_JOB = 4 << 20  # characters


@dataclass(frozen=True)
class Selection:
    """A row's place is its position in `rows`. Jobs know rows only by their places."""

    shards: Sequence[Shard]
    starts: Indices
    all_facts: Array
    rows: Indices
    placement: Placement
    progress: Progress

    @classmethod
    def of(cls, corpus: Corpus, rows: Indices) -> Self:
        return cls(
            corpus.shards, corpus.starts, corpus.facts, rows, corpus.placement, corpus.progress
        )

    def followed_by(self, other: Self) -> Self:
        count = self.starts[-1]
        return replace(
            self,
            shards=[*self.shards, *other.shards],
            starts=np.append(self.starts, other.starts[1:] + count),
            all_facts=np.append(self.all_facts, other.all_facts),
            rows=np.append(self.rows, other.rows + count),
        )

    def take(self, places: Indices) -> Self:
        return replace(self, rows=self.rows[places])

    @property
    def lengths(self) -> Indices:
        return self.all_facts["length"][self.rows]

    @property
    def is_held(self) -> bool:
        return not any(isinstance(shard, File) for shard in self.shards)

    def originals(self) -> Indices:
        """For each place, the first that has the very same text."""
        first, second = (half[self.rows] for half in self.all_facts["digest"].T)
        originals = Repeats.of(np.unique(first, return_inverse=True)[1]).originals
        return np.where(second == second[originals], originals, np.arange(len(first)))

    def scan(self, work: Callable[[Any, Part], Any], shared: Any = None) -> Iterator[Any]:
        """What `work` makes of each part of the rows."""
        for results in self._executor.run(_scanned, (work, shared), self._sources()):
            yield from results

    def shuffled(
        self,
        send: Callable[[Any, Shard], Iterable[Parcel]],
        receive: Callable[[Any, Any, Parcels], Any],
        shared: Any,
        jobs: Sequence[Any],
        places: Indices | None = None,
    ) -> Iterator[Any]:
        shuffle = Shuffle(send, receive, shared)
        run = shuffle.in_memory if self.is_held else shuffle.on_disk
        return run(self._executor, self._sources(places), jobs)

    def with_rows(
        self,
        work: Callable[[Any, Any, Rows], Any],
        shared: Any,
        jobs: Sequence[Any],
        wanted: Sequence[Indices],
        words: str = "",
    ) -> Iterator[Any]:
        """What `work` makes of each job, and of the rows at the places that are wanted for it."""
        each, count = list(map(np.unique, wanted)), len(self.rows)
        places = np.concatenate([np.zeros(0, np.int64), *each])
        codes = places + count * np.arange(len(each)).repeat(list(map(len, each)))
        results = self.take(places).shuffled(_sent, _received, (work, shared, count), jobs, codes)
        with reporting(bool(words) and self.progress, len(places), words=words) as advance:
            for result, own in zip(results, each, strict=True):
                advance(len(own))
                yield result

    def fetched(self, wanted: Sequence[Indices]) -> Iterator[Rows]:
        """For each list of places in turn, its rows, in this process."""
        return self.with_rows(_as_they_are, None, [None] * len(wanted), wanted)

    @property
    def _executor(self) -> Executor:
        return executor_of(self.placement, not self.is_held)

    def _sources(self, places: Indices | None = None) -> list[Shard]:
        order = self.rows.argsort(kind="stable")
        rows, places = self.rows[order], order if places is None else places[order]
        bounds = rows.searchsorted(self.starts).tolist()
        return [
            shard.only(rows[run] - start, places[run])
            for shard, start, run in zip(
                self.shards, self.starts, map(slice, bounds, bounds[1:]), strict=False
            )
            if run.start < run.stop
        ]


def in_jobs(lengths: Indices, groups: Indices | None = None) -> list[slice]:
    """Runs of items whose texts a job can hold. A group stays together; the groups never fall."""
    before = offsets_of(lengths + 100)[:-1]  # a row takes memory besides its text
    jobs = (before if groups is None else before[groups.searchsorted(groups)]) // _JOB
    starts = np.flatnonzero(np.diff(jobs, prepend=-1)).tolist()
    return list(map(slice, starts, [*starts[1:], len(lengths)]))


def _scanned(shared: tuple[Any, Any], shard: Shard) -> list[Any]:
    work, given = shared
    return [work(given, part) for part in shard.parts()]


def _sent(shared: tuple[Any, Any, int], shard: Shard) -> Iterator[Parcel]:
    for part in shard.parts():
        jobs, places = np.divmod(part.places, shared[2])
        yield from zip(jobs.tolist(), places.tolist(), part.rows(), strict=True)


def _received(shared: tuple[Any, Any, int], job: Any, rows: Rows) -> Any:
    return shared[0](shared[1], job, rows)


def _as_they_are(_: None, job: None, rows: Rows) -> Rows:
    return dict(rows)
