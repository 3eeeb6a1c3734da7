"""`textsim fetch`"""

from typing import Annotated

from rich.filesize import decimal
from rich.table import Column
from typer import Argument

import textsim

from ..reports import terminal
from ..resources.catalogue import Resource, resource, resources
from ..resources.folders import data_folder
from . import printing


def fetch(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME]...",
            help="The names to download. Leave them out to list everything that is available.",
        ),
    ] = None,
) -> None:
    """List or download data sets and language resources.

    \b
    Example:
      textsim fetch wordnet stsb
    """
    if not names:
        _list()
        return
    for wanted in list(map(resource, names)):  # a misspelt name stops the run before it starts
        print(f"{wanted.name}: {textsim.fetch(wanted.name)}", flush=True)


def _list() -> None:
    first = Column("Name", no_wrap=True), Column("Size", justify="right", no_wrap=True)
    columns = [*first, *map(Column, ["State", "Licence", "What it is"])]
    rows = ([r.name, decimal(r.size), _state(r), r.licence, r.about] for r in resources().values())
    printing.show(
        terminal.table(columns, rows), f"\nDownloads go to {data_folder()} (TEXTSIM_DATA)."
    )


def _state(entry: Resource) -> str:
    missing = entry.missing()
    if not missing:
        return "present"
    if entry.way:
        return "no public address"
    return "absent" if missing == entry.files else "incomplete"
