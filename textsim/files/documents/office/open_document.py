"""An .odt file's text as LibreOffice shows it, by OpenDocument 1.3."""

import posixpath
import zipfile
from pathlib import Path
from typing import Any

from .. import equations
from ..document import Document, Unreadable
from ..draft import Draft
from ..elements import attributes, tag
from ..looks import Look, points
from . import packages
from .open_document_styles import Styles

_UNSEEN = {"annotation", "tracked-changes", "ruby-text", "note-citation", "number", "script"}
_UNSEEN |= {"covered-table-cell"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_NOT_PROSE = {"h", "list-item", "table-cell", "index-body"}
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
_OBJECTS = ("object", "object-ole")


def read(path: Path) -> Document:
    with packages.opened(path, "LibreOffice") as package:
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise Unreadable(path, "password", "Save a copy with no password.")
        return _Reader(package).document()


class _Reader:
    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package, self._content = package, packages.parsed(package, "content.xml")
        self._styles = Styles([*self._roots("styles.xml"), self._content])

    def document(self) -> Document:
        body, draft = self._content.find("{*}body"), Draft()
        self._read(body, self._styles.page, draft, is_text=False)
        return draft.finished()

    def _read(self, element: Any, look: Look, draft: Draft, is_text: bool) -> None:
        """Characters are text only in a paragraph. Elsewhere they are settings or descriptions."""
        name = tag(element)
        if name in _UNSEEN:
            return
        look, children = self._look(element, look), list(element)
        if name == "note-body":
            look, draft, is_text = self._styles.page, draft.note(look), False
        elif name in _CHARACTERS:
            draft.add(_CHARACTERS[name], look)
        elif _is_drawn(element):
            if name in _OBJECTS:
                return self._embed(element, draft)
            if name == "image":
                size = attributes(element.getparent())
                draft.add_picture(points(size.get("width"), {}), points(size.get("height"), {}))
            elif name == "frame":  # the rest are stand-ins for the first
                children = children[:1]
            draft, is_text = draft if name in ("frame", "a") else draft.box(), False
        is_text = is_text or name in ("p", "h")
        if is_text and element.text:
            draft.add(element.text.replace("\n", " "), look)
        for child in children:
            self._read(child, look, draft, is_text)
            if is_text and child.tail:
                draft.add(child.tail.replace("\n", " "), look)
        if name in ("p", "h"):
            draft.end_paragraph(look)

    def _embed(self, element: Any, draft: Draft) -> None:
        part = posixpath.normpath(f"{attributes(element).get('href')}/content.xml")
        roots = [*self._roots(part), *element]
        if roots and tag(roots[0]) == "math":
            draft.add_equation(equations.of_mathml(roots[0]))
        else:
            draft.cannot_read("an embedded object")

    def _look(self, element: Any, look: Look) -> Look:
        name, own = tag(element), attributes(element)
        family = "graphic" if _is_drawn(element) else _FAMILIES.get(name, name)
        if family == "graphic":  # its letters take nothing from the paragraph that holds it
            look = Look(is_hidden=look.is_hidden, is_shaded=look.is_shaded)
        if family == "paragraph" or "style-name" in own:
            look = self._styles.applied(look, family, own.get("style-name"))
        switches = [own, *map(attributes, element.iterchildren("{*}hidden-paragraph"))]
        if own.get("display") == "none" or any(s.get("is-hidden") == "true" for s in switches):
            look = look._replace(is_hidden=True)
        return look.outside_prose() if name in _NOT_PROSE else look

    def _roots(self, part: str) -> list[Any]:
        return [packages.parsed(self._package, part)] if part in self._package.NameToInfo else []


def _is_drawn(element: Any) -> bool:
    return ":drawing:" in str(element.tag)
