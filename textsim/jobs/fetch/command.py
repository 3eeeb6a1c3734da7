"""The options of `textsim fetch`."""

from ..commands import Argument, Command
from .job import fetch_all

COMMAND = Command(
    fetch_all,
    """List or download data sets and language resources.

    \b
    Example:
      textsim fetch wordnet stsb
    """,
    names=Argument(
        list[str],
        "[NAME]...",
        "The names to download. Leave them out to list everything that is available.",
    ),
)
