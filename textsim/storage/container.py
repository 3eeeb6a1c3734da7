"""What model files of every kind share. What docs/reference/model-file.md says is fixed."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np

from ..basics.arrays import GREATEST
from ..basics.errors import InputError
from ..basics.paths import PathLike, as_path
from ..basics.version import __version__
from ..files.output.atomic import replacing
from . import archive
from .mapping import Overwritten, unchanged

FORMAT = 1

_KINDS = {
    "combiner": "a model of pairs, from `textsim fit`",
    "article-model": "a model of articles, for `textsim attribute --model`",
    "grades": "a calibration, for `textsim attribute --grades`",
    "index": "an index of texts, for `textsim search`",
}
# Two may be infinite; a measure and an index check their own.
_UNCHECKED = ("clip", "thresholds", "statistics", "kept")

Loaded = TypeVar("Loaded")


class Unusable(Exception):
    """The file is whole, but cannot be used here."""


def save(path: PathLike, kind: str, content: dict[str, Any]) -> None:
    try:
        with replacing(as_path(path)) as stream:
            write(stream, kind, content)
    except archive.TooLarge as error:
        raise InputError(f"Cannot save {path}: {error}") from None


def write(stream: IO[bytes], kind: str, content: dict[str, Any]) -> None:
    heading = {"format": FORMAT, "kind": kind, "textsim": __version__}
    archive.write(stream, heading | content, mapped=kind == "index")


def load(path: Path, readers: Mapping[str, Callable[[dict[str, Any]], Loaded]]) -> Loaded:
    """`readers` has one for each kind that will do."""
    path.open("rb").close()  # a missing file is not a damaged one
    try:
        content = archive.read(path if path.is_file() else path.read_bytes())
        if content["format"] > FORMAT or content["kind"] not in _KINDS:
            raise Unusable(
                f"it comes from a newer textsim ({content.get('textsim')}, format "
                f"{content['format']}), and this one reads up to format {FORMAT}. Upgrade textsim."
            )
        if content["kind"] not in readers:
            wanted = " or ".join(_KINDS[kind] for kind in readers)
            raise Unusable(f"it is {_KINDS[content['kind']]}. Give {wanted}.")
        _check_numbers(content)
        with unchanged(content.get("file")), np.errstate(all="raise", under="ignore"):
            return readers[content["kind"]](content)
    except (Unusable, archive.TooLarge) as error:
        raise InputError(f"Cannot load {path}: {error}") from None
    except (ImportError, Overwritten):
        raise
    except Exception as error:  # zip's codecs and numpy's parser each have errors of their own
        raise InputError(
            f"{path} is damaged, or is not a textsim model ({error!s:.200}). Copy it again, or "
            "write a new one."
        ) from error


def _check_numbers(content: Any) -> None:
    """A trial prediction would not reach them all."""
    if isinstance(content, dict):
        content = [value for key, value in content.items() if key not in _UNCHECKED]
    if isinstance(content, np.ndarray):
        content = [content.min(initial=0).item(), content.max(initial=0).item()]
    for value in content:
        if isinstance(value, dict | list | np.ndarray):
            _check_numbers(value)
        elif isinstance(value, int | float) and not abs(value) <= GREATEST:
            raise ValueError(f"it holds the number {value}")
