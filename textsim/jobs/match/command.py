"""The options of `textsim match`."""

from pathlib import Path

from .. import options
from ..commands import Argument, Command, Option
from .job import match

COMMAND = Command(
    match,
    """Join two tables by similar names or titles.

    The command pairs the rows that refer to the same person, product or title, even if the spelling
    differs.

    \b
    Example:
      textsim match customers.csv orders.csv --a name -o joined.csv
    """,
    a_texts=Argument(Path, "LEFT", "A table, or a file with one text per line."),
    b_texts=Argument(
        Path, "RIGHT", "The table or file in which to find a match for each row of LEFT."
    ),
    output=options.OUTPUT,
    a=Option(list[str], "COL"),
    b=Option(list[str], "COL"),
    block=Option(list[str], "COL"),
    measure=options.MEASURE,
    model=options.MODEL,
    threshold=options.THRESHOLD,
    one_to_one=Option(
        bool,
        help="Let several rows of LEFT match the same row of RIGHT.",
        flags="--many-to-one",
        default=True,
    ),
    links=Option(
        Path,
        "FILE",
        "A table of correct matches, each as a left id and a right id. The command then reports "
        "precision, recall and F1.",
    ),
    id=options.IDS,
    corpus=options.CORPUS,
    as_json=options.JSON,
    **options.CORES,
    overwrite=options.OVERWRITE,
    **options.TABLE,
)
