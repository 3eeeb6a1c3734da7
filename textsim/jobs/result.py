"""The base of the results that a command prints."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from ..basics.tabular import Tabular
from ..reports import terminal


class CommandResult(Tabular):
    """A result whose `str` is the text that the matching command prints."""

    def to_dict(self) -> dict[str, Any]:
        """Returns the result as a dict, the same as the command prints with `--json`."""
        raise NotImplementedError

    def _printed(self) -> Iterator[RenderableType]:
        raise NotImplementedError

    def __rich_console__(self, console: Any, options: Any) -> Iterator[RenderableType]:
        return self._printed()

    def __str__(self) -> str:
        return terminal.as_text(self)

    def __repr__(self) -> str:
        return str(self)
