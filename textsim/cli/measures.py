"""`textsim measures`"""

import logging
import textwrap
from typing import Annotated

from rich.table import Column
from typer import Argument, Option

import textsim

from ..basics.validation import check_choice
from ..measures.base import DIMENSIONS
from ..measures.catalogue import Description, describe
from ..reports import terminal
from . import printing

_log = logging.getLogger(__name__)


def measures(
    name: Annotated[
        str | None,
        Argument(metavar="[NAME]", help="The measure to explain. Leave it out to list them all."),
    ] = None,
    dimension: Annotated[
        str | None,
        Option(help="List only the measures of one dimension: content, structure or style."),
    ] = None,
) -> None:
    """List the measures, or explain one of them.

    \b
    Example:
      textsim measures rouge-l
    """
    if name is not None:
        _explain(describe(name))
        return
    if dimension is not None:
        check_choice("--dimension", dimension, DIMENSIONS)
    rows = []
    for listed in textsim.available():
        try:
            description = describe(listed)
        except ImportError as error:  # one broken plugin must not hide the rest
            _log.warning("%s", error)
            continue
        if dimension in (None, description.dimension):
            rows.append((description.dimension, listed, [description.summary]))
    printing.show(terminal.by_dimension([Column("What it compares")], rows))


def _explain(description: Description) -> None:
    fields = {
        description.name: description.summary,
        "Dimension": description.dimension,
        "Direction": description.direction,
        "Parameters": ", ".join(description.parameters) or "none",
        **description.fields,
    }
    lines = [textwrap.fill(f"{k}: {v}", 80, subsequent_indent="  ") for k, v in fields.items()]
    printing.show("\n".join([*lines, "", description.example]).strip())
