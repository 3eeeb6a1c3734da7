"""What PDFium finds on a page: its pictures, its hidden text and its lines."""

import ctypes
import math
from collections import Counter
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np

from ..looks import SMALLEST_SEEN, is_white
from .lines import Characters, Line, address

_LARGE = 0.25  # of a page, for a picture to stand for its text
_SAMPLES = 50  # characters, to tell which way a page's text runs
_BULLET = 8  # points across, at most


class Page(NamedTuple):
    lines: list[Line]
    hidden: list[str]
    has_picture: bool
    cover: bytes  # a digest of its pictures, if they cover much of it


def read_page(document: Any, number: int) -> Page:
    from pypdfium2 import raw

    page = document[number]
    # The answers in a form's fields are no part of the page until it is flattened.
    if (
        document.formenv
        and raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS
    ):
        page.close()
        page = document[number]
    characters = _upright(page)
    objects = list(page.get_objects())
    pictures = [own for own in objects if own.type == raw.FPDF_PAGEOBJ_IMAGE]
    texts = [own for own in objects if own.type == raw.FPDF_PAGEOBJ_TEXT]
    paths = [own for own in objects if own.type == raw.FPDF_PAGEOBJ_PATH]
    is_covered = sum(_area(_bounds(own)) for own in pictures) > _LARGE * _area(page.get_bbox())
    cover = blake2b(b"".join(own.get_data() for own in pictures)).digest() if is_covered else b""
    # A browser draws a list's bullets as shapes.
    dots = [
        (r, (b + t) / 2)
        for x, b, r, t in map(_bounds, paths)
        if 1 < r - x < _BULLET and 1 < t - b < _BULLET
    ]
    found = Characters(characters, page.get_bbox(), _hidden(page, texts, is_covered), dots)
    lines = found.lines()
    page.close()
    return Page(lines, found.hidden, bool(pictures), cover)


def _upright(page: Any) -> Any:
    """The page's characters, once it is turned so that most run from left to right.

    PDFium orders them by their places on the page as it is shown, however they run.
    """
    from pypdfium2 import PdfMatrix, raw

    page.set_rotation(0)
    characters = page.get_textpage()
    count = characters.count_chars()
    turns = Counter(
        round(raw.FPDFText_GetCharAngle(characters, index) / (math.pi / 2)) % 4
        for index in range(0, count, 1 + count // _SAMPLES)
        if not raw.FPDFText_IsGenerated(characters, index)
    )
    if not (turn := max(turns, key=turns.__getitem__, default=0)):
        return characters
    characters.close()
    matrix = PdfMatrix().rotate(90 * turn, ccw=True)
    left, bottom, _, _ = matrix.on_rect(*page.get_bbox())
    matrix = matrix.translate(-left, -bottom)
    for own in page.get_objects(max_depth=1):
        own.transform(matrix)
        raw.FPDFPageObj_TransformClipPath(own, *matrix.get())
    box = matrix.on_rect(*page.get_bbox())
    page.set_mediabox(*box)
    page.set_cropbox(*box)
    return page.get_textpage()


def _hidden(page: Any, texts: list[Any], is_covered: bool) -> dict[int, bool]:
    """The addresses of the text objects that do not show, each with whether it leaves a gap."""
    from pypdfium2 import raw

    hidden, whites, colour = {}, [], [ctypes.c_uint() for _ in "rgba"]
    for text in texts:
        left, bottom, right, top = _bounds(text)
        has_colour = raw.FPDFPageObj_GetFillColor(text, *colour)
        red, green, blue, alpha = (part.value for part in colour)
        is_unpainted = raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        if is_unpainted or (has_colour and not alpha):
            if not is_covered:  # over a picture, it is what OCR has read there
                hidden[address(text.raw)] = True
        elif has_colour and is_white((red, green, blue)):
            whites.append((text, (left, bottom, right, top)))
        elif not text.level and top - bottom < SMALLEST_SEEN and 0 < _points(text) < SMALLEST_SEEN:
            hidden[address(text.raw)] = False
    if whites:  # whether white shows depends on what lies behind it
        bitmap = page.render(scale=min(1, 2000 / max(page.get_size())), grayscale=True)
        pixels, place = bitmap.to_numpy(), bitmap.get_posconv(page).to_bitmap
        for text, box in whites:
            (x0, x1), (y0, y1) = map(sorted, zip(place(*box[:2]), place(*box[2:]), strict=True))
            behind = pixels[max(0, y0) : y1 + 1, max(0, x0) : x1 + 1]
            if behind.size and np.median(behind) > 0xE0:
                hidden[address(text.raw)] = True
        bitmap.close()  # here, under the lock
    return hidden


def _points(text: Any) -> float:
    a, b, c, d, _, _ = text.get_matrix().get()
    return float(abs(text.get_font_size()) * abs(a * d - b * c) ** 0.5)


def _bounds(own: Any) -> tuple[float, ...]:
    """On the page, also for an object within a form."""
    box = own.get_bounds()
    while (own := own.container) is not None:
        box = own.get_matrix().on_rect(*box)
    return tuple(box)


def _area(box: tuple[float, ...]) -> float:
    return abs((box[2] - box[0]) * (box[3] - box[1]))
