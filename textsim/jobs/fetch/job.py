"""Lists the downloads, or gets some."""

from rich.filesize import decimal
from rich.table import Column

from ...reports import terminal
from ...resources.catalogue import Resource, resource, resources
from ...resources.downloads import fetch
from ...resources.folders import data_folder
from ..result import Printout


def fetch_all(names: list[str] | None = None) -> Printout | None:
    for wanted in list(map(resource, names or ())):  # a misspelt name stops the run at once
        print(f"{wanted.name}: {fetch(wanted.name)}", flush=True)
    return None if names else _listed()


def _listed() -> Printout:
    first = Column("Name", no_wrap=True), Column("Size", justify="right", no_wrap=True)
    columns = [*first, *map(Column, ["State", "Licence", "What it is"])]
    rows = ([r.name, decimal(r.size), _state(r), r.licence, r.about] for r in resources().values())
    where = f"\nDownloads go to {data_folder()} (TEXTSIM_DATA)."
    return Printout([terminal.table(columns, rows), where])


def _state(entry: Resource) -> str:
    missing = entry.missing()
    if not missing:
        return "present"
    if entry.way:
        return "no public address"
    return "absent" if missing == entry.files else "incomplete"
