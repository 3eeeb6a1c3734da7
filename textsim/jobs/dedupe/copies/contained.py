"""Texts that stand whole within longer ones, whatever their case and punctuation."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from operator import itemgetter
from unicodedata import category

import numpy as np
import regex

from .... import kernels
from ....basics.arrays import Array
from ....searching.repeats import Repeats
from ....text import tokenizers, units
from ....text.batch import Batch
from ....text.prose import Span
from ....text.sequences import numbered
from .sketches import Letters, letters_of, letters_up_to
from .wording import agree_in_case, folded, keys, plain, wording

# A shorter text occurs by chance. Without spaces, three characters count as two words.
LEAST_WORDS = 6

_NO_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_SIGNS = (
    regex.compile(r"[\p{Sm}\p{Sc}\p{So}#%]|(?<!\w)-(?=\d)|(?<=\w)-(?!\w|-)"),
    regex.compile(r"(?<=\d)[.,](?=\d)"),
)
_CONTEXT = 4  # characters, which tell whether a word goes on


class Sought:
    """The texts that are long enough to be looked for, each once."""

    def __init__(self, texts: list[str], hashes: Array, longest: int) -> None:
        """`hashes` are from `kernels.sketches.whole`. No text to look in has more letters."""
        kernel, counts = kernels.sketches, hashes[:, 1].astype(np.int64)
        [rows] = ((counts >= kernel.SHORT_OPENING) & (counts <= longest)).nonzero()
        rows = rows[Repeats.of(numbered(texts[row] for row in rows.tolist())).firsts]
        self._rows = rows = rows[_have_enough_words([texts[row] for row in rows.tolist()])]
        counts = counts[rows]
        wholes, labels = np.unique(hashes[rows, 0], return_inverse=True)
        self._by_hash = Repeats.of(labels)
        openings, lengths = np.unique(hashes[rows][:, [2, 1]], axis=0).T.copy()
        bits = max(16, (100 * len(rows)).bit_length())
        seen = np.zeros(1 << bits, bool)
        seen[np.concatenate([openings, openings * kernel.BASE, wholes]) >> np.uint64(64 - bits)] = (
            True
        )
        powers = np.append(np.uint64(1), np.full(counts.max(initial=0), kernel.BASE).cumprod())
        widths = np.unique(np.where(counts < kernel.OPENING, kernel.SHORT_OPENING, kernel.OPENING))
        self._arrays = openings, lengths.astype(np.int64), wholes, seen, powers, widths

    def candidates(self, hosts: list[str], letters: Letters) -> Iterator[tuple[int, int, Span]]:
        """A host, a sought text, and where the host has its letters. `span_of` checks them."""
        found = (
            kernels.sketches.occurrences(*letters, *self._arrays).tolist()
            if len(self._rows)
            else []
        )
        for host, own in groupby(found, itemgetter(0)):
            counts = letters_up_to(hosts[host])
            for _, start, stop, which in own:
                first, last = counts.searchsorted([start + 1, stop]).tolist()
                for row in self._rows[self._by_hash.of_one(which)].tolist():
                    yield host, row, (first, last + 1)


def _have_enough_words(texts: list[str]) -> Array:
    if not texts:
        return np.zeros(0, bool)
    words = units.words(Batch([text.lstrip()[: 100 * LEAST_WORDS] for text in texts], False))
    thirds = 3 - np.array(list(map(tokenizers.is_unspaced, words.vocabulary)), np.int64)
    return words.totals(thirds) >= 3 * LEAST_WORDS


def span_of(text: str, host: str, letters: Span) -> Span | None:
    """With the marks at the text's ends, where the host has them too.

    None if it starts or ends within a word, or if an accent or a sign is another. All the signs
    of a kind may be missing, since many corpora are stripped of them.
    """
    (start, stop), before, after = letters, _margin(text), _margin(text[::-1])[::-1]
    start -= _agreeing(before[::-1], host[max(0, start - len(before)) : start][::-1])
    stop += _agreeing(after, host[stop : stop + len(after)])
    stop += len(list(takewhile(lambda mark: category(mark)[0] == "M", host[stop : stop + 9])))
    if _is_within_word(host, start) or _is_within_word(host, stop):
        return None
    both = plain(text), plain(host[start:stop])
    a, b = (folded(_NO_LETTER.sub("", own)) for own in both)
    signs = (list(map(kind.findall, both)) for kind in _SIGNS)
    if a != b or any(x and y and x != y for x, y in signs):
        return None
    if not _NO_LETTER.sub("", host[max(0, start - 99) : start] + host[stop : stop + 99]):
        # With only marks around it, it must be a copy of its part, and no copy of the whole.
        is_part = _is_copy(*both) and not _is_copy(both[0], plain(host))
        return (start, stop) if is_part else None
    return start, stop


def _is_copy(a: str, b: str) -> bool:
    a, b = wording(a), wording(b)
    return bool(keys(a) & keys(b)) and agree_in_case(a, b)


def _agreeing(a: str, b: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, a, b)))


def _margin(text: str) -> str:
    """What stands before the first letter, apart from space."""
    return "".join(takewhile(lambda own: not letters_of(ord(own)), text.lstrip()))


def _is_within_word(text: str, place: int) -> bool:
    start = max(0, place - _CONTEXT)
    spans = tokenizers.word_spans(text[start : place + _CONTEXT])
    return any(first < place - start < last for first, last in spans)
