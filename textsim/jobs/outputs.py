"""The one rule for the files that commands write, as docs/reference/command-line.md states it.

A command claims each output before its work. The claim is refused if the file is an input, is
being written by another run, or is not as a command left it.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from ..basics.errors import InputError
from ..basics.paths import as_path
from ..files.decoding import STANDARD_STREAM, suffix_of
from ..files.documents.folders import files_in, is_own_page, real_path
from ..files.documents.formats import READERS
from ..files.output.atomic import check_writable, hidden_beside, is_device, remove_drafts
from ..files.output.target import Output
from ..files.tables.shards.finding import SUFFIXES, names_of, shards_of, would_read
from ..files.tables.shards.writing import ShardFolder
from ..files.tables.writing import check_table_format
from ..measures.base import Measure

_VALUE = re.compile(r"""=\s*(?:"([^"]*)"|'([^']*)'|([^\s,()]+))""")


class Claims(ExitStack):
    """One command's outputs, which it holds until its `with` block ends."""

    def __init__(self, command: str, inputs: Sequence[object], overwrite: bool = False) -> None:
        """`inputs` are the arguments that may name a file: paths, specs, measures and lists."""
        super().__init__()
        self._command, self._inputs, self._overwrite = command, list(_named(inputs)), overwrite
        self._claimed: set[Path] = set()

    def claim(self, path: Path, option: str | None = None) -> Output:
        """For a path that the user did not name, `option` is the one that names another."""
        self._reserve(path)
        return Output(path, self._overwrite and not option, self._command, option).checked()

    def table(self, path: Path, option: str | None = None) -> Output:
        check_table_format(path)
        output = self.claim(path, option)
        self._check_outside(path, path)
        return output

    def file(self, path: Path, option: str | None = None) -> Output:
        if path == STANDARD_STREAM:
            raise InputError("This output cannot be printed. Give a file name instead of -.")
        return self.claim(path, option)

    def rows_of(
        self, source: Path | None, path: Path, option: str | None = None
    ) -> Output | ShardFolder:
        """A table; or, for a source in shards and a name that is no file's, a folder of shards."""
        if not (source and is_for_shards(source, path)):
            return self.table(path, option)
        names = names_of(source, shards_of(source))
        files = [own for own in self._inputs if not os.path.isdir(own)]
        for file in filter(Path.is_file, map(path.joinpath, names)):
            self._check_unread(file, files)
        self._check_outside(path / names[0], path)
        check_writable(hidden_beside(path, "lock"))
        self._hold(path)
        return ShardFolder(path, self._overwrite and not option, self._command, option).checked(
            names
        )

    def _reserve(self, path: Path) -> None:
        """Whatever the file holds, it must be no input, and not busy."""
        if path == STANDARD_STREAM:
            return
        if path.is_file():
            self._check_unread(path, self._inputs)
        check_writable(path)
        self._hold(path)

    def _check_unread(self, file: Path, inputs: list[Path]) -> None:
        if real_path(file) in self._shards or any(_is_read_from(own, file) for own in inputs):
            raise InputError(f"{file} is an input, and would be overwritten. Choose another name.")

    def _check_outside(self, file: Path, name: Path) -> None:
        if given := next((own for own in self._inputs if would_read(own, file)), None):
            raise InputError(
                f"{name} is within the input {given}, and would later be read as a part of it. "
                "Choose a place outside it."
            )

    @cached_property
    def _shards(self) -> set[Path]:
        return {real_path(file) for given in self._inputs for file in shards_of(given)}

    def _hold(self, path: Path) -> None:
        if real_path(path) in self._claimed:
            raise InputError(
                f"Two outputs cannot both be {path}. Choose another name for one of them."
            )
        if any(
            own in real_path(path).parents or real_path(path) in own.parents
            for own in self._claimed
        ):
            raise InputError(f"One output cannot lie within another, as with {path}. Move one.")
        self._claimed.add(real_path(path))
        if not is_device(path):
            self.enter_context(_locked(path))
            remove_drafts(path)


def is_for_shards(source: Path, path: Path) -> bool:
    is_file = suffix_of(path) in (*SUFFIXES, ".xlsx", ".txt") or not Output(path).is_file
    return (os.path.isdir(path) or not is_file) and bool(shards_of(source))


def _named(given: object) -> Iterator[Path]:
    """Any value in a spec may be a file, such as one of vectors."""
    if isinstance(given, list | tuple | dict):
        for item in given.values() if isinstance(given, dict) else given:
            yield from _named(item)
    elif isinstance(given, os.PathLike):
        yield as_path(given)
    elif isinstance(given, str | Measure):
        names = [str(given), *map("".join, _VALUE.findall(str(given)))]
        yield from map(as_path, filter(None, names))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system releases the lock of a process that is killed."""
    from filelock import FileLock, Timeout  # slow to import

    file = hidden_beside(path, "lock")
    try:
        lock = FileLock(file).acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Another run of textsim is writing {path}. Stop it, wait for it, or choose another "
            "name."
        ) from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows refuses, and there filelock removes it
                file.unlink()


def _is_read_from(given: Path, file: Path) -> bool:
    if given == STANDARD_STREAM:  # as after `< file`
        return os.path.samestat(os.fstat(0), file.stat())
    if os.path.isdir(given):
        documents = (path for path in files_in(given) if path.suffix.lower() in READERS)
        return not is_own_page(file) and any(_is_read_from(path, file) for path in documents)
    return os.path.exists(given) and file.samefile(given)
