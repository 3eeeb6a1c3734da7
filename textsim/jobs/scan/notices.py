"""What a teacher should know of an essay, apart from its pairs."""

import re
from collections.abc import Iterator, Sequence

from ...text.appearance import mixed_words
from ...text.prose import Span

_FEW_WORDS, _FEW_OF_THE_USUAL = 15, 0.1
_MANY = 3
# Between Latin letters they have no use. A soft hyphen has one.
_ZERO_WIDTH = re.compile("[A-Za-z][\u200b-\u200f\u2060-\u2064\ufeff]+(?=[A-Za-z])")


def notices(text: str, words: int, usual_words: float, quotations: Sequence[Span]) -> Iterator[str]:
    if words < max(_FEW_WORDS, _FEW_OF_THE_USUAL * usual_words):
        yield f"It has almost no text (words: {words:,}). Check that it is the right file."
    if len(mixed := mixed_words(text)) >= _MANY:
        yield (
            f"It has {len(mixed):,} words that mix look-alike letters of two alphabets, such as "
            f'"{mixed[0][:30]}". They are compared as they look.'
        )
    if (count := len(_ZERO_WIDTH.findall(text))) >= 3 * _MANY:
        yield f"It has {count:,} invisible characters within words. They are ignored."
    quoted = reached = 0
    for start, stop in sorted(quotations):
        quoted, reached = quoted + max(0, stop - max(start, reached)), max(reached, stop)
    if 2 * quoted > len(text):
        yield f"It is mostly quotation ({quoted / len(text):.0%})."
