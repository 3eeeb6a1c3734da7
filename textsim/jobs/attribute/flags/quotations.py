"""A quotation that is taken from a source, or is put in the mouth of a source's speaker."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain

from ....text.marking import in_runs, words_of
from ....text.prose import Span, paragraph_spans
from .words import Flag

RUN = 4

_MARKS = "\"“”„«»‘’', \n"
_REUSED_SHARE, _UNSOURCED_SHARE, _LEAST_WORDS = 0.6, 0.2, 5
_SHORTENED = r"(?:[A-Z]|Dr|Prof|Mrs?|Ms|St|Sen|Rep|Gov|Rev)\."  # any other full stop ends a name
_NAME = rf"(?:(?:{_SHORTENED}|[A-Z][\w’'-]+) ){{0,4}}([A-Z][\w’'-]+)"
_SAYING = "(?:said|says|added|adds|told|explained|explains|wrote|warned|commented|concluded)"
_SPEAKER = re.compile(rf"{_SAYING} {_NAME}|{_NAME}(?:,[^\"“”]{{0,200}},)? {_SAYING}")
_PRONOUNS = {"he", "she", "they", "it"}


def reused(quoted: list[str], runs: set[tuple[str, ...]]) -> Iterator[Flag]:
    """Those whose words mostly stand, in runs, in the sources."""
    for text in quoted:
        marked = in_runs(words_of(text), runs, RUN)
        if any(marked) and sum(marked) >= _REUSED_SHARE * len(marked):
            yield Flag("quotation", text.strip(_MARKS), "")


def unsourced(
    text: str, quoted: list[Span], runs: set[tuple[str, ...]], known: set[str]
) -> Iterator[tuple[int, Flag]]:
    """Each with its start. A speaker whom no source names was interviewed, which is no fault.

    Of one speaker's quotations in a row, only the first is flagged.
    """
    is_of_source = True
    for start, stop in paragraph_spans(text):
        own = quoted[bisect_left(quoted, (start,)) : bisect_left(quoted, (stop,))]
        paragraph, edges = text[start:stop], [start, *chain.from_iterable(own), stop]
        around = '"'.join(map(text.__getitem__, map(slice, edges[::2], edges[1::2])))
        speakers = (m[1] or m[2] for m in _SPEAKER.finditer(around))
        if named := [name.casefold() for name in speakers if name.casefold() not in _PRONOUNS]:
            is_of_source = known.issuperset(words_of(named[-1]))
        elif not own:
            is_of_source = False
        for first, last in own if is_of_source else ():
            marked = in_runs(words_of(text[first:last]), runs, RUN)
            is_speech = len(marked) >= _LEAST_WORDS and (named or re.search(_SAYING, paragraph))
            if is_speech and sum(marked) < _UNSOURCED_SHARE * len(marked):
                yield first, Flag("unsourced quotation", text[first:last].strip(_MARKS), "")
                is_of_source = False
                break
