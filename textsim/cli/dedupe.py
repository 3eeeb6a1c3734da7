"""`textsim dedupe`"""

import logging
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import textsim

from ..files.decoding import STANDARD_STREAM
from ..files.output.target import Output
from ..files.tables.layout import TableOptions
from ..jobs.arguments import files_named
from ..jobs.outputs import Claims
from . import options, printing

_OUTPUT = Option(
    "--output",
    "-o",
    metavar="KEPT",
    show_default=False,
    help="The .txt, .csv, .tsv, .jsonl, .xlsx or .parquet file for the rows that are kept. By "
    "default, they are printed.",
)
_REMOVED = Option(
    metavar="FILE",
    help="The table to write the removed rows to. By default, it is named after the output: "
    "kept.removed.csv for kept.csv.",
)
_AGAINST = Option(
    metavar="FILE",
    help="Remove the rows that are similar to a text in this file. The rows are then not compared "
    "with each other.",
)
_MEASURE = Option(
    "--measure",
    "-m",
    metavar="SPEC",
    help="The measure that decides which texts are duplicates, such as static-embedding for texts "
    "with the same meaning. By default, only copies are removed.",
)
_THRESHOLD = Option(
    metavar="SCORE",
    min=0,
    max=1,
    help="Remove a row if it scores at least this against a kept row. The default is 0.9 with -m "
    "or --model. Otherwise it is 0.7, and is the share of their text that two copies must have in "
    "common.",
)
_COLUMN = Option(
    metavar="COL",
    help="The name or number of the column that holds the texts. If you repeat the option, each "
    "column must be a copy by itself. With -m or --model, the columns are joined into one text.",
)
_AGAINST_COLUMN = Option(
    metavar="COL", help="The column of texts in the --against file, if it differs from --column."
)
_KEEP = Option(metavar="WHICH", help="Which of the duplicates to keep: first, last or longest.")


@options.with_flags_of(TableOptions)
def dedupe(
    texts: options.Texts,
    output: Annotated[Path, _OUTPUT] = STANDARD_STREAM,
    removed: Annotated[Path | None, _REMOVED] = None,
    against: Annotated[Path | None, _AGAINST] = None,
    spec: Annotated[str | None, _MEASURE] = None,
    model: options.Model = None,
    threshold: Annotated[float | None, _THRESHOLD] = None,
    keep: Annotated[str, _KEEP] = "first",
    column: Annotated[list[str] | None, _COLUMN] = None,
    against_column: Annotated[list[str] | None, _AGAINST_COLUMN] = None,
    ids: options.Ids = None,
    corpus: options.Corpus = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    overwrite: options.Overwrite = False,
    **table: Any,
) -> None:
    """Remove duplicates and near duplicates from a list.

    With --against, remove the rows that also occur in another file instead.

    \b
    Example:
      textsim dedupe questions.csv -o kept.csv
    """
    with Claims("dedupe", files_named(spec, texts, against, corpus, model), overwrite) as claims:
        kept = claims.table(output, lambda header: False)  # it looks just like a user's table
        others: Output | None
        if removed is None and kept.is_file:
            suffix = output.suffix if output.suffix.lower() not in ("", ".txt") else ".csv"
            beside = output.with_name(f"{output.stem}.removed{suffix}")
            others = claims.table(beside, _has_removed_rows, instead="name it with --removed")
        else:
            others = claims.table(removed, _has_removed_rows) if removed else None
        with options.placement(workers, scheduler) as placement:
            result = textsim.dedupe(
                texts,
                spec,
                threshold,
                against,
                model=model,
                keep=keep,
                column=column,
                against_column=against_column,
                id=ids,
                corpus=corpus,
                progress=True,
                **placement,
                **table,
            )
        result.__textsim_write__(kept, others)
    printing.show_beside(kept, result, as_json)
    if others and others.is_file and not as_json:
        logging.getLogger(__name__).info("The removed rows are in %s.", others.path)


def _has_removed_rows(header: list[str]) -> bool:
    return "representative_text" in header
