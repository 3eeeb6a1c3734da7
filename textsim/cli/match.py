"""`textsim match`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import textsim

from ..files.decoding import STANDARD_STREAM
from ..files.tables.layout import TableOptions
from ..jobs.arguments import files_named
from ..jobs.match.job import ADDED_COLUMNS
from ..jobs.outputs import Claims
from . import options, printing

_LEFT = Argument(metavar="LEFT", help="A table, or a file with one text per line.")
_RIGHT = Argument(
    metavar="RIGHT", help="The table or file in which to find a match for each row of LEFT."
)
_A = Option(
    "--a",
    metavar="COL",
    help="The column of LEFT to compare. Repeat the option to join several columns into one text. "
    "The default is the column called text, name or title.",
)
_B = Option(
    "--b",
    metavar="COL",
    help="The column of RIGHT to compare. You can repeat it too. The default is the same as --a.",
)
_BLOCK = Option(
    metavar="COL",
    help="Compare only rows that have the same value in this column. If the two tables use "
    "different names, give the option once for each.",
)
_MEASURE = Option(
    "--measure",
    "-m",
    metavar="SPEC",
    help="The measure that compares two rows. By default, the score is the estimated chance that "
    "the pair is right.",
)
_THRESHOLD = Option(
    metavar="SCORE",
    min=0,
    max=1,
    help="The lowest score that counts as a match. The default is 0.5. With -m or --model, it is "
    "chosen from the scores.",
)
_MANY = Option("--many-to-one", help="Let several rows of LEFT match the same row of RIGHT.")
_LINKS = Option(
    metavar="FILE",
    help="A table of correct matches, each as a left id and a right id. The command then reports "
    "precision, recall and F1.",
)


@options.with_flags_of(TableOptions)
def match(
    left: Annotated[Path, _LEFT],
    right: Annotated[Path, _RIGHT],
    output: options.TableOutput = STANDARD_STREAM,
    a: Annotated[list[str] | None, _A] = None,
    b: Annotated[list[str] | None, _B] = None,
    block: Annotated[list[str] | None, _BLOCK] = None,
    spec: Annotated[str | None, _MEASURE] = None,
    model: options.Model = None,
    threshold: Annotated[float | None, _THRESHOLD] = None,
    many_to_one: Annotated[bool, _MANY] = False,
    links: Annotated[Path | None, _LINKS] = None,
    ids: options.Ids = None,
    corpus: options.Corpus = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    overwrite: options.Overwrite = False,
    **table: Any,
) -> None:
    """Join two tables by similar names or titles.

    The command pairs the rows that refer to the same person, product or title, even if the spelling
    differs.

    \b
    Example:
      textsim match customers.csv orders.csv --a name -o joined.csv
    """
    inputs = files_named(spec, left, right, links, corpus, model)
    with Claims("match", inputs, overwrite) as claims:
        target = claims.table(output, lambda header: header[: len(ADDED_COLUMNS)] == ADDED_COLUMNS)
        with options.placement(workers, scheduler) as placement:
            result = textsim.match(
                left,
                right,
                spec,
                threshold,
                model=model,
                one_to_one=not many_to_one,
                a=a,
                b=b,
                block=block,
                links=links,
                id=ids,
                corpus=corpus,
                progress=True,
                **placement,
                **table,
            )
        result.__textsim_write__(target)
    printing.show_beside(target, result, as_json)
