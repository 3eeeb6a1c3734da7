"""The formats in which a file may be compressed."""

import bz2
import gzip
import lzma
import re
import sys
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

DAMAGED = EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError


class Codec(NamedTuple):
    """The reader and the writer each wrap an open file, and leave it open."""

    start: bytes  # a pattern for a file's first bytes
    reader: Callable[..., Any]
    writer: Callable[..., Any]


def _gzip_writer(file: Any) -> Any:
    """With no name and no date, so that equal content gives an equal file."""
    return gzip.GzipFile("", "wb", 4, file, mtime=0)


# The writers' levels are low, since the higher ones would take longer than any job.
CODECS = {
    ".gz": Codec(rb"\x1f\x8b", gzip.open, _gzip_writer),
    ".bz2": Codec(rb"BZh\d(?:1AY&SY|\x17rE8P)", bz2.open, partial(bz2.open, mode="wb")),
    ".xz": Codec(rb"\xfd7zXZ\0", lzma.open, partial(lzma.open, mode="wb", preset=1)),
    ".zst": Codec(rb"\x28\xb5\x2f\xfd", zstd.open, partial(zstd.open, mode="wb")),
}


def codec_of(file: Any) -> Codec | None:
    """By the first bytes of an open file, which may be a pipe."""
    start = file.peek(10) if hasattr(file, "peek") else b""
    return next((codec for codec in CODECS.values() if re.match(codec.start, start)), None)
