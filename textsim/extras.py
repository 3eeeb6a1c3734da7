"""Importing what only an extra installs."""

from importlib import import_module
from typing import Any


class MissingExtra(ImportError):
    pass


def extra(module: str, name: str) -> Any:
    """Imports a module that one of textsim's extras installs."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs {error.name or module}, which is not installed. In textsim's folder, run "
            f"`pip install '.[{name}]'`."
        ) from error
