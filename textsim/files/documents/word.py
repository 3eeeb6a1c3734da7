"""A .docx file's text as Word shows it, by ECMA-376.

No library for it tells hidden or white text from the rest, and none reads every kind of field.
"""

import email
import io
import posixpath
import zipfile
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ..decoding import text_of
from . import markup, packages, rich_text
from .document import SMALLEST_SEEN, Document, Draft, Unreadable, is_white_hex
from .packages import attributes, parsed, tag

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # an old .doc, or a .docx that is encrypted
# Deleted text, furigana, a drawing's older copy, and properties.
_UNSEEN = {"del", "moveFrom", "rt", "Fallback", "pPr", "rPr", "sectPr", "sdtPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_READ = {"object": "an embedded object", "relIds": "a diagram", "subDoc": "a linked document"}
_OFF = ("0", "false", "off")


class _Look(NamedTuple):
    is_hidden: bool = False
    is_tiny: bool = False
    is_white: bool = False
    is_shaded: bool = False  # so that white text shows
    is_raised: bool = False
    is_quotation: bool = False

    def changed(self, properties: Any) -> "_Look":
        look = self
        for element in () if properties is None else properties:
            name, values = tag(element), attributes(element)
            value = values.get("val", "true")
            if name == "vanish":
                look = look._replace(is_hidden=value not in _OFF)
            elif name == "sz" and value.isdecimal():  # in half points
                look = look._replace(is_tiny=int(value) < 2 * SMALLEST_SEEN)
            elif name == "color":
                look = look._replace(is_white=is_white_hex(value))
            elif name == "vertAlign":
                look = look._replace(is_raised=value == "superscript")
            elif (name == "shd" and _is_coloured(values.get("fill"))) or (
                name == "highlight" and value not in ("none", "white")
            ):
                look = look._replace(is_shaded=True)
        return look


def _is_coloured(fill: str | None) -> bool:
    return fill not in (None, "auto") and not is_white_hex(fill)


def read(stream: BinaryIO, path: Path) -> Document:
    if stream.read(4) == _COMPOUND_FILE:
        remedy = "Open it in Word, and save it as .docx with no password."
        raise Unreadable(path, "password, or an old .doc", remedy)
    with packages.opened(stream, path, "Word") as package:
        return _Reader(package, path).document()


class _Reader:
    def __init__(self, package: zipfile.ZipFile, path: Path) -> None:
        self._package, self._path, self._draft = package, path, Draft()
        [self._main] = [
            name for kind, name in self._related("").values() if kind == "officeDocument"
        ]
        self._parts = self._related(self._main)
        styles = (style for root in self._roots("styles") for style in root.iterfind("{*}style"))
        self._styles = {attributes(style).get("styleId"): style for style in styles}

    def document(self) -> Document:
        root = parsed(self._package, self._main)
        colours = (attributes(page).get("color") for page in root.iterfind("{*}background"))
        look = _Look(is_shaded=any(map(_is_coloured, colours)))
        for part in (root, *self._roots("footnotes"), *self._roots("endnotes")):
            self._read(part, look)
        return self._draft.finished()

    def _read(self, parent: Any, look: _Look) -> None:
        draft = self._draft
        for element in parent:
            name = tag(element)
            if name == "t":
                if look.is_hidden or look.is_tiny:
                    draft.hide(element.text or "", takes_room=False)
                elif look.is_white and not look.is_shaded:
                    draft.hide(element.text or "", takes_room=True)
                else:
                    draft.add(element.text or "", look.is_raised)
            elif name in _CHARACTERS:
                draft.add(_CHARACTERS[name])
            elif name in ("r", "p", "tc", "tbl"):
                own = self._styled(look, element.find(f"{{*}}{name}Pr"))
                self._read(element, own)
                if name == "p":
                    draft.end_paragraph(own.is_quotation)
            elif name == "txbxContent":  # its shape may have any colour
                draft.end_paragraph()
                self._read(element, _Look(is_hidden=look.is_hidden, is_shaded=True))
            elif name == "altChunk":
                self._include(self._parts[attributes(element)["id"]][1])
            elif name not in _UNSEEN:
                draft.pictures += name in ("blip", "imagedata")
                if name in _NOT_READ:
                    draft.notices.append(f"It has {_NOT_READ[name]}, whose text is not read.")
                self._read(element, look)

    def _styled(self, look: _Look, properties: Any) -> _Look:
        if properties is None:
            return look
        styles, link = [], next((e for e in properties if tag(e).endswith("Style")), None)
        while (
            link is not None
            and (style := self._styles.get(attributes(link).get("val"))) is not None
        ):
            if style in styles:
                break
            styles.append(style)
            link = style.find("{*}basedOn")
        for style in reversed(styles):
            look = look.changed(style.find("{*}pPr")).changed(style.find("{*}rPr"))
            fills = (attributes(shading).get("fill") for shading in style.iter("{*}shd"))
            names = " ".join(attributes(name).get("val", "") for name in style.iterfind("{*}name"))
            look = look._replace(
                is_shaded=look.is_shaded or any(map(_is_coloured, fills)),
                is_quotation=look.is_quotation or "quot" in names.lower(),
            )
        return look.changed(properties)

    def _include(self, name: str) -> None:
        """A file that Word merges in when it opens this one."""
        suffix, is_small = (
            Path(name).suffix.lower(),
            self._package.getinfo(name).file_size < packages.MOST_XML,
        )
        data = self._package.read(name) if is_small else b""
        if suffix in (".mht", ".mhtml"):
            pages = (
                p
                for p in email.message_from_bytes(data).walk()
                if p.get_content_subtype() == "html"
            )
            data, suffix = b"".join(bytes(page.get_payload(decode=True)) for page in pages), ".html"
        if data and suffix in (".htm", ".html", ".xhtml"):
            self._draft.include(markup.of_html(text_of(data, str(self._path)), self._path))
        elif data and suffix == ".txt":
            self._draft.include(Document(text_of(data, str(self._path))))
        elif data and suffix == ".rtf":
            self._draft.include(rich_text.read(io.BytesIO(data), self._path))
        else:
            self._draft.notices.append(
                "A file within it is not read. Open it in Word, and save it again."
            )

    def _roots(self, wanted: str) -> list[Any]:
        return [
            parsed(self._package, name) for kind, name in self._parts.values() if kind == wanted
        ]

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """By their ids: the kind and the name of each part that this one refers to."""
        folder, file = posixpath.split(part)
        name = posixpath.join(folder, "_rels", f"{file}.rels")
        links = parsed(self._package, name) if name in self._package.NameToInfo else []
        return {
            link.get("Id"): (
                link.get("Type").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/"),
            )
            for link in links
        }
