"""Importing what only an extra installs."""

import sys
from importlib import import_module
from typing import Any


class MissingExtra(ImportError):
    pass


def extra(module: str, name: str) -> Any:
    """Imports a module that one of textsim's extras installs.

    The message names this Python, whose pip then finds textsim installed and adds only the extra.
    """
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs {error.name or module}, which is not installed. Run "
            f"`{sys.executable} -m pip install 'textsim[{name}]'`."
        ) from error
