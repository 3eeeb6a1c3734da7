"""A file that a command writes, or standard output."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from ...basics.errors import InputError
from ...basics.validation import argument
from ..compression import CODECS
from ..decoding import STANDARD_STREAM
from . import checksums
from .atomic import is_device, staged
from .terminal import Terminal

# JSON can hold half a surrogate pair, which UTF-8 cannot.
_TEXT: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}


@dataclass(frozen=True)
class Output:
    """It is replaced only once the new content is whole, and never if it is the user's work."""

    path: Path
    overwrite: bool = False
    command: str | None = None  # None where the content is the user's own work, and not recorded
    option: str | None = None  # for a path that the user did not name: the option that names one
    held_by: ExitStack | None = None  # it is then replaced only when that ends well

    @property
    def is_file(self) -> bool:
        return self.path != STANDARD_STREAM and not is_device(self.path)

    def obstacle(self) -> str | None:
        """Why the file that is there now must stay, if it must."""
        is_filled = self.is_file and self.path.exists() and self.path.stat().st_size
        if not is_filled or self.overwrite or self.command is None:
            return None
        command, sha256 = checksums.recorded(self.path) or (None, None)
        if command is None:
            return "exists, and textsim has no record of writing it"
        if sha256 != checksums.checksum(self.path):
            return "has changed since textsim wrote it"
        is_another = self.option and command != self.command
        return f"is an output of `textsim {command}`" if is_another else None

    def checked(self) -> Self:
        if obstacle := self.obstacle():
            naming = f"name it with {argument(self.option)} and " if self.option else ""
            raise InputError(
                f"{self.path} {obstacle}. The file was not changed. Move it away, choose another "
                f"name, or {naming}pass {argument('overwrite', True)} to replace it."
            )
        return self

    def held(self, stack: ExitStack) -> Self:
        return replace(self, held_by=stack)

    @contextmanager
    def staged(self) -> Iterator[Path]:
        """Where to write the content."""
        if self.held_by:
            yield self.held_by.enter_context(replace(self, held_by=None).staged())
            return
        with staged(self.path) as draft:
            yield draft
            if self.command is None or not self.is_file:
                return
            if self.obstacle():
                name = f"{self.path.stem}.new-{os.urandom(2).hex()}{self.path.suffix}"
                raise InputError(
                    f"{self.path} was changed during the run, and so was left as it is. The new "
                    f"result is in {draft.rename(draft.with_name(name))}."
                )
            sha256 = checksums.checksum(draft)
        checksums.record(self.path, self.command, sha256)

    def write_text(self, text: str) -> None:
        with self.text_stream() as stream:
            stream.write(text)

    @contextmanager
    def text_stream(self) -> Iterator[Any]:
        if self.path == STANDARD_STREAM:
            sys.stdout.reconfigure(**_TEXT)  # type: ignore[union-attr]
            yield Terminal(sys.stdout) if sys.stdout.isatty() else sys.stdout
            return
        with self.byte_stream() as file, io.TextIOWrapper(file, **_TEXT) as stream:
            yield Terminal(stream) if stream.isatty() else stream

    @contextmanager
    def byte_stream(self) -> Iterator[Any]:
        """It is compressed if the file's name says so."""
        writer = codec.writer if (codec := CODECS.get(self.path.suffix.lower())) else nullcontext
        with self.staged() as draft, draft.open("wb") as file, writer(file) as stream:
            yield stream
