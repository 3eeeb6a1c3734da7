"""The command line: parse the arguments, run one job, and print its result."""

import logging
import os
import sys
from contextlib import suppress

from ..basics.errors import InputError
from ..basics.validation import IN_SHELL, did_you_mean
from ..files.output.terminal import escaped
from .commands import COMMANDS, application
from .interrupts import hearing_interrupts

_FAULT = 70  # EX_SOFTWARE in sysexits.h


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
    arguments = sys.argv[1:] if arguments is None else arguments
    asked = [name for name in arguments[:1] if name in COMMANDS]  # the others need not be imported
    log, notices = logging.getLogger("textsim"), _Notices(sys.stderr)
    log.setLevel(logging.INFO)
    log.addHandler(notices)
    log.propagate = False
    in_shell = IN_SHELL.set(True)
    try:
        with hearing_interrupts():
            application(asked or COMMANDS)(arguments, prog_name="textsim")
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
