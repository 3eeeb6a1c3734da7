"""What a training has reached, kept so that an interrupted one goes on."""

import logging
import zipfile
import zlib
from pathlib import Path

from ...basics.arrays import State
from ...files.output.atomic import replacing
from ...storage import archive

_log = logging.getLogger(__name__)


def read(path: Path | None) -> State | None:
    if path is None or not path.is_file():
        return None
    try:
        return dict(archive.read(path.read_bytes()))
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error, LookupError, ValueError):
        _log.warning("The checkpoint %s cannot be read, so its training starts again.", path)
        return None


def write(path: Path | None, state: State) -> None:
    if path is None:
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            archive.write(stream, state)
    except (OSError, archive.TooLarge) as error:
        _log.warning("Training continues without the checkpoint %s: %s", path, error)
