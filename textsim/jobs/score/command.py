"""The options of `textsim score`."""

from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

from ...files.decoding import STANDARD_STREAM
from .. import options
from ..commands import Argument, Command, Option
from .job import score_file


@wraps(score_file)
def _score(pairs: Path, second: Path | None = None, **given: Any) -> None:
    score_file(pairs if second is None else (pairs, second), **given)


COMMAND = Command(
    _score,
    """Score each pair of texts in a table.

    The output is the same table, with a new column for each measure.

    \b
    Example:
      textsim score pairs.csv -m rouge-l -m chrf -o scores.csv
    """,
    pairs=options.PAIRS,
    second=Argument(
        Path,
        "[B]",
        "A second file. If you give it, PAIRS and B must each have one text per line, and they "
        "are compared line by line.",
    ),
    measures=options.MEASURES,
    model=options.MODEL,
    references=replace(
        options.REFERENCES,
        help=f"{options.REFERENCES.help} If PAIRS has one text per line, name such files.",
    ),
    output=Option(Path, "OUT", options.OUTPUT.help, flags="--output -o", default=STANDARD_STREAM),
    corpus=options.CORPUS,
    resume=Option(bool),
    **options.CORES,
    overwrite=options.OVERWRITE,
    **options.TABLE_OF_PAIRS,
)
