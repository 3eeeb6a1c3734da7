"""Results on standard output."""

import json
import sys
from collections.abc import Mapping
from typing import Any

from ..files.decoding import STANDARD_STREAM
from ..files.output.target import Output
from ..jobs.result import CommandResult
from ..reports import terminal


def show_result(result: Any, outputs: Mapping[str, Output], as_json: bool) -> None:
    """On standard error if an output takes standard output."""
    if not isinstance(result, CommandResult):
        return
    is_taken = any(output.path == STANDARD_STREAM for output in outputs.values())
    stream: Any = sys.stderr if is_taken else sys.stdout
    if as_json:
        print(json.dumps(result.to_dict(), indent=2, allow_nan=False), file=stream)
        return
    stream.reconfigure(errors="replace")
    console = terminal.Console(file=stream, width=None if stream.isatty() else terminal.UNWRAPPED)
    console.print(result, crop=False)
