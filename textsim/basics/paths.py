"""A path as a caller gives it."""

import os
from pathlib import Path
from typing import TypeGuard

PathLike = str | os.PathLike[str]


def as_path(given: PathLike) -> Path:
    return Path(os.path.expanduser(given))


def is_path(given: object) -> TypeGuard[PathLike]:
    return isinstance(given, str | os.PathLike)
