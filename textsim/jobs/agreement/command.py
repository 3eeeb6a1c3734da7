"""The options of `textsim agreement`."""

from itertools import combinations
from pathlib import Path

from ...basics.errors import InputError
from .. import options
from ..commands import Argument, Command
from ..result import Printout, figures
from .job import agreement


def _agreement(files: list[Path]) -> Printout:
    if len(files) < 2:
        raise InputError("One label file is not enough to measure agreement. Give two or more.")
    rows = {f"{one} and {other}": agreement(one, other) for one, other in combinations(files, 2)}
    if len(each := list(rows.values())) > 1:
        mean = {key: sum(row[key] for row in each) / len(each) for key in each[0]}
        rows["mean"] = mean | {"sentences": round(mean["sentences"])}
    return figures("Files", rows)


COMMAND = Command(
    _agreement,
    """Show how well two or more label files agree.

    Two files are compared on the sentences that both of them label.

    \b
    Example:
      textsim agreement labels-1.csv labels-2.csv
    """,
    files=Argument(list[Path], "LABELS...", "Two or more label files."),
    as_json=options.JSON,
)
