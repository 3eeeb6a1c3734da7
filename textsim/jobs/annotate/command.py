"""The options of `textsim annotate`."""

import sys
from functools import wraps
from pathlib import Path
from typing import Any

from .. import options
from ..commands import Command, Option
from .job import annotate


@wraps(annotate)
def _annotate(browser: bool = True, **given: Any) -> None:
    annotate(browser=browser and sys.stdout.isatty(), **given)


COMMAND = Command(
    _annotate,
    """Label sentences by hand in your browser.

    The page shows each article beside its sources. Only this computer can open it.

    \b
    Example:
      textsim annotate articles.jsonl sources.jsonl -o labels.csv
    """,
    **options.NEWS,
    output=Option(Path, "LABELS", flags="--output -o"),
    blind=Option(bool),
    port=Option(int, "N", range=(0, 65535)),
    browser=Option(
        bool, help="Whether to open the page in your browser, when the command runs in a terminal."
    ),
)
