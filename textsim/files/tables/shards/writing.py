"""A folder of shards that a command writes. Other processes or machines may write its files."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ....basics.errors import InputError
from ...compression import CODECS
from ...decoding import suffix_of
from ...documents.folders import real_path
from ...output import checksums
from ...output.atomic import hidden_beside
from ...output.target import Output
from .finding import tables_in


@dataclass
class Draft:
    """Where one shard waits until all are whole. Its name is no table's, so nothing reads it."""

    path: Path
    name: str
    checksum: str = ""

    def fill(self, write: Callable[[Output], None]) -> str:
        """Gives the checksum. `write` fills an output whose name ends alike, and may run twice."""
        kind, packing = suffix_of(Path(self.name)), Path(self.name.lower()).suffix
        suffix = (".jsonl" if kind == ".json" else kind) + packing * (packing in CODECS)
        own = self.path.with_name(f".{self.path.name}.{os.urandom(4).hex()}{suffix}")
        write(Output(own))
        checksum = checksums.checksum(own)
        own.replace(self.path)
        return checksum


@dataclass(frozen=True)
class ShardFolder:
    """Each file is replaced as an `Output` is, and nothing is deleted."""

    path: Path
    overwrite: bool
    command: str
    option: str | None = None

    is_file = True  # and not a stream

    def checked(self, names: list[str]) -> "ShardFolder":
        if self.path.exists() and not self.path.is_dir():
            raise InputError(
                f"{self.path} is a file, but shards are written to a folder. Choose another name."
            )
        if others := sorted({*tables_in(self.path)} - {self.path / name for name in names}):
            raise InputError(
                f"{self.path} has other tables, such as {others[0].name}, which would be mixed "
                "with the result. Move them away, or choose another folder."
            )
        for name in names:
            Output(self.path / name, self.overwrite, self.command, self.option).checked()
        return self

    @contextmanager
    def staged(self, names: list[str]) -> Iterator[list[Draft]]:
        # Within a folder that exists, since it may be on another disk than its parent.
        places = hidden_beside(self.path, "partial"), real_path(self.path) / ".textsim.partial"
        for place in places:  # as a killed run left them
            shutil.rmtree(place, ignore_errors=True)
        (hidden := places[self.path.exists()]).mkdir()
        try:
            yield (drafts := [Draft(hidden / str(n), name) for n, name in enumerate(names)])
            self.checked(names)
            for draft in drafts:
                (file := self.path / draft.name).parent.mkdir(parents=True, exist_ok=True)
                draft.path.replace(file)
            for draft in drafts:
                checksums.record(self.path / draft.name, self.command, draft.checksum)
        finally:
            shutil.rmtree(hidden, ignore_errors=True)
