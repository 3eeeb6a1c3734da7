"""`textsim index`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..combine.persistence.container import is_model_file
from ..errors import InputError
from ..files.claims import Claims, check_not_printed
from ..files.named_texts import Choice
from ..files.tables.layout import TableOptions
from ..retrieval.index import write
from ..workflows.arguments import files_named
from ..workflows.search import index_file, open_index
from . import options, printing

_OUTPUT = Option("--output", "-o", metavar="INDEX", help="The index file to write.")
_MEASURE = Option(
    "--measure",
    "-m",
    metavar="SPEC",
    help="The measure that ranks the texts. The default is tfidf.",
)
_ID = Option(
    "--id",
    metavar="COL",
    help="The column that identifies each row. The default is the column called id.",
)
_ADD = Option("--add", help="Add the texts to the existing index that --output names.")


@options.with_flags_of(TableOptions)
def index(
    texts: options.Texts,
    output: Annotated[Path, _OUTPUT],
    spec: Annotated[str | None, _MEASURE] = None,
    column: options.TextColumns = None,
    id: Annotated[str | None, _ID] = None,
    add: Annotated[bool, _ADD] = False,
    corpus: options.Corpus = None,
    overwrite: options.Overwrite = False,
    **table: Any,
) -> None:
    """Build an index, so that `textsim search` runs faster.

    \b
    Example:
      textsim index questions.csv -m static-embedding -o questions.index
    """
    check_not_printed("An index", output)
    if add and (spec or corpus):
        raise InputError(
            "The measure of an existing index cannot be changed. With --add, leave -m and --corpus "
            "out."
        )
    with Claims("index", files_named(spec, texts, corpus), overwrite or add) as claims:
        target = claims.claim(output, is_model_file)
        start = open_index(output) if add else spec or "tfidf"
        choice = Choice("column", tuple(column or ()), id)
        built = index_file(texts, choice, TableOptions(**table), start, corpus)
        with target.staged() as draft, draft.open("wb") as stream:
            write(built, stream)
    printing.show(f"{output} holds {len(built):,} texts, to be ranked by {built.measure}.")
