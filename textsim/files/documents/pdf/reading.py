"""A PDF's text, and what is wrong with it if it has none."""

import os
import re
import threading
from collections import defaultdict
from itertools import accumulate, pairwise
from pathlib import Path

from ..document import Document, Unreadable, has_few_words, hidden_notice, is_only_a_stamp
from .indents import set_in
from .pages import Page, read_page

_LEAST_A_PAGE = 100  # letters; a scanner may add its name to each picture
_REMEDY = "Run OCR on it, or get the original."
_UNMAPPED = re.compile("[\0\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")

# PDFium is not thread-safe, even for different files. A fork waits until it is idle.
_PDFIUM = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_PDFIUM.acquire, after_in_parent=_PDFIUM.release, after_in_child=_PDFIUM.release
    )


def read(path: Path) -> Document:
    pages = _pages(path.read_bytes(), path)
    texts = ["".join(line.text + line.end for line in page.lines) for page in pages]
    letters = ["".join(filter(str.isalpha, text)) for text in texts]
    scanned = _scanned(pages, letters)
    garbled = [n for n, text in enumerate(texts, 1) if _is_garbled(text)]
    legible = [page.lines for n, page in enumerate(pages, 1) if n not in garbled]
    lines = [line for page in legible for line in page]
    text = "".join(line.text + line.end for line in lines).rstrip()
    if garbled and has_few_words(text):
        fault = "Its fonts have no mapping to Unicode, so its text cannot be read."
        raise Unreadable(path, "unreadable fonts", f"{fault} {_REMEDY}")
    is_stamped = all(page.has_picture for page in pages) and is_only_a_stamp("".join(set(letters)))
    if len(scanned) == len(pages) or is_stamped or not any(map(str.isalpha, text)):
        raise Unreadable(path, "scanned PDF", f"It has no text. {_REMEDY}")
    notices = hidden_notice([hidden for page in pages for hidden in page.hidden])
    for numbers, fault in (
        (scanned, "mostly pictures. Text in pictures is not read"),
        (garbled, "in fonts that cannot be read"),
    ):
        if numbers:
            listed = ", ".join(map(str, numbers[:12])) + "…" * (len(numbers) > 12)
            noun, verb = ("Pages", "are") if numbers[1:] else ("Page", "is")
            notices.append(f"{noun} {listed} of {len(pages):,} {verb} {fault}.")
    starts = list(accumulate((len(line.text + line.end) for line in lines), initial=0))
    indented = [text[starts[first] : starts[last + 1]].rstrip() for first, last in set_in(legible)]
    marks = [at + mark for line, at in zip(lines, starts, strict=False) for mark in line.marks]
    is_pictured = 2 * len(scanned) >= len(pages) and has_few_words(text, len(scanned))
    return Document(text, notices, is_pictured=is_pictured, indented=indented, note_marks=marks)


def _pages(data: bytes, path: Path) -> list[Page]:
    with _PDFIUM:
        import pypdfium2

        try:
            with pypdfium2.PdfDocument(data) as document:
                document.init_forms()
                return [read_page(document, number) for number in range(len(document))]
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise Unreadable(path, "password", "Save a copy with no password.") from error
            raise Unreadable(path, "damaged", "Export the PDF again.") from error


def _scanned(pages: list[Page], letters: list[str]) -> list[int]:
    """A picture that lies behind different texts is a background, as on slides."""
    over = defaultdict[bytes, set[str]](set)
    for page, own in zip(pages, letters, strict=True):
        over[page.cover] |= {own} - {""}
    return [
        number
        for number, (page, own) in enumerate(zip(pages, letters, strict=True), 1)
        if page.cover and len(own) < _LEAST_A_PAGE and len(over[page.cover]) < 2
    ]


def _is_garbled(text: str) -> bool:
    """Without a table from glyphs to letters, a font's own numbers come out as the text."""
    shown = "".join(text.split())
    if len(shown) < 40 or 5 * len(_UNMAPPED.findall(shown)) > len(shown):
        return len(shown) >= 40
    # A subset of a font often numbers its glyphs in the order of their first use.
    firsts = list(map(ord, dict.fromkeys(shown)))[:25]
    is_counting = sum(b - a in (1, 2) for a, b in pairwise(firsts)) > 17
    is_counting &= len(set(shown[:25])) < 23  # so does an alphabet, which has no letter twice
    # A whole font's numbers turn small letters into capitals, few of which are vowels.
    capitals = re.findall("[A-Z]", shown)
    vowels = sum(map(capitals.count, "AEIOU"))
    is_shifted = 10 * len(capitals) > 7 * len(shown) and 4 * vowels < len(capitals)
    return len(shown) > 150 and (is_shifted or is_counting)
