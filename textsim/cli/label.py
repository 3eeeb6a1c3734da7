"""`textsim label`"""

import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from rich.table import Column
from typer import Option

from ..files.decoding import name_of
from ..files.layout import Layout
from ..files.output import report_beside, text_output
from ..files.tables import table_parts
from ..files.writers import table_writer
from . import choice, options, printing

_OUTPUT = Option(
    "--output", "-o", metavar="LABELS", help="The .csv, .tsv, .jsonl, .xlsx or .parquet to write."
)
_MEASURE = Option("--measure", "-m", metavar="SPEC", help="What compares two sentences.")
_CLEAN = Option(
    "--clean/--no-clean", help="Whether to drop copies, duplicates and unrelated articles."
)
_HTML = Option(metavar="FILE", help="The report to write. By default, LABELS' name with .html.")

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
) -> None:
    """Clean a corpus, and label each sentence by its closest source sentence."""
    from ..attribution import cleaning, labelling, read_news
    from ..datasets.sentence_labels import COLUMNS, rows_of
    from ..reports.corpus import labels_page  # imports matplotlib

    html = report_beside(output, html, [articles, sources, *choice.files([spec])], "The labels")
    measure = choice.measures([spec], None, ())[spec]
    with table_writer(output, []) as write, choice.where(workers, scheduler) as where:
        _check_replaceable(output, COLUMNS)
        news = read_news(articles, sources)
        corpus = cleaning.clean(news) if clean else cleaning.Cleaned(news, {}, {})
        corpus._check_not_empty("Pass --no-clean to label them all.")
        labelled = labelling.label(corpus.news, measure, progress=True, **where)
        write(COLUMNS, rows_of(labelled))
    parts = {"read": news, "labelled": labelled}
    with text_output(html) as stream:
        stream.write(labels_page(name_of(articles), spec, replace(corpus, news=labelled), parts))
    counts = {name: part.counts for name, part in parts.items()}
    if as_json:
        printing.print_json(counts | {"removed": corpus.counts, "removed_articles": corpus.removed})
    else:
        printing.print_figures("", counts, False)
        rows = [(cleaning.RULES[rule], [f"{count:,}"]) for rule, count in corpus.counts.items()]
        if rows:
            printing.console().print()
            printing.print_rows([Column("Removed"), Column("", justify="right")], rows)
    _log.info("Wrote %s and %s.", output, html)


def _check_replaceable(path: Path, columns: list[str]) -> None:
    """`annotate` goes on with the file after its -o, and a slip must not cost those labels."""
    if not path.is_file() or not path.stat().st_size:
        return
    with suppress(ValueError):
        if next(table_parts(path, Layout(header=True))).header == columns:
            return
    raise ValueError(
        f"{path} was not written by this command, and may hold labels made by hand. Choose "
        "another name, or delete it."
    )
