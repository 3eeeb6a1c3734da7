"""From a file to its text, a block at a time."""

import codecs
import gzip
import io
import logging
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

import chardet

from ..basics.errors import InputError
from .unpacking import unpacked

STANDARD_STREAM = Path("-")

# What editors and spreadsheets save in. Among all that chardet knows, "£5" reads as DOS's "ú5".
_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254
    cp1255 cp1256 cp1257 cp874 cp932 cp949 gb18030 big5 mac-roman"""
_DOCUMENT_FORMATS = (b"%PDF-", b"{\\rtf")  # which would pass for text
_BLOCK = 4 << 20  # bytes
_log = logging.getLogger(__name__)


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_STREAM else str(path)


def read_text(path: Path) -> str:
    """The text in whatever encoding it was saved, with "\\n" at the end of each line."""
    return "".join(decoded(read_blocks(path, whole=True), name_of(path)))


def text_of(data: bytes, name: str) -> str:
    return "".join(decoded([data], name))


def read_blocks(path: Path, whole: bool = False) -> Iterator[bytes]:
    """With `whole`, the caller is going to keep them all."""
    if path == STANDARD_STREAM and sys.stdin is None:
        raise InputError("Standard input is closed. Pipe something in, or name a file.")
    with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else path.open("rb") as file:
        stream = unpacked(file, gzip.open, name_of(path), whole) if is_gzipped(file) else file
        try:
            while block := stream.read(_BLOCK):
                # To the end of a character. UTF-16 and UTF-32, which have zeros, are there already.
                yield block if b"\0" in block else block + stream.readline(_BLOCK)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InputError(
                f"{name_of(path)} is cut short or damaged. Download or copy it again."
            ) from error


def is_gzipped(file: Any) -> bool:
    return hasattr(file, "peek") and file.peek(2).startswith(b"\x1f\x8b")


def suffix_of(path: Path) -> str:
    """In lower case, and without a last ".gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def decoded(blocks: Iterable[bytes], name: str) -> Iterator[str]:
    """Whole lines at a time. The encoding is that of the first block that is not plain ASCII."""
    encoding, decoder = None, codecs.getincrementaldecoder("ascii")()
    newlines, unfinished, before = io.IncrementalNewlineDecoder(None, translate=False), "", 0
    lone_return = None
    for block in chain(blocks, [b""]):
        if not encoding and (not block.isascii() or (not before and _may_be_binary(block))):
            encoding = _encoding(block, name)
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = newlines.decode(decoder.decode(block, not block), not block)
        except UnicodeDecodeError as error:
            raise InputError(
                f"{name} looks like {encoding}, but byte {before + error.start:,} is not valid in "
                "that encoding. Save it as UTF-8."
            ) from None
        if "\r" in (text := text.replace("\r\n", "\n")):
            lone_return = lone_return or _meaning_of_return(text, name)
            text = text.replace("\r", lone_return)
        before, end = before + len(block), text.rfind("\n") + 1
        end = end if len(block) >= _BLOCK else len(text)  # only the last block is short
        if end or not block:
            yield unfinished + text[:end]
            unfinished = ""
        unfinished += text[end:]


def _meaning_of_return(text: str, name: str) -> str:
    """Old Macs end lines with a carriage return. Among line feeds, one is a stray."""
    unquoted = "".join(text.split('"')[::2])  # their spreadsheets keep line feeds within a cell
    if text.count("\r") >= text.count("\n") or "\n" not in unquoted:
        return "\n"
    _log.warning("%s has a carriage return within a line, which is read as a space.", name)
    return " "


def _may_be_binary(block: bytes) -> bool:
    return b"\0" in block or block.startswith(_DOCUMENT_FORMATS)


def _encoding(block: bytes, name: str) -> str:
    guess = chardet.detect(block, max_bytes=len(block), include_encodings=_ENCODINGS.split())
    encoding = guess["encoding"]
    if encoding is None or block.startswith(_DOCUMENT_FORMATS):
        raise InputError(f"{name} is not a text file. Save it as plain text or as CSV, in UTF-8.")
    if not block.isascii() and not encoding.lower().startswith("utf"):
        _log.warning(
            "%s is not UTF-8, and was read as %s. If that is wrong, save it as UTF-8.",
            name,
            encoding,
        )
    return encoding
