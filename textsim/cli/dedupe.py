"""`textsim dedupe`"""

import logging
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import textsim

from ..files.claims import Claims
from ..files.decoding import STANDARD_STREAM
from ..files.output.target import Output
from ..files.tables.layout import TableOptions
from ..workflows.arguments import files_named
from . import options, printing

_OUTPUT = Option(
    "--output",
    "-o",
    metavar="KEPT",
    show_default=False,
    help="The kept rows: a .txt, .csv, .tsv, .jsonl, .xlsx or .parquet file. By default, they are "
    "printed.",
)
_REMOVED = Option(
    metavar="FILE", help="A table of the removed rows. By default, kept.removed.csv for kept.csv."
)
_AGAINST = Option(metavar="FILE", help="Remove the rows that are close to a text of this file.")
_MEASURE = Option(
    "--measure",
    "-m",
    metavar="SPEC",
    help="What close means, such as static-embedding for the same meaning. By default, only near "
    "copies are removed.",
)
_THRESHOLD = Option(
    metavar="SCORE",
    min=0,
    max=1,
    help="The least score for a removal. By default 0.9, or 0.6 for near copies.",
)
_AGAINST_COLUMN = Option(metavar="COL", help="The other file's column, if it has another name.")
_KEEP = Option(metavar="WHICH", help="The row that wins: first, last or longest.")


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
    column: options.TextColumns = None,
    against_column: Annotated[list[str] | None, _AGAINST_COLUMN] = None,
    ids: options.Ids = None,
    corpus: options.Corpus = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    overwrite: options.Overwrite = False,
    **table: Any,
) -> None:
    """Remove copies and near copies, or the rows that another file has too."""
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
