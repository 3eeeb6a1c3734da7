"""What a training has reached, kept so that an interrupted one goes on."""

import logging
import zipfile
from pathlib import Path

from ...combine import archive
from ...files.output import replacing
from .base import Saved

_log = logging.getLogger(__name__)


def read(path: Path | None) -> Saved | None:
    if path is None or not path.is_file():
        return None
    try:
        return dict(archive.read(path))
    except (zipfile.BadZipFile, LookupError, ValueError) as error:
        raise ValueError(f"{path} is damaged. Delete it, and it will be built again.") from error


def write(path: Path | None, state: Saved) -> None:
    if path is None:
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, "wb") as stream:
            archive.write(stream, state)
    except (OSError, archive.TooLarge) as error:
        _log.warning("Training goes on without the checkpoint %s: %s", path, error)
