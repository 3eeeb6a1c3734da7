"""Which sentence encoder a caller means."""

import os

from ...basics.paths import PathLike, is_path

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

Encoder = bool | PathLike | None


def encoder_name(encoder: Encoder) -> str | None:
    if encoder is None or isinstance(encoder, bool):
        return DEFAULT_ENCODER if encoder else None
    if not is_path(encoder) or encoder == "":
        raise TypeError(f"encoder must be True, or a model's name or folder, not {encoder!r}.")
    return os.fspath(encoder)
