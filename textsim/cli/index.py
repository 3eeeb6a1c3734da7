"""`textsim index`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..basics.errors import InputError
from ..files.named_texts import Choice
from ..files.tables.layout import TableOptions
from ..jobs.index.job import index_file
from ..jobs.outputs import check_not_printed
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
_STORED = Option(
    "--store-column",
    metavar="COL",
    help="Another column to store in the index, for `search --all-columns`. Repeat it for more. By "
    "default, only the texts and their ids are stored.",
)
_ADD = Option("--add", help="Add the texts to the existing index that --output names.")


@options.with_flags_of(TableOptions)
def index(
    texts: options.Texts,
    output: Annotated[Path, _OUTPUT],
    spec: Annotated[str | None, _MEASURE] = None,
    column: options.TextColumns = None,
    id: Annotated[str | None, _ID] = None,
    stored: Annotated[list[str] | None, _STORED] = None,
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
    choice, layout = Choice("column", tuple(column or ()), id), TableOptions(**table)
    built = index_file(
        texts, output, spec, corpus, choice, stored or (), layout, add=add, overwrite=overwrite
    )
    printing.show(f"{output} holds {len(built):,} texts, to be ranked by {built.measure}.")
