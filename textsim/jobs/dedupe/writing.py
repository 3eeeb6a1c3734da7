"""The kept and the removed rows, as two tables or as two folders of shards."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, compress
from typing import Any

import numpy as np

from ...basics.arrays import Array
from ...files.decoding import decoded, read_blocks, suffix_of
from ...files.named_texts import NamedTexts
from ...files.notices import quietly
from ...files.output.target import Output
from ...files.tables import parquet
from ...files.tables.json_records import JSON_SUFFIXES, with_only
from ...files.tables.reading import is_compressed
from ...files.tables.shards.writing import Draft, ShardFolder
from ...files.tables.writing import write_table
from .copies.overlap import Inclusions
from .corpus.corpus import Corpus, executor_of
from .corpus.selection import Rows, Selection, in_jobs
from .corpus.shards import File
from .duplicates import Duplicates
from .removals import Removals, Typed

Target = Output | ShardFolder


class Writer:
    def __init__(
        self, found: Duplicates, inclusions: Inclusions | None, own: Corpus, others: Corpus
    ) -> None:
        self._is_kept, self._own, self._others = found.partners < 0, own, others
        self._removals = Removals.of(found, inclusions, own, others)
        self._inclusions = inclusions or {}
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
        jobs = list(zip(own.shards, drafts, each, strict=True))
        types = own.name_type, self._others.name_type
        # With the rows that are on disk, the jobs go to processes or to the cluster.
        both = self._partners.followed_by(Selection.of(own, np.zeros(0, np.int64)))
        checksums = both.with_rows(_removed_shard, types, jobs, [own.partners for own in each])
        for draft, checksum in zip(drafts, checksums, strict=True):
            draft.checksum = checksum


def _write_kept(output: Output, parts: Iterator[NamedTexts], is_kept: Array) -> None:
    if (first := next(parts, None)) is None:
        return output.write_text("")
    every = (
        cells for own in chain([first], parts) for cells in map(own.cells, range(len(own.texts)))
    )
    rows = compress(every, is_kept)  # it asks for a row first, so the reading runs to its end
    if first.table is None and first.are_numbered and suffix_of(output.path) in ("", ".txt"):
        with output.text_stream() as stream:  # lines stay lines
            stream.writelines(f"{line}\n" for [line] in rows)
    else:
        write_table(
            output, first.header, rows, first.types, not first.table or first.table.has_header
        )


def _kept_shard(_: None, job: tuple[File, Draft, Array]) -> str:
    """Parquet and JSONL are copied, which is quicker and keeps more than writing them anew."""
    shard, draft, is_kept = job
    kind = suffix_of(source := shard.path)

    def write(output: Output) -> None:
        shard.check()
        blocks = quietly(decoded(read_blocks(source), str(source)))
        if kind == ".parquet" and shard.stamp[0] and not is_compressed(source):
            with source.open("rb") as given, output.byte_stream() as target:
                parquet.copy(given, target, is_kept)
        elif kind in JSON_SUFFIXES:
            with output.text_stream() as stream:
                stream.writelines(with_only(blocks, is_kept))
        else:
            _write_kept(output, shard.named(), is_kept)
        shard.check()

    return draft.fill(write)


def _removed_shard(
    types: tuple[Any, Any], job: tuple[File, Draft, Removals], partners: Rows
) -> str:
    def write(output: Output) -> None:
        if (first := next(parts := shard.named(), None)) is None:
            return output.write_text("")
        header, rows, known = removals.table(chain([first], parts), removals.cited(partners))
        write_table(output, header, rows, known | dict(enumerate(types, len(first.header))))

    shard, draft, removals = job
    return draft.fill(write)
