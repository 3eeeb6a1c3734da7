"""The options of `textsim search`."""

from functools import wraps
from pathlib import Path
from typing import Any

from ...basics.errors import InputError
from .. import options
from ..commands import Argument, Command, Option
from .job import search
from .result import SearchResult


@wraps(search)
def _search(measure: list[str] | None = None, **given: Any) -> SearchResult:
    if measure and len(measure) > 1:
        raise InputError("A search ranks by one score. Give -m only once.")
    return search(measure=measure[0] if measure else None, **given)


COMMAND = Command(
    _search,
    """Find the most similar texts for each query.

    \b
    Example:
      textsim search queries.txt documents.txt -k 3
    """,
    queries=Argument(
        Path,
        "QUERIES",
        "A file with one text per line, a table, a document, or a folder of shards or documents.",
    ),
    texts=Argument(
        Path,
        "[TEXTS]",
        "The texts to search in, or a file from `textsim index`. By default, each query is "
        "searched for among the other queries.",
    ),
    measure=Option(list[str], "SPEC", flags="--measure -m"),
    model=options.MODEL,
    k=Option(int, "N", flags="-k", range=(1, None)),
    threshold=options.THRESHOLD,
    candidates=Option(str, "SPEC"),
    rerank=Option(str, "SPEC"),
    shortlist=Option(int, "N", range=(1, None)),
    passages=Option(bool),
    vectors=options.VECTORS,
    a=Option(str, "COL"),
    b=Option(str, "COL"),
    id=options.IDS,
    all_columns=Option(bool),
    with_texts=Option(
        bool, help="Leave the texts out of the output.", flags="--no-texts", default=True
    ),
    output=options.OUTPUT,
    corpus=options.CORPUS,
    **options.CORES,
    overwrite=options.OVERWRITE,
    **options.TABLE,
)
