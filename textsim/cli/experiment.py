"""`textsim experiment`"""

import tomllib
from pathlib import Path
from typing import Annotated

from rich.table import Column
from typer import Argument, Option

import textsim

from ..files.decoding import STANDARD_STREAM, read_text
from ..files.output.target import Output
from ..reports import terminal
from . import options, printing

_SETUP = Argument(
    metavar="[NAME|SETUP.toml]",
    help="The name of a built-in setup, or your own setup file. Leave it out to list the built-in "
    "setups.",
)
_OUTPUT = Option(
    "--output",
    "-o",
    metavar="FOLDER",
    help="Write the predictions, the plots and a report to this folder.",
)
_SYSTEM = Option(
    "--system", metavar="NAME", help="Run only this system. Repeat the option to run several."
)
_SHOW = Option(
    "--show", help="Print the setup instead of running it, so that you can copy and edit it."
)
_DATA = Option(
    metavar="PATH",
    help="The folder or archive that holds the corpus. By default, the corpus is downloaded.",
)
_LABELS = Option(
    metavar="PATH",
    help="The labels, for a corpus that comes without them: a label file for the napr setups, the "
    "ratings for li2006, or the folder file_index for METER.",
)


def experiment(
    name: Annotated[str | None, _SETUP] = None,
    output: Annotated[Path | None, _OUTPUT] = None,
    systems: Annotated[list[str] | None, _SYSTEM] = None,
    show: Annotated[bool, _SHOW] = False,
    data: Annotated[Path | None, _DATA] = None,
    labels: Annotated[Path | None, _LABELS] = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Run an experiment and compare it with published results.

    A setup is a TOML file that names a corpus and the systems to test on it.

    \b
    Example:
      textsim experiment wikipedia-rewrite --system ferret -o results
    """

    from ..jobs.experiment.reading import about, read_setup, shipped  # slow for the other commands

    if name is None:
        setups = {n: about(tomllib.loads(read_text(path))) for n, path in shipped().items()}
        if as_json:
            printing.show_json({"setups": [{"name": n, "about": a} for n, a in setups.items()]})
        else:
            columns = Column("Setup", style="bold"), Column("About")
            printing.show(terminal.grouped(columns, [(n, [a]) for n, a in setups.items()]))
    elif show:
        Output(STANDARD_STREAM).write_text(read_setup(name).text)
    else:
        with options.placement(workers, scheduler) as placement:
            result = textsim.experiment(
                name, systems=systems, data=data, labels=labels, output=output, **placement
            )
        printing.show_result(result, as_json)
