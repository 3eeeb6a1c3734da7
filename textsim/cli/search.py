"""`textsim search`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import textsim

from ..basics.errors import InputError
from ..files.decoding import STANDARD_STREAM
from ..files.tables.layout import TableOptions
from ..jobs.arguments import files_named
from ..jobs.outputs import Claims
from ..jobs.search.job import COLUMNS
from . import options

_QUERIES = Argument(
    metavar="QUERIES",
    help="A file with one text per line, a table, a document, or a folder of documents.",
)
_SEARCHED = Argument(
    metavar="[CORPUS]",
    help="The texts to search in, or a file from `textsim index`. By default, each query is "
    "searched for among the other queries.",
)
_MEASURE = Option(
    "--measure",
    "-m",
    metavar="SPEC",
    help="The measure that ranks the texts. The default is tfidf.",
)
_K = Option(
    "-k",
    metavar="N",
    min=1,
    help="The number of matches to find for each query. The default is 10, or no limit with "
    "--threshold.",
)
_THRESHOLD = Option(
    metavar="SCORE", min=0, max=1, help="Keep only the matches that score at least this."
)
_CANDIDATES = Option(
    metavar="SPEC",
    help="A fast measure that makes a shortlist for each query. Only the texts on the shortlist "
    "are then scored, so a match may be missed.",
)
_SHORTLIST = Option(
    metavar="N",
    min=1,
    help="The length of the shortlist that --candidates makes. The default is 100, or 10 times -k "
    "if that is more.",
)
_A = Option("--a", metavar="COL", help="The name or number of the column that holds the queries.")
_ALL_COLUMNS = Option(
    "--all-columns", help="Copy the other columns of the input tables to the output."
)
_NO_TEXTS = Option("--no-texts", help="Leave the texts out of the output.")
_B = Option(
    "--b", metavar="COL", help="The name or number of the column that holds the texts to search in."
)


@options.with_flags_of(TableOptions)
def search(
    queries: Annotated[Path, _QUERIES],
    searched: Annotated[Path | None, _SEARCHED] = None,
    specs: Annotated[list[str] | None, _MEASURE] = None,
    model: options.Model = None,
    k: Annotated[int | None, _K] = None,
    threshold: Annotated[float | None, _THRESHOLD] = None,
    candidates: Annotated[str | None, _CANDIDATES] = None,
    shortlist: Annotated[int | None, _SHORTLIST] = None,
    a: Annotated[str | None, _A] = None,
    b: Annotated[str | None, _B] = None,
    ids: options.Ids = None,
    all_columns: Annotated[bool, _ALL_COLUMNS] = False,
    no_texts: Annotated[bool, _NO_TEXTS] = False,
    output: options.TableOutput = STANDARD_STREAM,
    corpus: options.Corpus = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    overwrite: options.Overwrite = False,
    **table: Any,
) -> None:
    """Find the most similar texts for each query.

    \b
    Example:
      textsim search queries.txt documents.txt -k 3
    """
    if len(specs or ()) + bool(model) > 1:
        raise InputError("A search ranks by one score. Give either -m or --model, once.")
    spec, inputs = specs[0] if specs else None, (queries, searched, corpus, model)
    with Claims(
        "search", files_named(filter(None, [spec, candidates]), *inputs), overwrite
    ) as claims:
        target = claims.table(output, lambda header: header[:4] == COLUMNS[:4])
        with options.placement(workers, scheduler) as placement:
            matches = textsim.search(
                queries,
                searched,
                spec,
                model=model,
                k=k,
                threshold=threshold,
                candidates=candidates,
                shortlist=shortlist,
                a=a,
                b=b,
                id=ids,
                all_columns=all_columns,
                with_texts=not no_texts,
                corpus=corpus,
                progress=True,
                **placement,
                **table,
            )
        matches.__textsim_write__(target)
