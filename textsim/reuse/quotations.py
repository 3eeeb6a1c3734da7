"""What a writer has marked as another's: quotations, and the list of references."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..text.prose import Span, paragraph_spans
from ..text.word_lists import ENGLISH_STOP_WORDS

_LONGEST = 2000  # characters; beyond it, a mark is more likely a stray


def _inside(marks: str) -> str:
    return f"[^{marks}]{{1,{_LONGEST}}}"


_PAIRED = [("“", "”"), ("„", "“”"), ("«", "»"), ("「", "」"), ("『", "』")]
_STYLES = [
    r'(?<![^\s(\[:,—–-])["“](?!\s)' + _inside('"“”') + r'(?<!\s)["”](?!\w)',
    *(f"{opening}{_inside(opening + closing)}[{closing}]" for opening, closing in _PAIRED),
    rf"(?<!\S)»(?!\s){_inside('»«')}«",
    # A single mark may be an apostrophe, so it must stand outside a word at both ends.
    r"(?<![^\s(\[])['‘](?=[^\W\d])(?:[^'‘’]|(?<=\w)['’](?=\w)|(?<=s)['’](?=\s[a-z])){1,600}"
    r"(?<!\s)['’](?!\w)",
    r"(?m:^>.*)",
]
_QUOTED = re.compile("(?=[\"“„«»「『'‘>])(?:" + "|".join(_STYLES) + ")")
_UNCLOSED = re.compile(r'(?<!\S)["“](?=\w)')
_YEAR = r"\b(?:1[5-9]|20)\d\d[a-z]?\b"
_WITH_YEAR = rf"[^()\[\]]{{0,60}}(?:{_YEAR}|pp?\. ?\d)[^()\[\]]{{0,30}}"
_CITATION = rf"[(\[](?:{_WITH_YEAR}|(?:[A-Z]\w+,? )?[\d, –-]+)[)\]]"
_CITED_AFTER, _CITED_AT_END = (
    re.compile(rf"[.,]? ?{_CITATION}"),
    re.compile(rf"(?:{_CITATION}|(?<=[.!?] )\([A-Z]\w+\))\.?\s*$"),
)
_CITED_BEFORE = re.compile(rf"(?:[^\s.!?]+ ){{0,4}}{_CITATION}(?:,? [^\s.!?]+){{0,4}}\s*$")

_HEADINGS = """references?(?: list| cited)?|(?:annotated |selected )?bibliography|citations
|sources(?: used| consulted| cited)?|(?:end|foot)?notes
|works? (?:cited|consulted)|literature(?: cited)?|literatur(?:verzeichnis)?|quellen(?:verzeichnis)?
|bibliograph?[íi][ae]|bibliografi[aeá]|références(?: bibliographiques)?|kaynakça|источники
|refer[eê]ncias(?: bibliográficas)?|(?:список )?литератур[аы]|المراجع|المصادر|参考文献|참고문헌"""
_HEADING = re.compile(rf"(?im)^[\W\d]{{0,6}}(?:{_HEADINGS.replace(chr(10), '')})[^\w\n]*$")
_OF_A_REFERENCE = re.compile(rf"{_YEAR}|https?://|www\.|\bdoi\b|\bn\.d\.")
# "Darwin, C. (1859)." needs no heading.
_ENTRY = re.compile(
    rf"\s*(?:\[?\d{{1,3}}[.\]] ?)?[^\W\d][\w'’ -]{{1,30}}, [A-Z]\.[^\n]{{0,150}}?[( ]{_YEAR}[).,]"
)
_LONGEST_ENTRY, _MOST_STOP_WORDS = 70, 0.36


def quotations(text: str, blocks: Sequence[str] = ()) -> list[Span]:
    """Each with the citation beside it. `blocks` are the paragraphs that are set as quotations.

    >>> text = 'Owls hear well. As Payne (1971) says, "they need no light". Bats do not.'
    >>> [text[start:stop] for start, stop in quotations(text)]
    ['As Payne (1971) says, "they need no light"']
    """
    spans, paragraphs, before = [], paragraph_spans(text), ""
    for (start, stop), following in zip_longest(paragraphs, paragraphs[1:]):
        reached = start
        for quoted in _QUOTED.finditer(text, start, stop):
            lead = _CITED_BEFORE.search(text, max(start, quoted.start() - 150), quoted.start())
            reached = (_CITED_AFTER.match(text, quoted.end()) or quoted).end()
            spans.append(((lead or quoted).start(), reached))
        # A quotation that goes on is opened again in the next paragraph.
        opening = _UNCLOSED.search(text, reached, stop)
        if opening and following and text[slice(*following)].lstrip()[:1] == opening[0]:
            spans.append((opening.start(), stop))
        # With no style for it, a block quotation follows a colon and has a citation.
        if before.endswith(":") and stop - start < _LONGEST:
            is_cited = _CITED_AT_END.search(text, max(start, stop - 120), stop)
            spans += [(start, stop)] * bool(is_cited or re.search(_CITATION, before[-150:]))
        before = text[start:stop].rstrip()
    reached = 0
    for block in blocks:
        if (start := text.find(block, reached)) >= 0:
            spans.append((start, reached := start + len(block)))
    return spans


def references(text: str) -> Iterator[Span]:
    """Prose does not become a reference by standing under such a heading."""
    paragraphs = paragraph_spans(text)
    yield from (
        span for span in paragraphs if _ENTRY.match(text, *span) and _is_entry(text[slice(*span)])
    )
    for heading in _HEADING.finditer(text):
        end = words = 0
        for start, stop in (span for span in paragraphs if span[1] > heading.end()):
            entry = text[max(start, heading.end()) : stop]
            words += len(entry.split())
            if words > _LONGEST_ENTRY * max(1, len(_OF_A_REFERENCE.findall(entry))) or _is_prose(
                entry
            ):
                break
            if _OF_A_REFERENCE.search(entry):
                end, words = stop, 0
        if end:
            yield heading.start(), end


def _is_entry(paragraph: str) -> bool:
    return len(paragraph.split()) <= _LONGEST_ENTRY and not _is_prose(paragraph)


def _is_prose(paragraph: str) -> bool:
    words = paragraph.split()
    plain = sum(word in ENGLISH_STOP_WORDS for word in words)
    ends_as_entry = len(words) < _LONGEST_ENTRY and _OF_A_REFERENCE.search(" ".join(words[-3:]))
    return not ends_as_entry and len(words) > 25 and plain > _MOST_STOP_WORDS * len(words)
