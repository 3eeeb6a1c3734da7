"""The entries of the lexicon, and how they are packed as textsim/kernels/lexicon.py reads them."""

import gzip
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgpack
import numpy as np
import wordfreq

from textsim.kernels import lexicon as layout
from textsim.resources.lexicon import Lexicon, sizes
from textsim.text.sequences import Sequences, offsets_of
from textsim.text.tokenizers import is_unspaced

from .parallel import LANGUAGES

CODES = ["en", *LANGUAGES]
# Letters that writers of one language use for each other.
_ALIKE = dict(zip("أإآیىکёşţı\u0901", "اااييكеșți\u0902", strict=True))
# Stress marks, vowel points, the nukta and the Arabic stretching stroke, which may be left out.
_OPTIONAL = [0x301, *range(0x591, 0x5C8), 0x640, *range(0x64B, 0x660), 0x670, 0x93C]


class Entries(NamedTuple):
    words: list[str]
    languages: np.ndarray  # places in CODES
    frequencies: np.ndarray


class Terms(NamedTuple):
    """Entry e sums `factors[e, n]` times the row of `pieces[e, n]`, for n < `counts[e]`."""

    pieces: np.ndarray
    factors: np.ndarray
    counts: np.ndarray


@cache
def alphabet() -> np.ndarray:
    with gzip.open(Path(wordfreq.DATA_PATH, "_chinese_mapping.msgpack.gz")) as file:
        simplified = msgpack.load(file, strict_map_key=False)  # from Unicode's Unihan database
    found = np.zeros((1 << 16, 3), np.uint16)
    for code in range(len(found)):
        plain = unicodedata.normalize("NFKC", chr(code)).casefold()
        letter = plain if len(plain) == 1 else chr(code)
        letter = _ALIKE.get(letter, letter).translate(simplified).translate(simplified)
        kind = layout.SYLLABIC if "가" <= letter <= "힣" else layout.ALPHABETIC
        kind = layout.UNSPACED if is_unspaced(chr(code)) else kind
        found[code] = ord(letter) if letter <= "\uffff" else code, kind, 0
    found[_OPTIONAL, layout.FOLDED] = 0
    return found


def keys(words: list[str]) -> np.ndarray:
    spelt = Sequences.from_lists([words])
    return layout.keys(*spelt.encoded, alphabet())[spelt.ids]


def extended(
    entries: Entries, terms: Terms, denials: np.ndarray, more: Entries, their_denials: np.ndarray
) -> tuple[Entries, Terms, np.ndarray]:
    """With more entries, which have no vectors."""
    padded = (np.pad(own, [(0, len(more.words))] + [(0, 0)] * (own.ndim - 1)) for own in terms)
    both = Entries(entries.words + more.words, *map(np.append, entries[1:], more[1:]))
    return both, Terms(*padded), np.append(denials, their_denials)


def packed(entries: Entries, terms: Terms, denials: np.ndarray) -> tuple[Lexicon, np.ndarray]:
    """The lexicon, and where each entry's record starts."""
    hashes = keys(entries.words)
    order = np.lexsort((-entries.frequencies, hashes))
    hashes, counts = hashes[order], terms.counts[order]
    starts = offsets_of(layout.HEADER + layout.TERM * counts)
    is_followed = np.append(hashes[1:] == hashes[:-1], False)
    header = (
        *(hashes & 255, hashes >> 8 & 255),
        entries.languages[order] + layout.FOLLOWED * is_followed,
        np.rint(-layout.NAT * np.log(entries.frequencies[order])).clip(0, 255),
        counts + layout.LEVELS * np.rint(denials[order] * (layout.LEVELS - 1)),
    )
    records = np.zeros(starts[-1], np.uint8)
    for at, values in enumerate(header):
        records[starts[:-1] + at] = values
    steps = np.log(sizes()[:128])
    for term in range(counts.max()):
        rows = order[counts > term]
        at = starts[:-1][counts > term] + layout.HEADER + layout.TERM * term
        pieces, factors = terms.pieces[rows, term], terms.factors[rows, term]
        size = np.rint(np.interp(np.log(abs(factors) + 1e-12), steps, range(128)))
        records[at], records[at + 1] = pieces & 255, pieces >> 8
        records[at + 2] = size + 128 * (factors < 0)
    buckets = starts[(hashes >> 16).searchsorted(np.arange((1 << layout.BUCKET_BITS) + 1))]
    letters = alphabet().copy()
    firsts = letters[[min(ord(word[0]), 0xFFFF) for word in entries.words], layout.FOLDED]
    np.maximum.at(letters[:, layout.REACH], firsts, list(map(len, entries.words)))
    return Lexicon(buckets.astype(np.uint32), records, letters), starts[order.argsort()]


def save(lexicon: Lexicon, folder: Path) -> None:
    for name, array in lexicon._asdict().items():
        np.save(folder / f"{name}.npy", array)
    (folder / "languages.txt").write_text("\n".join([*CODES, ""]), "ascii", newline="\n")
