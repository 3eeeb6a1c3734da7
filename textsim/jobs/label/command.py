"""The options of `textsim label`."""

from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

from ...files.decoding import name_of
from ...files.news.corpus import read_news
from .. import options
from ..arguments import chosen_measures
from ..commands import Command, Option, Writes
from ..outputs import Claims
from . import cleaning
from .job import label
from .result import Labelling


@wraps(label)
def _label(articles: Path, sources: Path, clean: bool = True, **given: Any) -> Labelling:
    spec, news = given.pop("measure"), read_news(articles, sources)
    measure = chosen_measures(spec, None, ())[spec]
    corpus = cleaning.clean(news) if clean else cleaning.Cleaned(news, {}, {})
    cleaning.check_not_empty(corpus, "Pass --no-clean to label them all.")
    labelled = replace(corpus, news=label(corpus.news, measure, **given))
    return Labelling(name_of(articles), spec, news, labelled)


COMMAND = Command(
    _label,
    """Label sentences automatically from their sources.

    The command cleans the corpus. It then labels each sentence of an article from 0 to 3, by its
    similarity to the closest source sentence.

    \b
    Example:
      textsim label articles.jsonl sources.jsonl -o labels.csv
    """,
    **options.NEWS,
    output=Writes(
        Path,
        "LABELS",
        f"Write the labels to {options.TABLE_FILE}.",
        flags="--output -o",
        default=...,
        claim=Claims.table,
    ),
    measure=Option(str, "SPEC", "The measure that compares two sentences.", flags="--measure -m"),
    clean=Option(
        bool,
        help="Whether to remove duplicates first, and articles that copy their source or are "
        "unrelated to it.",
    ),
    html=options.REPORT,
    as_json=options.JSON,
    **options.CORES,
    overwrite=options.OVERWRITE,
)
