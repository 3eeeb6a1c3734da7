"""The list of references in an essay."""

import re
from collections.abc import Iterator

from ...text.prose import Span, paragraph_spans
from ...text.word_lists import ENGLISH_STOP_WORDS

_YEAR = r"\b(?:1[5-9]|20)\d\d[a-z]?\b"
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
