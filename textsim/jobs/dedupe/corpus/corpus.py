"""One input of `dedupe`. Of rows that stay on disk, it keeps only a few numbers each."""

import logging
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from ....basics.arrays import Array, Indices
from ....basics.paths import as_path, is_path
from ....files.decoding import suffix_of
from ....files.named_texts import Choice, NamedTexts, is_documents, named_parts, no_texts
from ....files.notices import Notice, quietly
from ....files.tables.cells import ABSENT
from ....files.tables.layout import Layout
from ....files.tables.reading import first_parts, is_compressed
from ....files.tables.shards.finding import names_of, shards_of
from ....measures.registry import measure
from ....scoring.execution.executor import Executor, Placement
from ....scoring.execution.progress import Progress, reporting
from ....text.sequences import offsets_of
from ... import arguments
from .shards import AT_A_TIME, File, Part, Shard, stamp_of

# `size` is the length without the space around the text, and 0 where the text is missing.
# `is_numbered` says that the row's name is a whole number.
FACTS = np.dtype(
    [("length", np.int64), ("size", np.int64), ("digest", np.uint64, 2), ("is_numbered", bool)]
)

_HELD = 32_000_000  # bytes; one file of no more is read once, and kept
_PACKING = 4  # about how many times smaller compression makes a file
_TOLD = 3  # notices of one kind

_log = logging.getLogger(__name__)


class Corpus:
    """Its rows are numbered from 0, on from shard to shard. `survey` makes the first pass."""

    shards: Sequence[Shard] = ()
    starts: Indices = np.zeros(1, np.int64)  # of the shards' rows, with the end
    facts: Array

    def __init__(
        self,
        given: Any,
        choice: Choice,
        layout: Layout,
        name: str,
        placement: Placement,
        progress: Progress,
    ) -> None:
        self.placement, self.progress = placement, progress
        self.held: NamedTexts | None = None
        self._told = defaultdict[str, set[str]](set)
        self.path = path = as_path(given) if is_path(given) else None
        self.files = shards_of(path) if path else []
        self.file_names = names_of(path, self.files) if path else []
        if not (path and (self.files or _is_streamed(path, placement))):
            self.held = arguments.named_texts(given, choice, layout, name)
            self.size, self.width = sum(map(len, self.held.texts)), len(self.held.chosen) or 1
            return
        self.files, self.width = self.files or [path], len(choice.texts) or 1
        self.size = sum(map(_size, self.files))
        if self.file_names:
            executor, job = executor_of(placement, True), (path.absolute(), choice, layout)
            [(choice, layout, notices)] = executor.run(_settled, None, [job])
            self._tell(notices)
        self.path, self.files = path.absolute(), [file.absolute() for file in self.files]
        self._reading = choice, layout

    def divide(self, by_column: bool, least: int = 0) -> None:
        """Rows in memory are cut into shards of at least so many characters."""
        if self.held:
            self.shards = list(Part.of(self.held, 0, by_column).cut(max(least, AT_A_TIME)))
        else:
            self.shards = [
                File(own, *self._reading, by_column, stamp_of(own)) for own in self.files
            ]

    def survey(
        self, work: Callable[[Any, Iterator[Part]], Any] | None = None, shared: Any = None
    ) -> list[Any]:
        """Gives what `work` makes of each shard's parts, whose rows are numbered within it."""
        facts, results = [np.zeros(0, FACTS)], []
        placement = self.placement
        if self.held and not work:  # sending the texts to a cluster would cost more than this pass
            placement = Placement(workers=placement.get("workers"))
        executor = executor_of(placement, not self.held)
        counted, what = (self.held.texts, "texts") if self.held else (self.shards, "files")
        with reporting(self.progress, len(counted), words="Read {} " + what) as advance:
            for own, result, notices in executor.run(_surveyed, (work, shared), self.shards):
                facts.append(own)
                results.append(result)
                self._tell(notices)
                advance(len(own) if self.held else 1)
        self.starts, self.facts = offsets_of(map(len, facts[1:])), np.concatenate(facts)
        if self.path and not self.facts["length"].any():
            raise no_texts(self.path)
        return results

    @property
    def name_type(self) -> str:
        """Arrow's, for a column of the rows' names that must be the same in every shard."""
        return "int64" if self.facts["is_numbered"].all() else "string"

    def in_order(self, keep: str = "first") -> Indices:
        """The rows that have a text, starting with the one that is kept before all others."""
        rows = np.flatnonzero(sizes := self.facts["size"])
        if keep == "longest":
            return rows[np.argsort(-sizes[rows], kind="stable")]
        return rows[::-1] if keep == "last" else rows

    def named(self) -> Iterator[NamedTexts]:
        """All its rows again, under one header. They are numbered within their files."""
        if self.held:
            yield self.held
            return
        assert self.path
        first = 0
        for named in quietly(named_parts(self.path, *self._reading)):
            rows = np.arange(first, first := first + len(named.texts))
            numbers = 1 + rows - self.starts[self.starts[1:-1].searchsorted(rows, "right")]
            yield named._replace(names=numbers.tolist()) if named.are_numbered else named
        for shard in self.shards:
            assert isinstance(shard, File)
            shard.check()

    def _tell(self, notices: list[Notice]) -> None:
        for level, kind, message in notices:
            if message not in (told := self._told[kind]) and len(told) < _TOLD:
                told.add(message)
                _log.log(level, "%s", message)


def executor_of(placement: Placement, reads_files: bool) -> Executor:
    """Reading holds the GIL, and so needs processes."""
    if getattr(placement.get("client"), "status", None) == "closed":  # a result outlives it
        placement = Placement()
    return Executor([] if reads_files else [measure("exact")], **placement)


def _is_streamed(path: Path, placement: Placement) -> bool:
    """The workers of a cluster need not see a single file. If they do not, the client reads it."""
    if (
        not path.is_file()
        or is_documents(path)
        or suffix_of(path) == ".xlsx"
        or _size(path) <= _HELD
    ):
        return False
    client = placement.get("client")
    return not client or all(client.run(os.path.isfile, str(path.absolute())).values())


def _size(file: Path) -> int:
    is_packed = suffix_of(file) == ".parquet" or is_compressed(file)
    return file.stat().st_size * (_PACKING if is_packed else 1)


def _settled(_: None, job: tuple[Path, Choice, Layout]) -> tuple[Choice, Layout, list[Notice]]:
    """The first shard decides for all which columns are read, and whether they have a header."""
    (path, choice, layout), notices = job, list[Notice]()
    tables = (table for *_, table in first_parts(path, layout, choice.list_of))
    named = next(quietly((NamedTexts.of_table(table, choice) for table in tables), notices))
    assert named.table
    layout = replace(layout, header=named.table.has_header)
    return choice.settled(named), layout, notices


def _surveyed(shared: tuple[Any, Any], shard: Shard) -> tuple[Array, Any, list[Notice]]:
    (work, given), facts, notices = shared, [np.zeros(0, FACTS)], list[Notice]()

    def parts() -> Iterator[Part]:
        first = 0
        for part in shard.parts(notices):
            facts.append(_facts(part))
            yield part._replace(places=np.arange(first, first := first + len(part.texts)))

    result = work(given, parts()) if work else sum(1 for _ in parts())
    return np.concatenate(facts), result, notices


def _facts(part: Part) -> Array:
    texts, facts = part.texts, np.zeros(len(part.texts), FACTS)
    facts["length"], facts["size"] = list(map(len, texts)), list(map(len, map(str.strip, texts)))
    facts["is_numbered"] = [type(name) is int and abs(name) < 1 << 63 for name in part.names]
    if part.is_table:  # there, "N/A" is a missing text
        short = np.flatnonzero(facts["length"] <= max(map(len, ABSENT))).tolist()
        facts["size"][[row for row in short if texts[row].lower() in ABSENT]] = 0
    whole = map(repr, part.cells) if part.cells else texts
    digests = b"".join([sha256(own.encode("utf-8", "surrogatepass")).digest() for own in whole])
    facts["digest"] = np.frombuffer(digests, np.uint64).reshape(-1, 4)[:, :2]
    return facts
