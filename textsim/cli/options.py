"""The arguments that several commands take."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, BadParameter, Option

from ..basics.errors import InputError
from ..files.tables.layout import Layout, as_delimiter
from ..resources.native_threads import within
from ..scoring.execution.executor import Placement, bound_of

Specs = Annotated[
    list[str] | None,
    Option(
        "--measure",
        "-m",
        metavar="SPEC",
        help="A measure, such as rouge-l or 'tfidf(n=2)'. Repeat the option to use several. "
        "`textsim measures` lists them all. The default is a standard set of content, "
        "structure and style measures.",
    ),
]
Corpus = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        help="The texts from which measures such as tfidf learn their word weights: a file with "
        "one text per line, a table, or a folder of .txt files. By default, the weights come "
        "from the input.",
    ),
]
Model = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="Score with a model: a file from `textsim fit`, or 'built-in' for the model that "
        "comes with textsim.",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]

PairsFile = Annotated[
    Path,
    Argument(
        metavar="PAIRS",
        help="A table with one pair of texts per row, as CSV, TSV, JSONL, xlsx or Parquet. Use - "
        "to read standard input.",
    ),
]
Label = Annotated[
    str, Option(metavar="COL", help="The name or number of the column that holds the labels.")
]
Group = Annotated[
    str | None,
    Option(
        metavar="COL",
        help="A column that puts the pairs into groups, such as by question or by document. The "
        "pairs of a group stay together in cross-validation and in bootstrap samples.",
    ),
]
Ids = Annotated[
    list[str] | None,
    Option(
        "--id",
        metavar="COL",
        help="The column that identifies each row. If the two tables use different names, give the "
        "option once for each. The default is the column called id, or else the row number.",
    ),
]
Texts = Annotated[
    Path,
    Argument(
        metavar="TEXTS", help="A file with one text per line, a table, or a folder of documents."
    ),
]
TextColumns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="COL",
        help="The name or number of the column that holds the texts. Repeat the option to join "
        "several columns into one text.",
    ),
]
Workers = Annotated[
    int | None,
    Option(
        metavar="N",
        min=1,
        help="The number of CPU cores to use. By default, built-in measures use all of them.",
    ),
]
Scheduler = Annotated[
    str | None,
    Option(
        metavar="ADDRESS",
        help="Do the scoring on a Dask cluster, whose scheduler is at this address.",
    ),
]
TableOutput = Annotated[
    Path,
    Option(
        "--output",
        "-o",
        metavar="OUT",
        show_default=False,
        help="The .csv, .tsv, .jsonl, .xlsx or .parquet file to write. By default, CSV is printed "
        "to standard output.",
    ),
]

Articles = Annotated[
    Path,
    Argument(
        metavar="ARTICLES", help="A table of articles, with the columns id, source_ids and text."
    ),
]
Sources = Annotated[
    Path, Argument(metavar="SOURCES", help="A table of sources, with the columns id and text.")
]
Encoder = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="Also compare sentences by meaning, with a sentence-transformers model. Give the "
        "model's name or folder, or 'default'.",
    ),
]
RewordingEncoder = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="Find reworded passages with a sentence-transformers model. Give the model's name or "
        "folder, or 'default'. A multilingual model also finds translations.",
    ),
]
Overwrite = Annotated[
    bool,
    Option(
        "--overwrite",
        help="Replace an output file that you name, even if textsim did not write it or you have "
        "edited it.",
    ),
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
        with within(bound_of(workers)):
            yield Placement(workers=workers)
        return
    if workers is not None:
        raise InputError(
            "--workers cannot be used with --scheduler, because a Dask cluster has its own "
            "workers. Leave --workers out."
        )
    from ..scoring.execution.cluster import connect

    with closing(connect(scheduler)) as client:
        yield Placement(client=client)
