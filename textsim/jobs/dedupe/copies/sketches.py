"""Which texts are worth comparing, in time that grows only with their length."""

from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple, Self
from unicodedata import normalize
from zlib import crc32

import numpy as np

from .... import kernels
from ....basics.arrays import Array, Indices
from ....text.appearance import skeleton
from ....text.sequences import Sequences, offsets_of
from ..corpus.shards import Part
from .reposts import LONG
from .wording import folded, plain

# Texts with the same letters and digits have the same fingerprint.
MARKS = np.dtype([("fingerprint", np.uint64), ("ending", np.uint32), ("is_long", bool)])
SAMPLE, LEAST_SHARED = 16, 6  # stretches of a text

_ENDING = 40  # characters
_NONE = np.iinfo(np.uint64).max


class Letters(NamedTuple):
    """Some texts, as `kernels.sketches` takes them."""

    letters: Array
    offsets: Indices

    @classmethod
    def of(cls, texts: list[str]) -> Self:
        characters = Sequences.from_characters(texts)
        lengths, values = _table(characters)
        letters = np.empty(len(characters.ids) * lengths.max() + 1, np.uint32)  # mostly untouched
        offsets = kernels.sketches.spell(
            characters.ids, characters.offsets, offsets_of(lengths), values, letters
        )
        return cls(letters[: offsets[-1]], offsets)

    def sample(self) -> tuple[Array, Indices]:
        """The lowest hashes of each text's stretches (Broder 1997), and how many it has."""
        samples = np.full((len(self.offsets) - 1, SAMPLE), _NONE)
        kernels.sketches.lowest(*self, samples)
        return samples[samples != _NONE], (samples != _NONE).sum(axis=1)


def letters_up_to(text: str) -> Indices:
    """For each character, the number of letters up to and with it."""
    characters = Sequences.from_characters([text])
    return _table(characters)[0][characters.ids].cumsum()


def _table(characters: Sequences) -> tuple[Indices, Array]:
    """How many letters each character has; and those letters, with one more."""
    lengths = np.zeros(characters.size, np.int64)
    lengths[characters.ids[characters.ids > 127]] = lengths[:128] = 1
    used = np.flatnonzero(lengths)
    letters = list(map(letters_of, used.tolist()))
    lengths[used] = list(map(len, letters))
    return lengths, np.fromiter(chain(*letters, [0]), np.uint32)


def samples(texts: list[str]) -> tuple[Array, Indices]:
    return Letters.of(texts).sample()


def marks(texts: list[str], hashes: Array) -> Array:
    """`hashes` are from `kernels.sketches.whole`."""
    found = np.zeros(len(texts), MARKS)
    found["fingerprint"] = hashes[:, 0]
    sizes = np.fromiter(map(len, texts), int) * (2 - np.fromiter(map(str.isascii, texts), int))
    found["is_long"] = sizes >= LONG
    endings = (texts[row][-_ENDING:] for row in np.flatnonzero(sizes >= LONG).tolist())
    found["ending"][sizes >= LONG] = [
        crc32(own.encode("utf-8", "surrogatepass")) for own in endings
    ]
    return found


def marked(_: None, parts: Iterator[Part]) -> Array:
    each = (marks(own.texts, kernels.sketches.whole(*Letters.of(own.texts))) for own in parts)
    return joined(list(each))


def joined(each: list[Array]) -> Array:
    return np.concatenate([np.zeros(0, MARKS), *each])


@cache
def letters_of(code: int) -> list[int]:
    """Without accents, so that it does not matter whether they are separate characters."""
    kept = filter(str.isalnum, skeleton(normalize("NFD", folded(plain(chr(code))))))
    return [int.from_bytes(blake2b(own.encode(), digest_size=4).digest()) for own in kept]
