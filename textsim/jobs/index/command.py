"""The options of `textsim index`."""

from pathlib import Path

from .. import options
from ..commands import Command, Option
from .job import index_file

COMMAND = Command(
    index_file,
    """Build an index, so that `textsim search` runs faster.

    \b
    Example:
      textsim index questions.csv -o questions.index
    """,
    texts=options.TEXTS,
    output=Option(Path, "INDEX", flags="--output -o"),
    measure=options.MEASURE,
    column=Option(list[str], "COL"),
    id=Option(str, "COL"),
    store_column=Option(list[str], "COL"),
    add=Option(bool),
    remove=Option(bool),
    corpus=options.CORPUS,
    overwrite=options.OVERWRITE,
    **options.TABLE,
)
