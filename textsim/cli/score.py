"""`textsim score`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import textsim

from ..files.decoding import STANDARD_STREAM
from ..files.tables.layout import PairOptions
from . import options

_SECOND = Argument(
    metavar="[B]",
    help="A second file. If you give it, PAIRS and B must each have one text per line, and they "
    "are compared line by line.",
)
_RESUME = Option("--resume", help="Continue an interrupted run. Give the same --output as before.")


@options.with_flags_of(PairOptions)
def score(
    pairs: options.PairsFile,
    second: Annotated[Path | None, _SECOND] = None,
    specs: options.Specs = None,
    model: options.Model = None,
    output: options.TableOutput = STANDARD_STREAM,
    corpus: options.Corpus = None,
    resume: Annotated[bool, _RESUME] = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    overwrite: options.Overwrite = False,
    **table: Any,
) -> None:
    """Score each pair of texts in a table.

    The output is the same table, with a new column for each measure.

    \b
    Example:
      textsim score pairs.csv -m rouge-l -m chrf -o scores.csv
    """
    with options.placement(workers, scheduler) as placement:
        textsim.score_file(
            pairs if second is None else (pairs, second),
            output,
            specs,
            model=model,
            corpus=corpus,
            resume=resume,
            overwrite=overwrite,
            progress=True,
            **placement,
            **table,
        )
