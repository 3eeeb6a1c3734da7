"""What a writer has marked as a quotation: by marks, by a style or by an indent."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..files.documents.document import Document
from ..text.prose import Span, ends_as_sentence, paragraph_spans

_LONGEST = 2000  # characters; beyond it, a mark is more likely a stray


def _inside(marks: str) -> str:
    return f"[^{marks}]{{1,{_LONGEST}}}"


_PAIRED = [("“", "”"), ("„", "“”"), ("«", "»"), ("「", "」"), ("『", "』")]
_STYLES = [
    r'(?:(?<![^\s(\[:,—–-])["“](?!\s)|(?<=: )["“])' + _inside('"“”') + r'(?<!\s)["”](?!\w)',
    *(f"{opening}{_inside(opening + closing)}[{closing}]" for opening, closing in _PAIRED),
    rf"(?<!\S)»(?!\s){_inside('»«')}«",
    # A single mark may be an apostrophe, so it must stand outside a word at both ends.
    r"(?<![^\s(\[])['‘](?=[^\W\d])(?:[^'‘’]|(?<=\w)['’](?=\w)|(?<=s)['’](?=\s[a-z])){1,600}"
    r"(?<!\s)['’](?!\w)",
    r"(?m:^>.*)",
]
_QUOTED = re.compile("(?=[\"“„«»「『'‘>])(?:" + "|".join(_STYLES) + ")")
_UNCLOSED = re.compile(r"""(?<!\S)["“'‘](?=\w)""")
# Brackets with a number, or with a name, in any style: (Marsh, 1998), [4], (Hamlet III.i), (ibid.)
_CITATION = r"[(\[（](?=[^()\[\]（）]*\d|[^\Wa-z]|ibid)[^()\[\]（）]{1,90}[)\]）]"
_NUMBERED = re.compile(r"[(\[（][^()\[\]（）]{0,60}\d[^()\[\]（）]{0,30}[)\]）]")
_ATTRIBUTION = rf"[^\S\n]*\n\s*(?:{_CITATION}\W*?|[—–―-]{{1,2}} ?[^\Wa-z].{{0,100}})"  # — Keats
_CITED_AFTER = re.compile(rf"[.,。]?\s?{_CITATION}")
_CITED_BELOW = re.compile(rf"{_ATTRIBUTION}(?m:$)")
_CITED_AT_END = re.compile(rf"(?:{_CITATION}\W*|{_ATTRIBUTION})$")
_CITED_BEFORE = re.compile(
    rf"(?<!\S)(?:[^\s.!?]+ ){{0,4}}{_NUMBERED.pattern}(?:,? [^\s.!?]+){{0,4}}[ ,:]*\Z"
)
_LEADING_IN = re.compile(r"(?:\w +\w+|[^\x00-\u2fff]{4})\W*[,:，：]\s*$")  # more than a heading
# "Marsh (1998) studied it." also covers the next sentence, unless it has had its own quotation.
_NAMING = re.compile(r'\w \((?:1[5-9]|20)\d\d[^()]{0,30}\),? \w[^\n"“”«»]*$')
_NEXT_SENTENCE = re.compile(r"[.!?]\S*\s+(?=[^\Wa-z\d])|[。！？\n]")
_NEARBY, _SET_IN = 150, 2  # characters; spaces


class Quotation(NamedTuple):
    span: Span  # with the citation beside it
    is_cited: bool


def quotations(document: Document) -> list[Quotation]:
    """
    >>> text = 'Owls hear well. As Payne (1971) says, "they need no light". Bats "do not".'
    >>> [(text[slice(*span)], is_cited) for span, is_cited in quotations(Document(text))]
    [('As Payne (1971) says, "they need no light"', True), ('"do not"', False)]
    """
    text, paragraphs = document.text, paragraph_spans(document.text)
    marked = _joined(text, sorted([*in_marks(text), *_places(text, document.quotations)]))
    found = [_cited(span, document) for span in marked]
    for span in [*_places(text, document.indented), *_joined(text, _typed_in(text, paragraphs))]:
        # Pasted text may bring its indent along, so more must show that it is meant as a quotation.
        block = _cited(span, document)
        if block.is_cited or _LEADING_IN.search(text, max(0, span[0] - _NEARBY), span[0]):
            found.append(block)
    return found


def in_marks(text: str, unclosed: bool = False) -> Iterator[Span]:
    """What stands in marks of any style. With `unclosed`, any mark opens one for its paragraph."""
    paragraphs = paragraph_spans(text)
    for (start, stop), following in zip_longest(paragraphs, paragraphs[1:]):
        reached = start
        for quoted in _QUOTED.finditer(text, start, stop):
            yield quoted.start(), (reached := quoted.end())
        if opening := _UNCLOSED.search(text, reached, stop):
            # A quotation that goes on is opened again in the next paragraph.
            if unclosed or (following and text[slice(*following)].lstrip()[:1] == opening[0]):
                yield opening.start(), stop
            # Verse is not, so only its citation tells it from a stray mark.
            elif (verse := _QUOTED.match(text, opening.start())) and _CITED_AFTER.match(
                text, verse.end()
            ):
                yield verse.span()


def _places(text: str, blocks: Sequence[str]) -> Iterator[Span]:
    reached = 0
    for block in blocks:
        if (start := text.find(block, reached)) >= 0:
            yield start, (reached := start + len(block))


def _typed_in(text: str, paragraphs: list[Span]) -> Iterator[Span]:
    """The paragraphs of plain text whose lines all start further in than most of the text does."""
    indents, sizes = [], Counter[int]()
    for start, stop in paragraphs:
        lines = text[start:stop].expandtabs().splitlines()
        indents.append(min(len(line) - len(line.lstrip()) for line in lines))
        sizes[indents[-1]] += stop - start
    # The body is the least indented text of some length, since an essay may be mostly quotation.
    body = min((indent for indent, size in sizes.items() if 5 * size >= sizes.total()), default=0)
    return (
        span for span, indent in zip(paragraphs, indents, strict=True) if indent >= body + _SET_IN
    )


def _joined(text: str, spans: Iterable[Span]) -> list[Span]:
    """With neighbours as one, such as the lines of verse, which share one citation."""
    blocks: list[Span] = []
    for start, stop in spans:
        if blocks and not text[blocks[-1][1] : start].strip():
            start, stop = blocks[-1][0], max(stop, blocks.pop()[1])
        blocks.append((start, stop))
    return blocks


def _cited(span: Span, document: Document) -> Quotation:
    """A citation or a note may stand in the sentence before or after it, or on the next line."""
    text, (start, stop) = document.text, span
    before, after = text[max(0, start - _NEARBY) : start], text[stop : stop + _NEARBY]
    lead = _CITED_BEFORE.search(before)
    trail = _CITED_AFTER.match(after) or _CITED_BELOW.match(after)
    if lead or trail:
        start, stop = start - len(lead[0] if lead else ""), stop + len(trail[0] if trail else "")
        return Quotation((start, stop), True)
    leading = before[
        max((end.end() for end in _NEXT_SENTENCE.finditer(before.rstrip())), default=0) :
    ]
    rest = "" if ends_as_sentence(text[start:stop]) else _NEXT_SENTENCE.split(after)[0]
    is_cited = (
        _NUMBERED.search(leading + rest)
        or _NAMING.search(before)
        or _CITED_AT_END.search(text, max(start, stop - _NEARBY), stop)
        or any(start - len(leading) < mark <= stop + len(rest) + 2 for mark in document.note_marks)
    )
    return Quotation(span, bool(is_cited))
