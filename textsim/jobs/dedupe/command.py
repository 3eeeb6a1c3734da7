"""The options of `textsim dedupe`."""

from dataclasses import replace
from pathlib import Path

from ...files.output.target import Output
from .. import options
from ..commands import Arguments, Command, Option, Writes
from ..outputs import Claims
from .job import dedupe


def _beside_the_output(given: Arguments) -> Path | None:
    output: Path = given["output"]
    suffix = ".csv" if output.suffix.lower() in ("", ".txt") else output.suffix
    return output.with_name(f"{output.stem}.removed{suffix}") if Output(output).is_file else None


COMMAND = Command(
    dedupe,
    """Remove duplicates and near duplicates from a list.

    With --against, remove the rows that also occur in another file instead.

    \b
    Example:
      textsim dedupe questions.csv -o kept.csv
    """,
    texts=options.TEXTS,
    output=replace(
        options.OUTPUT,
        metavar="KEPT",
        help=f"Write the rows that are kept to a .txt file or {options.TABLE_FILE}. By default, "
        "they are printed.",
    ),
    removed=Writes(
        Path,
        "FILE",
        "The table to write the removed rows to. By default, it is named after the output: "
        "kept.removed.csv for kept.csv.",
        claim=Claims.table,
        otherwise=_beside_the_output,
    ),
    against=Option(
        Path,
        "FILE",
        "Remove the rows that are similar to a text in this file. The rows are then not compared "
        "with each other.",
    ),
    measure=options.MEASURE,
    model=options.MODEL,
    threshold=options.THRESHOLD,
    keep=Option(str, "WHICH"),
    column=Option(list[str], "COL"),
    against_column=Option(list[str], "COL"),
    id=options.IDS,
    corpus=options.CORPUS,
    as_json=options.JSON,
    **options.CORES,
    overwrite=options.OVERWRITE,
    **options.TABLE,
)
