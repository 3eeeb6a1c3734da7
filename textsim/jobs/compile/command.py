"""The options of `textsim compile`."""

from ..commands import Command
from ..result import Printout
from .job import compile_kernels


def _compile() -> Printout:
    compile_kernels()
    return Printout(["The compiled code is ready."])


COMMAND = Command(
    _compile,
    """Compile textsim's inner loops now, so that no later run waits for the compiler.

    Run this while you build a container image. It takes a minute or two. Scores are the same
    without it.
    """,
)
