"""The options of `textsim corpus-score`."""

from functools import wraps
from pathlib import Path
from typing import Any

from ...files.segments import read_segments
from ...files.tables.layout import TableOptions
from .. import options
from ..commands import Argument, Command, Option, Writes
from .job import rank_systems
from .result import Ranking


@wraps(rank_systems)
def _rank(
    systems: list[Path], references: Any = None, a: Any = None, b: Any = None, **given: Any
) -> Ranking:
    layout = TableOptions(**{key: given.pop(key) for key in options.TABLE})
    return rank_systems(
        *read_segments(systems, references or [], a or [], b or [], layout), **given
    )


COMMAND = Command(
    _rank,
    """Score and rank system outputs against references.

    The scores are for the whole corpus, as papers report BLEU, chrF, TER and ROUGE. A segment is
    one unit of output, such as a translated sentence or a summary.

    \b
    Example:
      textsim corpus-score old.txt new.txt -r reference.txt
    """,
    systems=Argument(
        list[Path],
        "SYSTEM...",
        "A system's output: a file with one segment per line, or a table. If you give several, "
        "the first is the baseline for the significance tests.",
    ),
    references=Option(
        list[Path],
        "FILE",
        "A file with one reference per line, or a table. Repeat the option if each segment has "
        "several references. By default, the references are read from the system's table.",
        flags="--references -r",
    ),
    measures=Option(
        list[str],
        "SPEC",
        "A measure, such as ter, rouge-l or 'bleu(tokenizer=zh)'. Repeat the option to use "
        "several. The default is bleu and chrf.",
        flags="--measure -m",
    ),
    a=Option(
        list[str],
        "COL",
        "The column that holds a system's output. Repeat the option for several systems.",
    ),
    b=Option(
        list[str],
        "COL",
        "The column that holds the references. Repeat the option for several references.",
    ),
    html=Writes(Path, "FILE", "Write an HTML page with a plot of the confidence intervals."),
    as_json=options.JSON,
    **options.CORES,
    overwrite=options.OVERWRITE,
    **options.TABLE,
)
