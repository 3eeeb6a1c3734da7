"""From a file to its text, a block at a time."""

import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

import chardet

from ..basics.errors import InputError
from .compression import CODECS, DAMAGED, codec_of
from .notices import logger
from .unpacking import as_stream, unpacked

STANDARD_STREAM = Path("-")

# What editors and spreadsheets save in. Among all that chardet knows, "£5" reads as DOS's "ú5".
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253
    cp1254 cp1255 cp1256 cp1257 cp874 cp932 cp949 gb18030 big5 mac-roman"""
_DOCUMENT_FORMATS = (b"%PDF-", b"{\\rtf")  # which would pass for text
_NOT_UNICODE = "%s is not UTF-8, and was read as %s. If that is wrong, save it as UTF-8."
_BLOCK = 4 << 20  # bytes
_log = logger(__name__)


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_STREAM else str(path)


def read_text(path: Path) -> str:
    """The text in whatever encoding it was saved, with "\\n" at the end of each line."""
    return "".join(decoded(read_blocks(path, whole=True), name_of(path)))


def text_of(data: bytes, name: str) -> str:
    return "".join(decoded(iter([data]), name))


def read_blocks(path: Path, whole: bool = False) -> Iterator[bytes]:
    """With `whole`, the caller is going to keep them all."""
    if path == STANDARD_STREAM and sys.stdin is None:
        raise InputError("Standard input is closed. Pipe something in, or name a file.")
    with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else path.open("rb") as file:
        codec = codec_of(file)
        stream = unpacked(file, codec.reader, name_of(path), whole) if codec else file
        try:
            while block := stream.read(_BLOCK):
                yield block + stream.readline(_BLOCK)  # to the end of a character
        except DAMAGED as error:
            if getattr(error, "errno", None):  # the disk's, and not the content's
                raise
            raise InputError(
                f"{name_of(path)} is cut short or damaged. Download or copy it again."
            ) from error


def suffix_of(path: Path) -> str:
    """In lower case, and without a last one such as ".gz"."""
    name = Path(path.name.lower())
    return (Path(name.stem) if name.suffix in CODECS else name).suffix


def decoded(blocks: Iterator[bytes], name: str) -> Iterator[str]:
    """Whole lines at a time, in the encoding of the first block. Any other byte is an error."""
    head = next(blocks, b"")
    guess = chardet.detect(head, max_bytes=len(head) + 1, include_encodings=_ENCODINGS.split())
    encoding = guess["encoding"] or "utf-8"  # a few colour codes are enough for it to name none
    if head.startswith(_DOCUMENT_FORMATS) or (b"\0" in head and not guess["encoding"]):
        raise InputError(f"{name} is not a text file. Save it as plain text or as CSV, in UTF-8.")
    if not encoding.lower().startswith("utf"):
        if head.isascii():  # any code page would fit, and would then accept whatever follows
            encoding = "utf-8"
        else:
            _log.warning(_NOT_UNICODE, name, encoding)
    text = io.TextIOWrapper(as_stream(chain([head], blocks)), encoding)
    try:
        while block := text.read(_BLOCK) + text.readline():
            yield block
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 30) : error.end + 10].decode(encoding, "replace")
        raise InputError(
            f"{name} starts as {encoding}, but {near!r} is not valid in it. Save it as UTF-8."
        ) from None
