"""Lists the measures, or explains one."""

import logging
import textwrap

from rich.table import Column

from ...basics.validation import check_choice
from ...measures.base import DIMENSIONS
from ...measures.catalogue import Description, describe
from ...measures.registry import available
from ...reports import terminal
from ..result import Printout

_log = logging.getLogger(__name__)


def measures(name: str | None = None, dimension: str | None = None) -> Printout:
    if name is not None:
        return Printout([_explained(describe(name))])
    if dimension is not None:
        check_choice("--dimension", dimension, DIMENSIONS)
    rows = []
    for listed in available():
        try:
            description = describe(listed)
        except ImportError as error:  # one broken plugin must not hide the rest
            _log.warning("%s", error)
            continue
        if dimension in (None, description.dimension):
            rows.append((description.dimension, listed, [description.summary]))
    return Printout([terminal.by_dimension([Column("What it compares")], rows)])


def _explained(description: Description) -> str:
    fields = {
        description.name: description.summary,
        "Dimension": description.dimension,
        "Direction": description.direction,
        "Parameters": ", ".join(description.parameters) or "none",
        **description.fields,
    }
    lines = [textwrap.fill(f"{k}: {v}", 80, subsequent_indent="  ") for k, v in fields.items()]
    return "\n".join([*lines, "", description.example]).strip()
