"""Which texts are worth comparing, in time that grows only with their length."""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from itertools import chain, pairwise
from unicodedata import normalize

import numpy as np

from .... import kernels
from ....basics.arrays import Array, Indices
from ....scoring.execution.executor import Executor
from ....scoring.execution.progress import Progress, reporting
from ....searching import keys
from ....searching.cells import Cells
from ....text.appearance import skeleton
from ....text.sequences import Sequences, offsets_of
from .wording import folded, plain

MOST_SHARERS = 8  # text that more rows have is a template

_SAMPLE, _LEAST_SHARED = 16, 6  # stretches of a text
_NONE = np.iinfo(np.uint64).max
_AT_A_TIME = 1 << 20  # characters


def fingerprints(texts: list[str], executor: Executor, progress: Progress) -> Array:
    """The same number for texts with the same letters and digits."""
    return _in_batches(_whole, texts, executor, progress)


def overlapping(texts: list[str], executor: Executor, progress: Progress) -> Indices:
    """A row for each pair of texts that share much, not counting templates. The later is first.

    The lowest hashes of a text's stretches are a sample of them (Broder 1997).
    """
    if len(texts) < 2:
        return np.zeros((0, 2), np.int64)
    samples = _in_batches(_lowest, texts, executor, progress)
    stretches, counts = np.unique(samples, return_counts=True)
    stretches = stretches[(counts > 1) & (counts <= MOST_SHARERS) & (stretches != _NONE)]
    numbers = stretches.searchsorted(samples)
    is_shared = (np.append(stretches, _NONE)[numbers] == samples) & (samples != _NONE)
    sets = keys.key_sets(numbers[is_shared], is_shared.sum(axis=1))
    i, j, _ = Cells.joined(keys.sharing(sets, 0, _LEAST_SHARED))
    return np.column_stack([i, j])[i > j]


def _in_batches(
    work: Callable[[None, list[str]], Array],
    texts: list[str],
    executor: Executor,
    progress: Progress,
) -> Array:
    starts = np.flatnonzero(np.diff(offsets_of(map(len, texts))[1:] // _AT_A_TIME, prepend=-1))
    batches, parts = (texts[p:q] for p, q in pairwise([*starts.tolist(), len(texts)])), []
    with reporting(progress, len(texts), words="Read {} texts") as advance:
        for part in executor.run(work, None, batches):
            parts.append(part)
            advance(len(part))
    return np.concatenate(parts)


def _whole(_: None, texts: list[str]) -> Array:
    return kernels.sketches.whole(*_for_kernel(texts))


def _lowest(_: None, texts: list[str]) -> Array:
    samples = np.full((len(texts), _SAMPLE), _NONE)
    kernels.sketches.lowest(*_for_kernel(texts), samples)
    return samples


def _for_kernel(texts: list[str]) -> tuple[Array, Indices, Indices, Array]:
    characters = Sequences.from_characters(texts)
    used = np.flatnonzero(np.bincount(characters.ids))
    letters, lengths = list(map(_letters, used.tolist())), np.zeros(characters.size, np.int64)
    lengths[used] = list(map(len, letters))
    values = np.fromiter(chain.from_iterable(letters), np.uint64)
    return characters.ids, characters.offsets, offsets_of(lengths), values


@cache
def _letters(code: int) -> list[int]:
    """Without accents, so that it does not matter whether they are separate characters."""
    kept = filter(str.isalnum, skeleton(normalize("NFD", folded(plain(chr(code))))))
    return [int.from_bytes(blake2b(own.encode(), digest_size=8).digest()) for own in kept]
