"""The results that a command prints."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType

from ..basics.tabular import Tabular
from ..reports import terminal
from ..reports.figures import number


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


@dataclass(frozen=True, repr=False)
class Printout(CommandResult):
    """The result of a command that has no function in Python."""

    parts: list[RenderableType]
    plain: Any = None
    write: Callable[..., None] | None = None

    def to_dict(self) -> dict[str, Any]:
        return dict(self.plain)

    def _printed(self) -> Iterator[RenderableType]:
        return iter(self.parts)


def figures(heading: str, rows: Mapping[str, Mapping[str, float]]) -> Printout:
    plain = [{"name": name} | {k: number(v) for k, v in row.items()} for name, row in rows.items()]
    return Printout([terminal.figures(heading, rows)], {"rows": plain})
