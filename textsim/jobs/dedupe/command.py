"""The options of `textsim dedupe`."""

from dataclasses import replace
from pathlib import Path

from ...files.compression import CODECS
from ...files.documents.folders import real_path
from ...files.output.target import Output
from .. import options
from ..commands import Arguments, Command, Option, Writes
from ..outputs import is_for_shards
from .job import dedupe


def _beside_the_output(given: Arguments) -> Path | None:
    output: Path = given["output"]
    if is_for_shards(given["texts"], output):
        output = output if output.name not in ("", "..") else real_path(output)
        return output.with_name(f"{output.name}.removed")
    packing = output.suffix * (output.suffix.lower() in CODECS)
    name = Path(output.name.removesuffix(packing))
    suffix = ".csv" if name.suffix.lower() in ("", ".txt") else name.suffix
    is_file = Output(output).is_file
    return output.with_name(f"{name.stem}.removed{suffix}{packing}") if is_file else None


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
        help=f"Write the rows that are kept to a .txt file or {options.TABLE_FILE}. If the input "
        "is in shards, you can also name a folder, which gets shards like them. By default, the "
        "rows are printed.",
        rows_of="texts",
    ),
    removed=Writes(
        Path,
        "FILE",
        "The table or folder to write the removed rows to. By default, it is named after the "
        "output: kept.removed.csv for kept.csv, and kept.removed for the folder kept.",
        rows_of="texts",
        otherwise=_beside_the_output,
    ),
    against=Option(
        Path,
        "FILE",
        "Remove the rows that overlap a text in this file or folder. By default, these are its "
        "copies, and the rows that lie within it or contain it. The rows are then not compared "
        "with each other.",
    ),
    measure=options.MEASURE,
    model=options.MODEL,
    vectors=options.VECTORS,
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
