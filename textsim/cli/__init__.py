"""The command line: parse the arguments, call the library, print."""

import logging
import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

import textsim

from ..basics.errors import InputError
from ..basics.validation import IN_SHELL, did_you_mean
from ..files.output.terminal import escaped
from .annotate import agreement, annotate
from .attribute import attribute, calibrate
from .commands import Command
from .compare import compare
from .compile import compile
from .corpus_score import corpus_score
from .dedupe import dedupe
from .evaluate import evaluate
from .experiment import experiment
from .fetch import fetch
from .fit import fit
from .index import index
from .interrupts import hearing_interrupts
from .label import label
from .match import match
from .measures import measures
from .scan import scan
from .score import score
from .search import search

_FAULT = 70  # EX_SOFTWARE in sysexits.h

_app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_OF_PAIRS = (compare, score, corpus_score, evaluate, fit)
_OF_LISTS = (search, index, dedupe, match)
_OF_DOCUMENTS = (scan, attribute, label, annotate, agreement, calibrate)
for _command in (*_OF_PAIRS, *_OF_LISTS, *_OF_DOCUMENTS, experiment, measures, fetch, compile):
    _app.command(cls=Command)(_command)


def _print_version(asked: bool) -> None:
    if asked:
        print(textsim.__version__)
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_print_version, help="Print the version.")


@_app.callback()
def _textsim(version: Annotated[bool, _VERSION] = False) -> None:
    """Measure how similar texts are in content, structure and style.

    Run `textsim COMMAND --help` to see the options of a command, with an example.
    """


def _explained(error: OSError) -> str:
    if not error.filename:
        return f"{error.strerror}." if error.strerror else str(error)
    remedy = ""
    if isinstance(error, IsADirectoryError):
        remedy = " Name a file in it."
    elif isinstance(error, FileNotFoundError):
        folder, name = os.path.split(str(error.filename))
        with suppress(OSError):
            remedy = did_you_mean(name, set(os.listdir(folder or ".")) - {name})
    return f"{error.filename}: {error.strerror}.{remedy}"


class _Notices(logging.StreamHandler):  # type: ignore[type-arg]
    def format(self, record: logging.LogRecord) -> str:
        return escaped(super().format(record))


def main(arguments: list[str] | None = None) -> None:
    log, notices = logging.getLogger("textsim"), _Notices(sys.stderr)
    log.setLevel(logging.INFO)
    log.addHandler(notices)
    log.propagate = False
    in_shell = IN_SHELL.set(True)
    try:
        with hearing_interrupts():
            _app(arguments, prog_name="textsim")
    except OSError as error:
        sys.exit(escaped(f"Error: {_explained(error)}"))
    except (InputError, ImportError) as error:
        sys.exit(escaped(f"Error: {error}"))
    except MemoryError:
        sys.exit("Error: There is not enough memory. Give fewer or shorter texts at a time.")
    except Exception as error:
        if os.environ.get("TEXTSIM_TRACEBACK"):
            raise
        log.error(
            "Error: %r, which is a bug in textsim or in a plugin. To see the traceback, set "
            "TEXTSIM_TRACEBACK=1.",
            error,
        )
        sys.exit(_FAULT)
    finally:
        IN_SHELL.reset(in_shell)
        log.removeHandler(notices)
