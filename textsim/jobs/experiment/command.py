"""The options of `textsim experiment`."""

import tomllib
from functools import wraps
from pathlib import Path
from typing import Any

from rich.table import Column

from ...files.decoding import STANDARD_STREAM, read_text
from ...files.output.target import Output
from ...reports import terminal
from .. import options
from ..commands import Argument, Command, Option
from ..result import Printout
from .job import experiment
from .reading import about, read_setup, shipped


@wraps(experiment)
def _experiment(setup: str | None = None, show: bool = False, **given: Any) -> Any:
    if setup is None:
        setups = {n: about(tomllib.loads(read_text(path))) for n, path in shipped().items()}
        columns = Column("Setup", style="bold"), Column("About")
        table = terminal.grouped(columns, [(name, [words]) for name, words in setups.items()])
        return Printout([table], {"setups": [{"name": n, "about": a} for n, a in setups.items()]})
    if show:
        return Output(STANDARD_STREAM).write_text(read_setup(setup).text)
    return experiment(setup, **given)


COMMAND = Command(
    _experiment,
    """Run an experiment and compare it with published results.

    A setup is a TOML file that names a corpus and the systems to test on it.

    \b
    Example:
      textsim experiment wikipedia-rewrite --system ferret -o results
    """,
    setup=Argument(
        str,
        "[NAME|SETUP.toml]",
        "The name of a built-in setup, or your own setup file. Leave it out to list the built-in "
        "setups.",
    ),
    output=Option(Path, "FOLDER", flags="--output -o"),
    systems=Option(
        list[str],
        "NAME",
        "Run only this system. Repeat the option to run several.",
        flags="--system",
    ),
    show=Option(
        bool, help="Print the setup instead of running it, so that you can copy and edit it."
    ),
    data=Option(Path, "PATH"),
    labels=Option(Path, "PATH"),
    as_json=options.JSON,
    **options.CORES,
    overwrite=Option(bool),
)
