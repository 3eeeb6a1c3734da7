"""The kept and the removed rows, as two tables or as two folders of shards."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, compress, repeat
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from ...basics.arrays import Array, Indices
from ...files.decoding import suffix_of
from ...files.named_texts import NamedTexts
from ...files.output.shards import Draft, ShardFolder
from ...files.output.target import Output
from ...files.tables import parquet
from ...files.tables.reading import is_compressed
from ...files.tables.table import distinct_names
from ...files.tables.writing import write_table
from .copies.overlap import Inclusions
from .corpus.corpus import Corpus, executor_of
from .corpus.selection import Rows, Selection, in_jobs
from .corpus.shards import File
from .duplicates import Duplicates

Target = Output | ShardFolder
Typed = tuple[
    list[str], Iterable[Sequence[Any]], dict[int, Any]
]  # a header, rows, and Arrow's types

_ADDED = ["row", "representative", "score", "representative_text"]


class Removals(NamedTuple):
    """Some removed rows, in order, with what their table says of them."""

    rows: Indices
    partners: Indices
    scores: Array
    excerpts: Indices  # the start and stop of the matching part of the partner's text
    further: dict[str, Array]  # the columns that follow the usual ones

    @classmethod
    def of(
        cls, found: Duplicates, inclusions: Inclusions | None, own: Corpus, others: Corpus
    ) -> "Removals":
        [rows] = (found.partners >= 0).nonzero()
        partners, further = found.partners[rows], {}
        excerpts = np.column_stack([np.zeros_like(rows), others.facts["length"][partners]])
        if inclusions is not None:
            spans = excerpts.clip(min=own.facts["length"][rows, None] * [0, 1])  # a copy's is all
            for row, (contains, _, start, stop, _) in inclusions.items():
                spans[place := rows.searchsorted(row)] = start, stop
                if contains < 0:
                    excerpts[place] = start, stop
            further = {"start": spans[:, 0], "stop": spans[:, 1]}
        for name, corpus, numbers in ("file", own, rows), ("representative_file", others, partners):
            if corpus.file_names:
                files = np.array(corpus.file_names, object)
                further[name] = files[corpus.starts.searchsorted(numbers, "right") - 1]
        return cls(rows, partners, found.scores[rows], excerpts, further)

    def take(self, run: slice, first: int = 0) -> "Removals":
        """With the rows numbered from `first` on."""
        further = {name: column[run] for name, column in self.further.items()}
        return Removals(
            self.rows[run] - first,
            self.partners[run],
            self.scores[run],
            self.excerpts[run],
            further,
        )

    def cited(self, rows: Rows, known: Sequence[Any] = ()) -> Iterator[tuple[Any, str]]:
        """For each, the name of its partner and the matching text."""
        each = zip(
            self.partners.tolist(), self.excerpts.tolist(), chain(known, repeat(None)), strict=False
        )
        for partner, (start, stop), cited in each:
            yield cited or ((row := rows[partner]).name, row.text[start:stop])

    def table(self, parts: Iterator[NamedTexts], cited: Iterator[tuple[Any, str]]) -> Typed:
        first = next(parts)
        header = first.header + distinct_names([*_ADDED, *self.further], first.header)
        kinds = ["int64" if own.dtype != object else "string" for own in self.further.values()]
        types = dict(enumerate(["double", "string", *kinds], len(first.header) + 2))

        def rows() -> Iterator[list[Any]]:
            added, start = (
                zip(
                    self.scores.tolist(),
                    cited,
                    *map(np.ndarray.tolist, self.further.values()),
                    strict=True,
                ),
                0,
            )
            for part in chain([first], parts) if len(self.rows) else ():
                stop = start + len(part.texts)
                for row in (
                    self.rows[slice(*self.rows.searchsorted([start, stop]))] - start
                ).tolist():
                    score, (name, text), *further = next(added)
                    # With `+`, a JSON row keeps the order of its keys.
                    yield cast(list[Any], part.cells(row)) + [
                        part.names[row],
                        name,
                        score,
                        text,
                        *further,
                    ]  # noqa: RUF005
                start = stop

        return header, rows(), _types(first) | types


class Writer:
    def __init__(
        self, found: Duplicates, inclusions: Inclusions | None, own: Corpus, others: Corpus
    ) -> None:
        self._is_kept, self._own, self._others = found.partners < 0, own, others
        self._removals, self._inclusions = (
            Removals.of(found, inclusions, own, others),
            inclusions or {},
        )
        self._partners = Selection.of(others, np.arange(len(others.facts)))

    def write(self, kept: Target, removed: Target | None) -> None:
        """Nothing is replaced unless all of it can be written."""
        with ExitStack() as stack:
            if isinstance(kept, Output):
                _write_kept(kept.held(stack), self._own.named(), self._is_kept)
            else:
                self._write_kept_shards(stack.enter_context(kept.staged(self._own.file_names)))
            if isinstance(removed, Output):
                write_table(removed.held(stack), *self.removed())
            elif removed:
                self._write_removed_shards(
                    stack.enter_context(removed.staged(self._own.file_names))
                )

    def removed(self) -> Typed:
        """The partners' texts come to this process, a few at a time."""
        removals = self._removals
        known = [own and own.cited for own in map(self._inclusions.get, removals.rows.tolist())]
        is_wanted = np.array([own is None for own in known], bool)
        runs = in_jobs(self._partners.lengths[removals.partners] * is_wanted)
        fetched = self._partners.fetched([removals.partners[run][is_wanted[run]] for run in runs])
        cited = (
            removals.take(run).cited(rows, known[run])
            for run, rows in zip(runs, fetched, strict=True)
        )
        return removals.table(self._own.named(), chain.from_iterable(cited))

    def _write_kept_shards(self, drafts: list[Draft]) -> None:
        own = self._own
        jobs = zip(own.shards, drafts, np.split(self._is_kept, own.starts[1:-1]), strict=True)
        checksums = executor_of(own.placement, True).run(_kept_shard, None, jobs)  # type: ignore[arg-type]
        for draft, checksum in zip(drafts, checksums, strict=True):
            draft.checksum = checksum

    def _write_removed_shards(self, drafts: list[Draft]) -> None:
        own, bounds = self._own, self._removals.rows.searchsorted(self._own.starts).tolist()
        each = list(map(self._removals.take, map(slice, bounds, bounds[1:]), own.starts.tolist()))
        jobs, types = (
            list(zip(own.shards, drafts, each, strict=True)),
            (own.name_type, self._others.name_type),
        )
        # With the rows that are on disk, the jobs go to processes or to the cluster.
        both = self._partners.followed_by(Selection.of(own, np.zeros(0, np.int64)))
        checksums = both.with_rows(_removed_shard, types, jobs, [own.partners for own in each])
        for draft, checksum in zip(drafts, checksums, strict=True):
            draft.checksum = checksum


def _types(named: NamedTexts) -> dict[int, Any]:
    return named.table.types if named.table else {}


def _write_kept(output: Output, parts: Iterator[NamedTexts], is_kept: Array) -> None:
    if (first := next(parts, None)) is None:
        return output.write_text("")
    every = (
        cells for own in chain([first], parts) for cells in map(own.cells, range(len(own.texts)))
    )
    rows = compress(every, chain(is_kept, [False]))
    if first.table is None and first.are_numbered and suffix_of(output.path) in ("", ".txt"):
        with output.text_stream() as stream:  # lines stay lines
            stream.writelines(f"{line}\n" for [line] in rows)
    else:
        write_table(
            output, first.header, rows, _types(first), not first.table or first.table.has_header
        )


def _kept_shard(_: None, job: tuple[File, Draft, Array]) -> str:
    def write(path: Path) -> None:
        if suffix_of(path) == ".parquet" and len(is_kept) and not is_compressed(shard.path):
            with shard.path.open("rb") as source, path.open("wb") as target:
                parquet.copy(source, target, is_kept)
            shard.check()
        else:
            _write_kept(Output(path), shard.named(), is_kept)

    shard, draft, is_kept = job
    return draft.fill(write)


def _removed_shard(
    types: tuple[Any, Any], job: tuple[File, Draft, Removals], partners: Rows
) -> str:
    def write(path: Path) -> None:
        if (first := next(parts := shard.named(), None)) is None:
            return Output(path).write_text("")
        header, rows, known = removals.table(chain([first], parts), removals.cited(partners))
        write_table(Output(path), header, rows, known | dict(enumerate(types, len(first.header))))

    shard, draft, removals = job
    return draft.fill(write)
