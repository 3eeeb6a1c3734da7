"""An .rtf file's text as Word shows it, by RTF 1.9.1.

The libraries for it read deleted and hidden text, and know neither symbols nor indents.
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from .. import equations
from ..document import Document, Unreadable
from ..draft import Draft
from ..looks import Look
from . import fields
from .rich_text_groups import Group, Word, parsed
from .rich_text_tables import CHARACTER, PARAGRAPH, State, Tables

_CHARACTERS = {"~": " ", "_": "-", "line": "\n", "page": "\n", "column": "\n", "bullet": "•"}
_CHARACTERS |= {"emdash": "—", "endash": "–", "zwj": "\u200d", "zwnj": "\u200c"}
_CHARACTERS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_CHARACTERS |= dict.fromkeys(["tab", "emspace", "enspace", "qmspace"], " ")
_ENDS = {"par", "\n", "\r", "sect", "cell", "nestcell", "row"}
# What a word turns off.
_RESETS = {"plain": CHARACTER, "pard": PARAGRAPH, "ltrpar": {"rtlpar"}}
_RESETS |= {word: {"super"} for word in ("sub", "nosupersub")}
_RESETS |= {word: {"qc"} for word in ("ql", "qr", "qj")}
_TABLES = {"fonttbl", "colortbl", "stylesheet", "background"}
# Headers, settings, index entries, the labels of lists, and copies for older programs.
_UNSEEN = {part + side for part in ("header", "footer") for side in ("", "l", "r", "f")}
_UNSEEN |= {end + "ftn" + part for end in ("", "a") for part in ("sep", "sepc", "cn")}
_UNSEEN |= {"info", "listtable", "listoverridetable", "revtbl", "template", "annotation"}
_UNSEEN |= {"listtext", "pntext", "nonshppict", "nonesttables", "shprslt", "mmathPict", "objdata"}
_UNSEEN |= {"xe", "tc", "fldinst", "sn", "NeXTGraphic"}
# A group that starts with \* is skipped, unless the reader knows its word.
_KNOWN = {"footnote", "shpinst", "shptxt", "do", "dptxbxtext", "shppict", "ud", "cs", "fldrslt"}
_KNOWN |= {"moMath", "moMathPara", "result"}


def read(path: Path) -> Document:
    add(path.read_bytes(), path, draft := Draft())
    return draft.finished()


def add(source: bytes, path: Path, draft: Draft) -> None:
    try:
        root, is_closed = parsed(source)
        _Reader(root).story(root, {}, draft)
    except (LookupError, ValueError) as error:
        raise Unreadable(path, "damaged", "Save it again from your word processor.") from error
    if not is_closed:
        draft.tell("It is cut short, so its end may be missing. Get another copy.")


class _Reader:
    def __init__(self, root: Group) -> None:
        self._tables = Tables(root)
        self._cells: list[State] = [{}]  # those that the row defines
        self._cell = 0
        self._last: State = {}  # at the latest text

    def story(self, group: Group, state: State, draft: Draft) -> None:
        """Its last paragraph need not have an end of its own."""
        around = self._last, self._cells, self._cell
        self._read(group, state, draft)
        draft.end_paragraph(self._tables.paragraph(self._last))
        self._last, self._cells, self._cell = around

    def _read(self, group: Group, state: State, draft: Draft) -> None:
        for part in self._parts(group, state):
            if isinstance(part, Group):
                self._enter(part, state, draft)
            elif isinstance(part, str):
                draft.add(part, self._letters(state))
                self._last = dict(state)
            elif part.name in _ENDS:
                runs_on = _is_deleted(state) or state.get("v") or state.get("dropcapli")
                if part.name.endswith("cell") or not runs_on:
                    draft.end_paragraph(self._tables.paragraph(state))
                self._cell = 0 if part.name == "row" else self._cell + (part.name == "cell")
            elif part.name == "chftn" and not _is_deleted(state):
                draft.add_note_mark(self._letters(state))
            elif part.name == "trowd":
                self._cells = [{}]
            elif part.name == "cellx":
                self._cells.append({})
            elif part.name.startswith("cl"):
                self._cells[-1][part.name.removesuffix("raw")] = part.number or 0

    def _enter(self, group: Group, state: State, draft: Draft) -> None:
        name = group.name
        if name in _TABLES:
            self._tables.take(group)
        elif name == "pn":  # the old way to number a paragraph
            state["pn"] = 1
        elif name in _UNSEEN or (group[:1] == [Word("*", None)] and name not in _KNOWN):
            return
        elif name in ("footnote", "shptxt", "dptxbxtext"):
            if not _is_deleted(state):
                own: State = {word: state[word] for word in ("uc", "v") if word in state}
                if name == "footnote":
                    self.story(group, own, draft.note(self._letters(state)))
                else:
                    self.story(group, own | {"shptxt": 1}, draft.box())
        elif name == "pict":
            draft.add_picture(*(_length(group.words(), *own) for own in ("wx", "hy")))
        elif name == "sp":
            self._shape_property(group, state, draft)
        elif name in ("moMath", "moMathPara"):
            self._equation(group, dict(state), root := Element("oMath"), draft)
            draft.add_equation(equations.of_office(root, lambda run: "".join(run.itertext())))
        elif name == "upr":  # the same text without Unicode, and with it
            self._read(Group(group.groups("ud")), dict(state), draft)
        else:
            self._read(group, dict(state), draft)
            if name in ("field", "object"):
                self._stand_in(group, state, draft)

    def _stand_in(self, group: Group, state: State, draft: Draft) -> None:
        """For a field or an object that has stored no text as its result."""
        results = group.groups("fldrslt") + group.groups("result")
        if any(self._text(result, state).strip() for result in results):
            return
        if group.name == "object":
            draft.cannot_read("an embedded object")
        for code in group.groups("fldinst"):
            draft.add(fields.shown_by(self._text(code, state)), self._letters(state))

    def _shape_property(self, group: Group, state: State, draft: Draft) -> None:
        names = [own.label() for own in group.groups("sn")]
        for value in group.groups("sv"):
            if names == ["gtextUNICODE"]:
                self.story(value, state | {"shptxt": 1}, draft.box())
            elif names == ["pib"]:
                self._read(Group(value.groups("pict")), state, draft)

    def _equation(self, group: Group, state: State, parent: Element, draft: Draft) -> None:
        """Its words are the names of Office Math's elements, after an "m"."""
        element = parent
        for part in self._parts(group, state):
            if isinstance(part, Group):
                if part.name not in _UNSEEN and not part.name.startswith("bkmk"):
                    self._equation(part, dict(state), element, draft)
            elif isinstance(part, Word):
                if part.name[0] == "m" and part.number is None and element is parent:
                    element = SubElement(parent, part.name[1:])
            else:
                text = draft.seen(part, self._letters(state))
                element.set("val", element.get("val", "") + text)
                if text.strip() or element.tag == "r":
                    SubElement(element, "r").text = text

    def _text(self, group: Group, state: State) -> str:
        state = dict(state)
        return "".join(
            part if isinstance(part, str) else self._text(part, state)
            for part in self._parts(group, state)
            if not isinstance(part, Word) and not (isinstance(part, Group) and _is_data(part))
        )

    def _parts(self, group: Group, state: State) -> Iterator[str | Word | Group]:
        """With its text decoded. The words that set how text looks go into `state` instead."""
        for is_text, run in groupby(group, _is_text):
            parts: list[Any] = list(run)
            if is_text:
                text = self._decoded(parts, state)
                yield "" if _is_deleted(state) else text
                continue
            for part in parts:
                if isinstance(part, Group):
                    yield part
                elif part.name in CHARACTER or part.name in PARAGRAPH:
                    usual = 6 if part.name == "up" else 1
                    state[part.name] = usual if part.number is None else part.number
                elif part.name in _RESETS:
                    for word in _RESETS[part.name]:
                        state.pop(word, None)
                else:
                    yield part

    def _decoded(self, parts: list[bytes | Word], state: State) -> str:
        r"""After \u comes a stand-in for older programs, of as many characters as \uc says."""
        text, data, skipped = list[str](), bytearray(), 0
        for part in parts:
            if isinstance(part, bytes):
                data += part[skipped:]
                skipped = max(0, skipped - len(part))
            elif part.name == "uc":
                state["uc"] = max(0, part.number or 0)
            elif skipped and part.name != "u":
                skipped -= 1
            else:
                text.append(self._tables.decoded(bytes(data), state) if data else "")
                text.append(_CHARACTERS.get(part.name) or chr((part.number or 0) % 0x10000))
                data, skipped = bytearray(), state.get("uc", 1) * (part.name == "u")
        text.append(self._tables.decoded(bytes(data), state))
        # A character beyond the first plane is written as two halves.
        whole = "".join(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return whole.replace("\0", "")

    def _letters(self, state: State) -> Look:
        is_in_cell = state.get("intbl") and self._cell < len(self._cells)
        return self._tables.letters(state, self._cells[self._cell] if is_in_cell else {})


def _is_deleted(state: State) -> bool:
    return bool(state.get("deleted") or state.get("mvf"))


def _is_text(part: Word | bytes | Group) -> bool:
    if isinstance(part, Word):
        return part.name in _CHARACTERS or part.name in ("u", "uc")
    return isinstance(part, bytes)


def _is_data(group: Group) -> bool:
    return group.name == "pict" or group[:1] == [Word("*", None)]


def _length(picture: State, side: str, axis: str) -> float:
    """In points: as it should be shown, or else by its pixels."""
    length = picture.get(f"pic{side}goal", 0) / 20 or picture.get(f"pic{side}", 0)
    return length * picture.get(f"picscale{axis}", 100) / 100
