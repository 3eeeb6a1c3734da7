"""A workbook's zip of XML, checked and in the form that openpyxl reads."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from .. import unpacking
from ..unpacking import TooLarge

_MOST_XML = 2_000_000_000  # bytes
_BLOCK = 4 << 20  # bytes
# "Strict Open XML Spreadsheet" has the same elements under other namespaces.
_STRICT = re.compile(
    rb"""(xmlns[:\w]*=["']http://)purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/"""
)
_TRANSITIONAL = rb"\1schemas.openxmlformats.org/\2/2006/"


@contextmanager
def readable(stream: BinaryIO, name: str) -> Iterator[IO[bytes]]:
    with ZipFile(stream) as archive:
        parts = unpacking.xml_parts(archive)
        if (size := sum(parts.values())) > _MOST_XML:
            raise TooLarge(
                f"{name} unpacks to {size / 1e9:,.1f} GB, but the limit for a workbook is "
                f"{_MOST_XML / 1e9:g} GB. Save it as CSV."
            )
        # All is read, since openpyxl would take a text of any length into memory.
        blocks = (block for part in parts for block in whole_tags(archive.open(part), name))
        if not sum(b"purl.oclc.org" in block and bool(_STRICT.search(block)) for block in blocks):
            yield stream
            return
        with tempfile.TemporaryFile() as copy:
            with ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as translated:
                for part in parts:
                    with translated.open(part, "w", force_zip64=True) as xml:
                        for block in whole_tags(archive.open(part), name):
                            xml.write(_STRICT.sub(_TRANSITIONAL, block))
            yield copy


def whole_tags(xml: IO[bytes], name: str) -> Iterator[bytes]:
    """Blocks that end between tags. The stream is closed after the last."""
    rest = bytearray()
    with xml:
        while block := xml.read(_BLOCK):
            if (cut := block.rfind(b"<")) >= 0:
                yield bytes(rest) + block[:cut]
                rest.clear()
            rest += block[max(cut, 0) :]
            if len(rest) > unpacking.LONGEST_LINE:
                raise TooLarge(
                    f"{name} has a text of over {unpacking.LONGEST_LINE / 1e6:g} MB, which is the "
                    "limit for a cell. Shorten it, or save the table as JSONL."
                )
    yield bytes(rest)
