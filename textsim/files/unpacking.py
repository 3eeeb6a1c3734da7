"""Word and Excel files are zipped XML, and a small one can unpack to more than memory holds."""

import zipfile
from typing import BinaryIO


def xml_bytes(stream: BinaryIO) -> int:
    """As the file declares them, which zipfile then holds it to. Pictures are never read."""
    with zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
    return sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
