"""The one rule for the files that commands write, as docs/reference/command-line.md states it.

A command claims each output before its work. The claim is refused if the file is an input, is
being written by another run, or is the user's. A file is the user's if it has changed since a
command wrote it or, where no command is on record for it, if it does not look like the output.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..basics.errors import InputError
from ..basics.validation import argument
from ..files.decoding import STANDARD_STREAM
from ..files.documents.folders import files_in, is_own_page, real_path
from ..files.documents.formats import READERS
from ..files.output import checksums
from ..files.output.atomic import check_writable, hidden_beside, remove_drafts
from ..files.output.target import Output
from ..files.tables.writing import check_table_format, header_of


class Claims(ExitStack):
    """One command's outputs, which it holds until its `with` block ends."""

    def __init__(self, command: str, inputs: Iterable[Path], overwrite: bool = False) -> None:
        super().__init__()
        self._command, self._inputs, self._overwrite = command, list(inputs), overwrite
        self._claimed: set[Path] = set()

    def claim(
        self, path: Path, looks_ours: Callable[[Path], bool], *, instead: str | None = None
    ) -> Output:
        """`looks_ours` judges a file that is not on record, such as one from another machine.

        For a path that the user did not name, `instead` says how to name another.
        """
        self.reserve(path)
        return self.one_of_many(path, looks_ours, instead)

    def one_of_many(
        self, path: Path, looks_ours: Callable[[Path], bool], instead: str | None = None
    ) -> Output:
        """A file that goes with a claimed one, and so needs no lock of its own."""
        overwrite = self._overwrite and not instead
        output = Output(path, overwrite, self._command)
        if not output.is_file or overwrite or not (path.exists() and path.stat().st_size):
            return output
        command, sha256 = checksums.recorded(path) or (None, None)
        if command is None:
            if looks_ours(path):
                return output
            cause = "exists, and is not known as an earlier output of this command"
        elif sha256 != checksums.checksum(path):
            cause = "has changed since textsim wrote it"
        elif instead and command != self._command:
            cause = f"is an output of `textsim {command}`"
        else:
            return output
        remedy = (
            instead or f"choose another name, or pass {argument('overwrite', True)} to replace it"
        )
        raise InputError(f"{path} {cause}. The file was not changed. Move it away, or {remedy}.")

    def page(self, path: Path) -> Output:
        return self.claim(path, is_own_page)

    def table(
        self, path: Path, is_our_header: Callable[[list[str]], bool], instead: str | None = None
    ) -> Output:
        check_table_format(path)
        return self.claim(path, lambda file: is_our_header(header_of(file)), instead=instead)

    def report(self, html: Path | None, beside: Path) -> Output:
        """The page that the user named, or else one that is named after the main output."""
        check_not_printed("The report", html)
        if html:
            return self.page(html)
        # Not any suffix, or model.v1 and model.v2 would share a report.
        stem = beside.stem if beside.suffix[1:].isalpha() else beside.name
        instead = "name the report with --html"
        return self.claim(beside.with_name(f"{stem}.html"), is_own_page, instead=instead)

    def reserve(self, path: Path) -> Output:
        """For a command that keeps what the file holds: it need only be no input, and not busy."""
        output = Output(path)
        if path == STANDARD_STREAM:
            return output
        if path.is_file() and any(_is_read_from(given, path) for given in self._inputs):
            raise InputError(f"{path} is an input, and would be overwritten. Choose another name.")
        check_writable(path)
        if real_path(path) in self._claimed:
            raise InputError(
                f"Two outputs cannot both be {path}. Choose another name for one of them."
            )
        self._claimed.add(real_path(path))
        if output.is_file:
            self.enter_context(_locked(path))
            remove_drafts(path)
        return output


def check_not_printed(what: str, path: Path | None) -> None:
    if path == STANDARD_STREAM:
        raise InputError(f"{what} cannot be printed. Give a file name instead of -.")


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
