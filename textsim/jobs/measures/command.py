"""The options of `textsim measures`."""

from ..commands import Argument, Command, Option
from .job import measures

COMMAND = Command(
    measures,
    """List the measures, or explain one of them.

    \b
    Example:
      textsim measures rouge-l
    """,
    name=Argument(str, "[NAME]", "The measure to explain. Leave it out to list them all."),
    dimension=Option(
        str, help="List only the measures of one dimension: content, structure or style."
    ),
)
