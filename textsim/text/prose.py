"""Where the sentences of a document are: one with headlines, quotations or wrapped lines."""

import re
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import category

import sentencex

from .tokenizers import encodable

Span = tuple[int, int]

WORD_CHARACTER = re.compile(r"[^\W_]")
_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_QUOTATION_MARK = re.compile(r"""["“”„«»‘]|['’](?:(?!\w)|(?<!\w.))""")
_OPENING = "\"“„«»‘'"
_ENDING = re.compile(r"""[.!?:…。！？؟।។]["”’'»“)\]]*$""")
_PLAIN_SENTENCE = re.compile(r"""[A-Za-z0-9][A-Za-z0-9 ,'"()$%/&-]*+(?<! )[.!?]?""")
# A footnote's number after a full stop, as in "a time.1 Each" or "a time.[1] Each".
_NOTE = re.compile(
    r"""(?<=[^\W\d_]{2}[.!?]|[^\W\d_][.!?]["”’]|[)”"][)”"][.!?]|\w[)”"][.!?])"""
    r"(?:\d{1,3}(?:[,–-]\d{1,3})*|[⁰¹²³⁴-⁹]+|(?:\[\d{1,3}\])+)(?=\s+[^\sa-z\d]|\s*$)"
)
_DAYS = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|[A-Z]{1,3}T|Eastern|Central|Pacific"
_NO_END = re.compile(rf"\b(?:[ap]\.m\.(?=\s+(?:{_DAYS})\b)|et al\.(?=\s+[(\[\d]))")
_WRAPPED_WIDTHS = range(40, 133)


def sentence_spans(text: str, language: str = "en") -> list[Span]:
    """A line break ends a sentence unless it only wraps one. A quotation is split like the rest.

    >>> text = 'Owls\\nShe said: "They hunt. They\\nsleep." We left.'
    >>> [text[start:stop] for start, stop in sentence_spans(text)]
    ['Owls', 'She said: "They hunt.', 'They\\nsleep."', 'We left.']
    """
    if _PLAIN_SENTENCE.fullmatch(text):  # common in tables, and far quicker to recognise
        return [(0, len(text))]
    return [
        (start + first, start + last)
        for start, stop in paragraph_spans(text)
        for first, last in _in_paragraph(text[start:stop], language)
    ]


def paragraph_spans(text: str) -> list[Span]:
    if text.isprintable():  # one line
        return [(0, len(text))] if text.strip() else []
    lines = [line for line in _LINE.finditer(text) if not line[0].isspace()]
    wraps = [
        text[one.end() : other.start()] in ("\n", "\r\n", "\r") for one, other in pairwise(lines)
    ]
    written = [line[0].strip() for line in lines]
    longest = max(map(len, written), default=0)

    def goes_on(one: str, other: str) -> bool:
        # Without capitals to go by, a line must be nearly as long as the longest.
        is_full = 30 <= 0.8 * longest <= len(one) < 133 and category(other[0]) == "Lo"
        is_open = not _ENDING.search(one[-5:]) and "//" not in other[:9]
        return is_open and (other[0].islower() or is_full)

    plainly = [wrap and goes_on(*both) for wrap, both in zip(wraps, pairwise(written), strict=True)]
    # In a wrapped text, a line also goes on if the next word would not have fitted on it.
    widths = [len(line) for line, wraps in zip(written, plainly, strict=False) if wraps]
    width = max(widths) if 8 * len(widths) >= len(lines) > 1 else 0
    spans = [line.span() for line in lines[:1]]
    for number, line in enumerate(lines[1:]):
        needed = len(written[number]) + 1 + len(written[number + 1].split(maxsplit=1)[0])
        full = width in _WRAPPED_WIDTHS and 0.9 * width < needed and len(written[number]) < 133
        if plainly[number] or (wraps[number] and full):
            spans[-1] = spans[-1][0], line.end()
        else:
            spans.append(line.span())
    return spans


def ends_as_sentence(text: str) -> bool:
    return bool(_ENDING.search(text.rstrip()[-5:]))


def _in_paragraph(text: str, language: str) -> Iterator[Span]:
    # sentencex would keep a quotation whole, and so a paragraph after a stray mark.
    text = _NOTE.sub(lambda note: " " * len(note[0]), text)
    plain = _NO_END.sub(lambda short: "x" * len(short[0]), text)
    plain = _QUOTATION_MARK.sub(" ", plain).replace("\n", " ").replace("\r", " ")
    starts = [0]
    for boundary in sentencex.get_sentence_boundaries(language, encodable(plain))[1:]:
        start = gap = boundary["start_index"]
        while gap > starts[-1] and plain[gap - 1].isspace():
            gap -= 1
        if text[start : start + 1].islower() and not text[gap:start].isspace():
            continue  # "Is it?" she asked.
        if any(map(str.isspace, text[gap:start])):
            while text[start - 1] in _OPENING:
                start -= 1
            start -= 2 * (text[start - 2 : start] in ("« ", "«\xa0", "«\u202f"))
        starts.append(start)
    for start, stop in pairwise([*starts, len(text)]):
        part = text[start:stop]
        if WORD_CHARACTER.search(part):
            yield stop - len(part.lstrip()), start + len(part.rstrip())
