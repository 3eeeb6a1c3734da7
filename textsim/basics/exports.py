"""A package's public names, each listed once and imported on first use."""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from inspect import getsource


def exports(module: str) -> tuple[list[str], Callable[[], list[str]], Callable[[str], object]]:
    """`__all__`, `__dir__` and `__getattr__` for a module that has `from .x import y as y`.

    That is how type checkers know a public name. Under `if TYPE_CHECKING`, it costs no time.
    """
    owner = sys.modules[module]
    homes = {
        alias.name: "." * node.level + (node.module or "")
        for node in ast.walk(ast.parse(getsource(owner)))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.asname == alias.name
    }

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        home = import_module(f".{name}" if homes[name] == "." else homes[name], owner.__package__)
        found = vars(owner)[name] = home if homes[name] == "." else getattr(home, name)
        return found

    return [name for name in sorted(homes) if name[0] != "_"], lambda: sorted(homes), find
