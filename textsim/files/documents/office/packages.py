"""Word and OpenDocument files, which are zipped XML."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...unpacking import xml_parts
from ..document import Unreadable

MOST_XML = 100_000_000  # bytes; parsed, it takes tens of times as much


@contextmanager
def opened(path: Path, program: str) -> Iterator[zipfile.ZipFile]:
    with path.open("rb") as stream:
        try:
            with zipfile.ZipFile(stream) as package:
                if sum(xml_parts(package).values()) > MOST_XML:
                    limit = f"Its text and layout unpack to over {MOST_XML // 10**6} MB."
                    raise Unreadable(path, "too large", f"{limit} Save it as plain text.")
                yield package
        except Unreadable:
            raise
        except Exception as error:  # of any kind, from zip, XML or what the XML lacks
            raise Unreadable(path, "damaged", f"Save it again from {program}.") from error


def parsed(package: zipfile.ZipFile, name: str) -> Any:
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
    )
    return etree.fromstring(package.read(name), parser)
