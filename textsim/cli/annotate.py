"""`textsim annotate` and `textsim agreement`"""

import sys
from itertools import combinations
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import textsim

from ..basics.errors import InputError
from . import options, printing

_OUTPUT = Option(
    "--output",
    "-o",
    metavar="LABELS",
    help="The label file to write, such as labels.csv. If it exists, you continue with its labels.",
)
_BLIND = Option("--blind", help="Hide the sources, to test what a reader can tell without them.")
_PORT = Option(
    metavar="N", min=0, max=65535, help="The port for the page. With 0, any free port is used."
)
_BROWSER = Option(
    "--browser/--no-browser",
    help="Whether to open the page in your browser, when the command runs in a terminal.",
)
_FILES = Argument(metavar="LABELS...", help="Two or more label files.")


def annotate(
    articles: options.Articles,
    sources: options.Sources,
    output: Annotated[Path, _OUTPUT],
    blind: Annotated[bool, _BLIND] = False,
    port: Annotated[int, _PORT] = 0,
    browser: Annotated[bool, _BROWSER] = True,
) -> None:
    """Label sentences by hand in your browser.

    The page shows each article beside its sources. Only this computer can open it.

    \b
    Example:
      textsim annotate articles.jsonl sources.jsonl -o labels.csv
    """
    browser = browser and sys.stdout.isatty()
    textsim.annotate(articles, sources, output, blind=blind, port=port, browser=browser)


def agreement(files: Annotated[list[Path], _FILES], as_json: options.AsJson = False) -> None:
    """Show how well two or more label files agree.

    Two files are compared on the sentences that both of them label.

    \b
    Example:
      textsim agreement labels-1.csv labels-2.csv
    """
    from ..attribution import agreement as between

    if len(files) < 2:
        raise InputError("One label file is not enough to measure agreement. Give two or more.")
    figures = {f"{one} and {other}": between(one, other) for one, other in combinations(files, 2)}
    if len(figures) > 1:
        rows = list(figures.values())
        figures["mean"] = {key: sum(row[key] for row in rows) / len(rows) for key in rows[0]}
        figures["mean"]["sentences"] = round(figures["mean"]["sentences"])
    printing.show_figures("Files", figures, as_json)
