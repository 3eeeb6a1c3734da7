"""The arguments that several commands take."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, BadParameter, Option

from ..errors import InputError
from ..files.tables.layout import Layout, as_delimiter
from ..scoring.execution.executor import Placement

Specs = Annotated[
    list[str] | None,
    Option(
        "--measure",
        "-m",
        metavar="SPEC",
        help="A measure, such as rouge-l or 'tfidf(n=2)'. Repeat it for more. By default, a set "
        "from all three dimensions.",
    ),
]
Corpus = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        help="The texts that tfidf and its kin weight words by: a file with a text a line, a "
        "table, or a folder of .txt files. By default, a sample of the input.",
    ),
]
Model = Annotated[
    str | None,
    Option(metavar="FILE", help="A model file from `textsim fit`, or the word built-in."),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of a table.")]

PairsFile = Annotated[
    Path,
    Argument(
        metavar="PAIRS",
        help="A table with a pair a row: CSV, TSV, JSONL, xlsx or Parquet; - reads a pipe.",
    ),
]
Label = Annotated[str, Option(metavar="COL", help="The name or number of the column of labels.")]
Group = Annotated[
    str | None,
    Option(
        metavar="COL",
        help="A column that groups the pairs, as by question or document. A group stays whole in "
        "every fold and bootstrap sample.",
    ),
]
Ids = Annotated[
    list[str] | None,
    Option(
        "--id",
        metavar="COL",
        help="The column that names the rows. Give it twice if the two tables differ. By default, "
        "a column called id, or else the row's number.",
    ),
]
Texts = Annotated[
    Path,
    Argument(metavar="TEXTS", help="A file with a text a line, a table, or a folder of documents."),
]
TextColumns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="COL",
        help="The name or number of the column of texts. Repeat it to join several.",
    ),
]
Workers = Annotated[
    int | None,
    Option(
        metavar="N", min=1, help="How many cores to use. By default, all for built-in measures."
    ),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="A Dask scheduler, whose workers do the scoring.")
]
TableOutput = Annotated[
    Path,
    Option(
        "--output",
        "-o",
        metavar="OUT",
        show_default=False,
        help="A .csv, .tsv, .jsonl, .xlsx or .parquet file. By default, CSV on standard output.",
    ),
]

Articles = Annotated[
    Path, Argument(metavar="ARTICLES", help="A table with id, source_ids and text.")
]
Sources = Annotated[Path, Argument(metavar="SOURCES", help="A table with id and text.")]
Encoder = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="Add the evidence of a sentence-transformers model: its name or folder, or the word "
        "default.",
    ),
]
RewordingEncoder = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="A sentence-transformers model that finds reworded passages: its name or folder, or "
        "the word default. A multilingual one finds translations.",
    ),
]
Overwrite = Annotated[
    bool,
    Option("--overwrite", help="Replace a file that you name, even if you made or edited it."),
]

Command = TypeVar("Command", bound=Callable[..., None])


def encoder_of(given: str | None) -> bool | str | None:
    return given == "default" or given or None


def with_flags_of(layout: type[Layout]) -> Callable[[Command], Command]:
    """Gives a command a flag for each of a table's options, in place of its `**table`."""

    def decorate(command: Command) -> Command:
        parameters = list(inspect.signature(command).parameters.values())[:-1]
        for option in fields(layout):
            flag, metavar = option.name.replace("_", "-"), option.metadata["metavar"]
            names = f"--{flag}" + f"/--no-{flag}" * (not metavar and option.default is None)
            check = _one_character if option.name == "delimiter" else None
            about = Option(
                names, metavar=metavar or None, help=option.metadata["help"], callback=check
            )
            kind = command.__annotations__[option.name] = Annotated[option.type, about]
            keyword = inspect.Parameter.KEYWORD_ONLY
            parameters.append(
                inspect.Parameter(option.name, keyword, default=option.default, annotation=kind)
            )
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return command

    return decorate


def _one_character(delimiter: str | None) -> str | None:
    try:
        return as_delimiter(delimiter)
    except InputError as error:
        raise BadParameter(str(error)) from None


@contextmanager
def placement(workers: int | None, scheduler: str | None) -> Iterator[Placement]:
    if scheduler is None:
        yield Placement(workers=workers)
        return
    if workers is not None:
        raise InputError("A Dask cluster has workers of its own. Leave --workers out.")
    from ..scoring.execution.cluster import connect

    with closing(connect(scheduler)) as client:
        yield Placement(client=client)
