"""`textsim label`"""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from rich.table import Column
from typer import Option

from ..files.decoding import name_of
from ..files.tables.writing import write_table
from ..jobs.arguments import chosen_measures, files_named
from ..jobs.outputs import Claims, check_not_printed
from ..reports import terminal
from . import options, printing

_OUTPUT = Option(
    "--output",
    "-o",
    metavar="LABELS",
    help="The .csv, .tsv, .jsonl, .xlsx or .parquet file to write.",
)
_MEASURE = Option(
    "--measure", "-m", metavar="SPEC", help="The measure that compares two sentences."
)
_CLEAN = Option(
    "--clean/--no-clean",
    help="Whether to remove duplicates first, and articles that copy their source or are unrelated "
    "to it.",
)
_HTML = Option(
    metavar="FILE",
    help="The HTML report to write. By default, it has the name of LABELS, ending in .html.",
)

_log = logging.getLogger(__name__)


def label(
    articles: options.Articles,
    sources: options.Sources,
    output: Annotated[Path, _OUTPUT],
    spec: Annotated[str, _MEASURE] = "tfidf(n=(1, 2))",
    clean: Annotated[bool, _CLEAN] = True,
    html: Annotated[Path | None, _HTML] = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Label sentences automatically from their sources.

    The command cleans the corpus. It then labels each sentence of an article from 0 to 3, by its
    similarity to the closest source sentence.

    \b
    Example:
      textsim label articles.jsonl sources.jsonl -o labels.csv
    """
    from ..attribution import read_news
    from ..files.news.corpus import COLUMNS, rows_of
    from ..jobs.label import cleaning, job as labelling
    from ..jobs.label.page import labels_page  # imports matplotlib

    check_not_printed("The labels", output)
    with Claims("label", files_named(spec, articles, sources), overwrite) as claims:
        # No header tells a heuristic's labels from those made or corrected by hand.
        table, page = claims.table(output, lambda header: False), claims.report(html, output)
        measure, news = chosen_measures(spec, None, ())[spec], read_news(articles, sources)
        corpus = cleaning.clean(news) if clean else cleaning.Cleaned(news, {}, {})
        cleaning.check_not_empty(corpus, "Pass --no-clean to label them all.")
        with options.placement(workers, scheduler) as placement:
            labelled = labelling.label(corpus.news, measure, progress=True, **placement)
        write_table(table, COLUMNS, rows_of(labelled))
        parts = {"read": news, "labelled": labelled}
        page.write_text(labels_page(name_of(articles), spec, replace(corpus, news=labelled), parts))
    counts = {name: part.counts for name, part in parts.items()}
    if as_json:
        printing.show_json(counts | {"removed": corpus.counts, "removed_articles": corpus.removed})
    else:
        printing.show(terminal.figures("", counts))
        if rows := [[cleaning.RULES[rule], f"{count:,}"] for rule, count in corpus.counts.items()]:
            printing.show(
                "", terminal.table([Column("Removed"), Column("", justify="right")], rows)
            )
    _log.info("Wrote %s and %s.", output, page.path)
