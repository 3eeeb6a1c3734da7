"""Results on standard output."""

import json
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Any

from rich.console import RenderableType

from ..files.decoding import STANDARD_STREAM
from ..files.output.target import Output
from ..jobs.result import CommandResult
from ..reports import terminal
from ..reports.figures import number


def show(*renderables: RenderableType) -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    console = terminal.Console(width=None if sys.stdout.isatty() else terminal.UNWRAPPED)
    for renderable in renderables:
        console.print(renderable, crop=False)


def show_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def show_result(result: CommandResult, as_json: bool) -> None:
    if as_json:
        show_json(result.to_dict())
    else:
        show(result)


def show_beside(output: Output, result: CommandResult, as_json: bool) -> None:
    """On standard error if the output takes standard output."""
    with redirect_stdout(sys.stderr if output.path == STANDARD_STREAM else sys.stdout):
        show_result(result, as_json)


def show_figures(heading: str, rows: Mapping[str, Mapping[str, float]], as_json: bool) -> None:
    if as_json:
        plain = (
            {"name": name} | {k: number(v) for k, v in row.items()} for name, row in rows.items()
        )
        show_json({"rows": list(plain)})
    else:
        show(terminal.figures(heading, rows))
