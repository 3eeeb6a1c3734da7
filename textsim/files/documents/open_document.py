"""An .odt file's text as LibreOffice shows it, by OpenDocument 1.3."""

import re
from pathlib import Path
from typing import Any, BinaryIO

from . import packages
from .document import SMALLEST_SEEN, Document, Draft, Unreadable, is_white_hex
from .packages import attributes, parsed, tag

_UNSEEN = {"annotation", "tracked-changes", "ruby-text", "note-citation", "title", "desc"}
_UNSEEN |= {"binary-data", "hidden-text"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}

Look = dict[str, str]  # a style's properties


def read(stream: BinaryIO, path: Path) -> Document:
    with packages.opened(stream, path, "LibreOffice") as package:
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise Unreadable(path, "password", "Save a copy with no password.")
        content = parsed(package, "content.xml")
        shared = [parsed(package, "styles.xml")] if "styles.xml" in package.NameToInfo else []
        styles = {
            attributes(s).get("name"): s for r in (*shared, content) for s in r.iter("{*}style")
        }
        draft, waiting = Draft(), [content.find("{*}body")]
        while waiting:  # the notes come last
            _read(waiting.pop(0), {}, styles, draft, waiting)
        return draft.finished()


def _read(element: Any, look: Look, styles: dict[Any, Any], draft: Draft, notes: list[Any]) -> None:
    name, look = tag(element), _styled(look, attributes(element).get("style-name"), styles)
    draft.add(_CHARACTERS.get(name, ""))
    draft.pictures += name == "image"
    if name == "object":
        draft.notices.append("It has an embedded object, whose text is not read.")
    elif name == "text-box":
        draft.end_paragraph()
    _add(element.text, look, draft)
    for child in element:
        if tag(child) == "note-body":
            notes.append(child)
        elif tag(child) not in _UNSEEN:
            _read(child, look, styles, draft, notes)
        _add(child.tail, look, draft)
    if name in ("p", "h"):
        draft.end_paragraph("quotation" in look)


def _styled(look: Look, name: str | None, styles: dict[Any, Any]) -> Look:
    names: list[str] = []
    while name is not None and name in styles and name not in names:
        names.append(name)
        name = attributes(styles[name]).get("parent-style-name")
    for properties in (attributes(group) for own in reversed(names) for group in styles[own]):
        fill = properties.get("background-color", properties.get("fill-color", "transparent"))
        is_shaded = fill != "transparent" and not is_white_hex(fill)
        look = look | properties | ({"shaded": ""} if is_shaded else {})
    return look | {"quotation": ""} if "Quotations" in names else look


def _add(text: str | None, look: Look, draft: Draft) -> None:
    text = (text or "").replace("\n", " ")
    points = re.fullmatch(r"(\d*\.?\d+)pt", look.get("font-size", ""))
    if look.get("display") == "none" or (points and float(points[1]) < SMALLEST_SEEN):
        draft.hide(text, takes_room=False)
    elif is_white_hex(look.get("color")) and "shaded" not in look:
        draft.hide(text, takes_room=True)
    else:
        draft.add(text, is_raised=bool(re.match("super|[1-9]", look.get("text-position", ""))))
