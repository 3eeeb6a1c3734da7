"""What model files of every kind share. docs/model-file.md describes it, and may never change."""

import os
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..files.output import replacing
from ..version import __version__
from . import archive

FORMAT = 1

_KINDS = {
    "combiner": "a model of pairs, from `textsim fit`",
    "article-model": "a model of articles, for `textsim attribute --model`",
    "grades": "a calibration, for `textsim attribute --grades`",
}
_DAMAGE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    EOFError,
    LookupError,
    MemoryError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
)

Loaded = TypeVar("Loaded")


class Unusable(Exception):
    """The file is whole, but cannot be used here."""


def save(path: str | os.PathLike[str], kind: str, content: dict[str, Any]) -> None:
    try:
        with replacing(Path(path).expanduser(), "wb") as stream:
            archive.write(
                stream, {"format": FORMAT, "kind": kind, "textsim": __version__} | content
            )
    except archive.TooLarge as error:
        raise ValueError(f"Cannot save {path}: {error}") from None


def load(path: Path, readers: Mapping[str, Callable[[dict[str, Any]], Loaded]]) -> Loaded:
    """`readers` has one for each kind that will do."""
    path.open("rb").close()  # a missing file is not a damaged one
    try:
        content = archive.read(path)
        if content["format"] > FORMAT or content["kind"] not in _KINDS:
            raise Unusable(
                f"it comes from a newer textsim ({content.get('textsim')}, format "
                f"{content['format']}), and this one reads up to format {FORMAT}. Upgrade textsim."
            )
        if content["kind"] not in readers:
            wanted = " or ".join(_KINDS[kind] for kind in readers)
            raise Unusable(f"it is {_KINDS[content['kind']]}. Give {wanted}.")
        with np.errstate(all="raise", under="ignore"):
            return readers[content["kind"]](content)
    except (Unusable, archive.TooLarge) as error:
        raise ValueError(f"Cannot load {path}: {error}") from None
    except _DAMAGE as error:
        raise ValueError(
            f"{path} is damaged, or is not a textsim model ({error!s:.200}). Copy it again, or "
            "write a new one."
        ) from error
