"""A .docx file's text as Word shows it, by ECMA-376.

No library for it tells hidden or white text from the rest, and none reads every kind of field.
"""

import email
import posixpath
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ...decoding import text_of
from .. import equations, symbols
from ..document import Document, Unreadable
from ..draft import Draft
from ..elements import attributes, tag
from ..looks import Look, points
from ..web import markup
from . import fields, packages, rich_text
from .word_styles import Styles, runs_on

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # an old .doc, or a .docx that is encrypted
# Deleted text, furigana, and properties.
_UNSEEN = {"del", "moveFrom", "rt", "pPr", "rPr", "sectPr", "sdtPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_READ = {"object": "an embedded object", "relIds": "a diagram", "subDoc": "a linked document"}
_EMU = {"": 1 / 12700}


def read(path: Path) -> Document:
    with path.open("rb") as stream:
        is_compound = stream.read(4) == _COMPOUND_FILE
    if is_compound:
        remedy = "Open it in Word, and save it as .docx with no password."
        raise Unreadable(path, "password, or an old .doc", remedy)
    with packages.opened(path, "Word") as package:
        return _Reader(package, path).document()


class _Reader:
    def __init__(self, package: zipfile.ZipFile, path: Path) -> None:
        self._package, self._path = package, path
        self._names = {_key(name): name for name in package.namelist()}
        [main] = [name for kind, name in self._related("").values() if kind == "officeDocument"]
        self._root, self._parts = self._parsed(main), self._related(main)
        self._styles = Styles(self._roots("styles"))
        pages = (attributes(page) for page in self._root.iterfind("{*}background"))
        self._page = self._styles.page(next(pages, {}).get("color"))
        self._notes = {
            (f"{tag(note)}Reference", attributes(note).get("id")): note
            for root in self._roots("footnotes") + self._roots("endnotes")
            for note in root
        }
        self._code = ""  # of the field that is open

    def document(self) -> Document:
        self._read(self._root, self._page, draft := Draft())
        return draft.finished()

    def _read(self, parent: Any, look: Look, draft: Draft) -> None:
        for element in parent:
            name = tag(element)
            if name in ("r", "p", "tc", "tbl"):
                own = self._styles.applied(look, element)
                if name == "tbl":
                    draft.end_paragraph(look)
                self._read(element, own, draft)
                if name == "tc" or (name == "p" and not runs_on(element)):
                    draft.end_paragraph(own)
            elif name in _UNSEEN:
                continue
            elif text := self._text(element):
                draft.add(text, look._replace(font="") if name == "sym" else look)
            elif name == "oMath":
                text = equations.of_office(element, lambda run: self._seen(run, look, draft))
                draft.add_equation(text + " " * (tag(parent) == "oMathPara"))
            elif name in ("footnoteReference", "endnoteReference"):
                note = self._notes.pop((name, attributes(element).get("id")), [])
                self._read(note, self._page, draft.note(look))
            elif name == "txbxContent":  # its shape may have any colour
                own = self._page._replace(is_hidden=look.is_hidden, is_shaded=True)
                self._read(element, own, draft.box())
            elif name == "AlternateContent":  # the same thing for newer and for older programs
                with_text = (own for own in element if own.find(".//{*}t") is not None)
                self._read(next(with_text, next(iter(element), [])), look, draft)
            elif name == "altChunk":
                self._include(self._parts[attributes(element)["id"]][1], draft)
            else:
                if name in ("blip", "imagedata"):
                    draft.add_picture(*_size(element))
                elif name in _NOT_READ:
                    draft.cannot_read(_NOT_READ[name])
                self._read(element, look, draft)

    def _text(self, element: Any) -> str:
        """What a part of a run stands for."""
        name = tag(element)
        if name == "t":
            return element.text or ""
        if name in ("sym", "symEx"):
            own = attributes(element)
            return symbols.in_font(chr(int(own.get("char", "20"), 16)), own.get("font", ""))
        if name == "instrText":
            self._code += element.text or ""
        elif name == "fldChar":
            code, self._code = self._code, ""
            return fields.shown_by(code) if attributes(element).get("fldCharType") == "end" else ""
        elif name == "fldSimple" and element.find(".//{*}t") is None:
            return fields.shown_by(attributes(element).get("instr", ""))
        return _CHARACTERS.get(name, "")

    def _seen(self, run: Any, look: Look, draft: Draft) -> str:
        return draft.seen("".join(map(self._text, run)), self._styles.applied(look, run))

    def _include(self, name: str, draft: Draft) -> None:
        """A file that Word merges in when it opens this one."""
        part, suffix = self._package.getinfo(self._names[name]), Path(name).suffix
        data = self._package.read(part) if part.file_size < packages.MOST_XML else b""
        draft.end_paragraph(self._page)
        if data and suffix in (".mht", ".mhtml"):
            for page in email.message_from_bytes(data).walk():
                if page.get_content_subtype() == "html":
                    markup.add_html(bytes(page.get_payload(decode=True)), self._path, draft)
        elif data and suffix in (".htm", ".html", ".xhtml"):
            markup.add_html(data, self._path, draft)
        elif data and suffix == ".txt":
            for paragraph in text_of(data, str(self._path)).split("\n\n"):
                draft.add(paragraph, Look())
                draft.end_paragraph(Look())
        elif data and suffix == ".rtf":
            rich_text.add(data, self._path, draft)
        else:
            draft.tell("A file within it is not read. Open it in Word, and save it again.")

    def _parsed(self, name: str) -> Any:
        return packages.parsed(self._package, self._names[name])

    def _roots(self, wanted: str) -> list[Any]:
        return [self._parsed(name) for kind, name in self._parts.values() if kind == wanted]

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """By their ids: the kind and the name of each part that this one refers to."""
        folder, file = posixpath.split(part)
        name = posixpath.join(folder, "_rels", f"{file}.rels")
        return {
            link.get("Id"): (
                link.get("Type").rpartition("/")[2],
                _key(posixpath.join(folder, link.get("Target"))),
            )
            for link in (self._parsed(name) if name in self._names else [])
        }


def _key(name: str) -> str:
    """A part's name is a URL's path, whose case does not count."""
    return posixpath.normpath(unquote(name).replace("\\", "/")).lstrip("/").lower()


def _size(picture: Any) -> tuple[float | None, float | None]:
    drawings = picture.iterancestors("{*}inline", "{*}anchor")
    extent = next((attributes(e) for own in drawings for e in own.iterfind("{*}extent")), {})
    return points(extent.get("cx"), _EMU), points(extent.get("cy"), _EMU)
