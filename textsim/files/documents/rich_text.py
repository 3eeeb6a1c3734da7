"""An .rtf file's text. striprtf reads it, once what a reader does not see is taken out."""

import re
from pathlib import Path
from typing import BinaryIO

from .document import SMALLEST_SEEN, Document, Draft, Unreadable, is_white

_COLOURS = re.compile(r"{\\colortbl([^}]*)")
_TOKEN = re.compile(r"\\'..|\\([a-z]+)(-?\d+)? ?|\\.|[{}]|[^\\{}]+", re.DOTALL)
_SHADING = ("highlight", "cb", "chcbpat", "cbpat", "clcbpat")
_RESETS = {"plain": ("v", "fs", "cf", *_SHADING[:3]), "pard": ("cbpat",), "row": ("clcbpat",)}
_APART = ("*", "fonttbl", "colortbl", "stylesheet", "info", "pict", "header", "footer")


def read(stream: BinaryIO, path: Path) -> Document:
    from striprtf.striprtf import rtf_to_text

    source, draft = stream.read().decode("latin-1").lstrip(), Draft()
    try:
        if not source.startswith("{\\rtf"):
            raise ValueError("no RTF")
        seen, hidden = _seen_and_hidden(source)
        text = rtf_to_text(seen, errors="replace")
        draft.hidden.append(rtf_to_text(hidden, errors="replace"))
    except (LookupError, TypeError, ValueError) as error:
        raise Unreadable(path, "damaged", "Save it again from your word processor.") from error
    # RTF writes a character beyond the first plane as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")
    for paragraph in text.split("\n"):
        draft.add(paragraph.replace("|", " "))  # striprtf's mark for the end of a cell
        draft.end_paragraph()
    draft.pictures = source.count("\\pict")
    for word, part in (("footnote", "footnotes"), ("shptxt", "text boxes")):
        if re.search(rf"\\{word}\b", source):
            draft.notices.append(f"Its {part} are not read. Save it as .docx.")
    return draft.finished()


def _seen_and_hidden(source: str) -> tuple[str, str]:
    table = _COLOURS.search(source)
    colours = [
        re.findall(r"\\(?:red|green|blue)(\d+)", c) for c in (table[1] if table else "").split(";")
    ]
    whites = {n for n, rgb in enumerate(colours) if len(rgb) == 3 and is_white(*map(int, rgb))}
    seen, hidden = [], []
    groups: list[dict[str, int]] = [{}]  # each with its control words so far
    for token in _TOKEN.finditer(source):
        written, word, look = token[0], token[1], groups[-1]
        if written in ("{", "}"):
            groups = [*groups, dict(look)] if written == "{" else groups[:-1] or [{}]
        elif written == "\\*" or word not in (None, "u"):
            look[word or "*"] = int(token[2] or 1)
            for reset in _RESETS.get(word, ()):
                look.pop(reset, None)
        elif written.strip("\r\n\\") and look.keys().isdisjoint(_APART):
            is_shaded = any(look.get(fill, 0) not in (0, *whites) for fill in _SHADING)
            is_gone = look.get("v") or look.get("fs", 24) < 2 * SMALLEST_SEEN
            if is_gone or (look.get("cf") in whites and not is_shaded):
                hidden.append(written)
                written = "{}" if is_gone and not written.isspace() else "{ }"
        seen.append(written)
    return "".join(seen), "".join(hidden)
