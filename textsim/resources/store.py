"""Arrays that are built once, kept in the cache, and memory-mapped after."""

import hashlib
import logging
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..basics.arrays import Array
from .folders import cache_folder

Arrays = dict[str, Array]

_log = logging.getLogger(__name__)


def stored(
    name: str, key: Iterable[object], build: Callable[[], Arrays], quiet: bool = False
) -> Arrays:
    """`key` is all that the arrays depend on: a version of `build`, its settings, and Paths."""
    digest = hashlib.sha256(repr(list(map(stamp, key))).encode()).hexdigest()[:16]
    folder = cache_folder() / f"{name}-{digest}"
    if folder.is_dir():
        with suppress(OSError, ValueError, EOFError):
            return _mapped(folder)
        shutil.rmtree(folder, ignore_errors=True)  # it is damaged
    if not quiet:
        _log.info("Building %s. This happens once.", name)
    arrays = build()
    try:
        _save(arrays, folder)
        return _mapped(folder)
    except OSError as error:
        if not folder.is_dir():  # else another process was first
            _log.warning(
                "Cannot save %s (%s). Set TEXTSIM_CACHE to a writable folder.", name, error
            )
        return arrays


def _mapped(folder: Path) -> Arrays:
    names = sorted((folder / "names").read_text().split())
    if names != sorted(file.stem for file in folder.glob("*.npy")) or not names:
        raise ValueError("an array is missing")
    # Copy-on-write: to numba, a read-only array is another type, to be compiled for again.
    return {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c")) for name in names}


def packed(strings: Iterable[str]) -> Array:
    """Strings without line breaks, as one array."""
    return np.frombuffer(
        "".join(f"{s}\n" for s in strings).encode("utf-8", "surrogatepass"), np.uint8
    )


def unpacked(array: Array) -> list[str]:
    return array.tobytes().decode("utf-8", "surrogatepass").split("\n")[:-1]


def stamp(part: object) -> object:
    """For a Path, what changes when its files do."""
    if not isinstance(part, Path):
        return part
    files = sorted(part.rglob("*")) if part.is_dir() else [part]
    return [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def _save(arrays: Arrays, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(".partial", dir=folder.parent))
    try:
        unfinished = scratch / folder.name  # with the usual permissions, unlike its parent
        unfinished.mkdir()
        for name, array in arrays.items():
            np.save(unfinished / f"{name}.npy", array, allow_pickle=False)
        (unfinished / "names").write_text("\n".join(arrays))
        unfinished.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
