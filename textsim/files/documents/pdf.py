"""A PDF's text. PDFium finds the characters, and `typesetting` mends the lines that need it."""

import ctypes
import re
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from . import typesetting
from .document import SMALLEST_SEEN, Document, Unreadable, has_few_words, hidden_notice, is_white
from .typesetting import Glyph

_LEAST_A_PAGE = 100  # letters; a scanner may add its name to each picture
_LARGE = 0.25  # of a page, for a picture to stand for its text
_HYPHENATION = re.compile("[\x02\ufffe]")  # PDFium's marks for a hyphen at a line's end
_UNMAPPED = re.compile("[\0\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


def read(stream: BinaryIO, path: Path) -> Document:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(stream.read()) as document:
            document.init_forms()
            pages = [_Page(document, number) for number in range(len(document))]
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise Unreadable(path, "password", "Save a copy with no password.") from error
        raise Unreadable(path, "damaged", "Export the PDF again.") from error
    scanned = [n for n, page in enumerate(pages, 1) if page.is_scanned]
    garbled = [n for n, page in enumerate(pages, 1) if _is_garbled(page.text)]
    text = "\n".join(page.text for n, page in enumerate(pages, 1) if n not in garbled)
    if garbled and has_few_words(text):
        remedy = (
            "Its fonts have no mapping to Unicode, so its text cannot be read. Run OCR on it, or "
            "get the original."
        )
        raise Unreadable(path, "unreadable fonts", remedy)
    is_all_pictures = all(page.has_picture for page in pages) and _letters(
        text
    ) < _LEAST_A_PAGE * len(pages)
    if is_all_pictures or not _letters(text):
        raise Unreadable(path, "scanned PDF", "It has no text. Run OCR on it, or get the original.")
    notices = hidden_notice([hidden for page in pages for hidden in page.hidden])
    for numbers, fault in (
        (scanned, "mostly pictures. Text in pictures is not read"),
        (garbled, "in fonts that cannot be read"),
    ):
        if numbers:
            listed = ", ".join(map(str, numbers[:12])) + "…" * (len(numbers) > 12)
            noun, verb = ("Pages", "are") if numbers[1:] else ("Page", "is")
            notices.append(f"{noun} {listed} of {len(pages):,} {verb} {fault}.")
    is_pictured = 2 * len(scanned) >= len(pages) and has_few_words(text, len(scanned))
    return Document(typesetting.with_accents(text), notices, is_pictured=is_pictured)


class _Page:
    def __init__(self, document: Any, number: int) -> None:
        from pypdfium2 import raw

        page = document[number]
        # The answers in a form's fields are no part of the page until it is flattened.
        if (
            document.formenv
            and raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS
        ):
            page.close()
            page = document[number]
        objects = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_TEXT]))
        areas = [_area(own.get_bounds()) for own in objects if own.type == raw.FPDF_PAGEOBJ_IMAGE]
        self.has_picture, is_covered = bool(areas), sum(areas) > _LARGE * _area(page.get_bbox())
        hidden = _hidden(
            page, [own for own in objects if own.type == raw.FPDF_PAGEOBJ_TEXT], is_covered
        )
        characters = page.get_textpage()
        text, self.hidden = characters.get_text_bounded(), list[str]()
        if hidden or typesetting.needs_glyphs(text):
            text = typesetting.text_of(self._lines(characters, hidden))
        self.text = _HYPHENATION.sub("", text).replace("\r\n", "\n")
        self.is_scanned = is_covered and _letters(self.text) < _LEAST_A_PAGE
        page.close()

    def _lines(self, characters: Any, hidden: dict[int, bool]) -> list[list[Glyph]]:
        from pypdfium2 import raw

        lines: list[list[Glyph]] = [[]]
        x, y = ctypes.c_double(), ctypes.c_double()
        for index in range(characters.count_chars()):
            text = chr(min(raw.FPDFText_GetUnicode(characters, index), 0x10FFFF))
            is_guessed = raw.FPDFText_IsGenerated(characters, index) == 1
            if text == "\n":
                lines.append([])
            elif text != "\r":
                owner = _address(raw.FPDFText_GetTextObject(characters, index)) if hidden else 0
                if owner in hidden and not is_guessed:
                    self.hidden.append(text)
                    text = " " if hidden[owner] else ""
                left, _, right, _ = characters.get_charbox(index, loose=True)
                raw.FPDFText_GetCharOrigin(characters, index, x, y)
                lines[-1].append(Glyph(text, (x.value, y.value), left, right, is_guessed))
        return lines


def _hidden(page: Any, texts: list[Any], is_covered: bool) -> dict[int, bool]:
    """The addresses of the text objects that do not show, each with whether it leaves a gap."""
    from pypdfium2 import raw

    hidden, whites, colour = {}, [], [ctypes.c_uint() for _ in "rgba"]
    for text in texts:
        left, bottom, right, top = text.get_bounds()
        has_colour = raw.FPDFPageObj_GetFillColor(text, *colour)
        red, green, blue, alpha = (part.value for part in colour)
        is_unpainted = raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        if is_unpainted or (has_colour and not alpha):
            if not is_covered:  # over a picture, it is what OCR has read there
                hidden[_address(text.raw)] = True
        elif has_colour and is_white(red, green, blue):
            whites.append((text, (left, bottom, right, top)))
        elif not text.level and top - bottom < SMALLEST_SEEN and 0 < _points(text) < SMALLEST_SEEN:
            hidden[_address(text.raw)] = False
    if whites:  # whether white shows depends on what lies behind it
        bitmap = page.render(scale=min(1, 2000 / max(page.get_size())), grayscale=True)
        pixels, place = bitmap.to_numpy(), bitmap.get_posconv(page).to_bitmap
        for text, box in whites:
            (x0, x1), (y0, y1) = map(sorted, zip(place(*box[:2]), place(*box[2:]), strict=True))
            behind = pixels[max(0, y0) : y1 + 1, max(0, x0) : x1 + 1]
            if not text.level and behind.size and np.median(behind) > 0xE0:
                hidden[_address(text.raw)] = True
    return hidden


def _points(text: Any) -> float:
    a, b, c, d, _, _ = text.get_matrix().get()
    return float(abs(text.get_font_size()) * abs(a * d - b * c) ** 0.5)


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
    is_shifted = 10 * len(capitals) > 7 * len(shown) and 4 * sum(
        map(capitals.count, "AEIOU")
    ) < len(capitals)
    return len(shown) > 150 and (is_shifted or is_counting)


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _area(box: tuple[float, ...]) -> float:
    return abs((box[2] - box[0]) * (box[3] - box[1]))


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0
