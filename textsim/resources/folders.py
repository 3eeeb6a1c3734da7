"""Where resources live."""

import os
import sys
from pathlib import Path

from platformdirs import user_cache_path

from ..basics.errors import MissingResource
from ..basics.paths import as_path

LEXICONS = ("wordnet", "wordnet_ic", "lin_thesaurus")  # among NLTK's corpora

_SYSTEM_FOLDERS = ("/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib")


def data_folder() -> Path:
    """What is downloaded. It may be shared between users, and read-only."""
    return _named_by("TEXTSIM_DATA") or user_cache_path("textsim") / "data"


def cache_folder() -> Path:
    """What is computed from other files, and can be deleted at any time."""
    return _named_by("TEXTSIM_CACHE") or user_cache_path("textsim") / "built"


def places_for(name: str) -> tuple[Path, Path]:
    """Where a file that a user names may be, in the order of looking."""
    return Path(name), data_folder() / name


def nltk_corpus(name: str, fetched_as: str) -> Path:
    """One of NLTK's corpora, as a folder or a zip file. Asking NLTK would take a second."""
    roots = [Path(root) for root in os.environ.get("NLTK_DATA", "").split(os.pathsep) if root]
    parents = [data_folder(), "~", *(Path(sys.prefix, part) for part in ("", "share", "lib"))]
    parents += filter(None, [os.environ.get("APPDATA"), *_SYSTEM_FOLDERS])
    for root in [*roots, *(Path(str(parent), "nltk_data") for parent in parents)]:
        for entry in (name, f"{name}.zip"):
            path = as_path(root) / "corpora" / entry
            if os.path.exists(path):
                return path
    raise MissingResource(
        f"NLTK's {name} data is not on this machine. Get it with `textsim fetch {fetched_as}`, or "
        "set NLTK_DATA to a folder that has it."
    )


def _named_by(variable: str) -> Path | None:
    return as_path(os.environ[variable]) if os.environ.get(variable) else None
