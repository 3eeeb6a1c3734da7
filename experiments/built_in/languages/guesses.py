"""What the teachers say of each entry alone: its vector, and the English words nearest to it."""

from functools import cache
from typing import NamedTuple

import numpy as np
import torch
import wordfreq
from scipy import sparse
from torch import Tensor
from torch.nn.functional import normalize

from textsim.resources import word_pieces
from textsim.text.sequences import positions

from .. import teachers
from . import table, vocabulary
from .table import CODES, Entries

DIMENSIONS, NEAREST = 512, 12
ENGLISH_WORDS = 60_000  # they get no vectors, but speak for a text being English
_GROUP, _AT_A_TIME = 32, 512


class Guesses(NamedTuple):
    entries: Entries
    vectors: Tensor  # the teachers', side by side and reduced
    nearest: Tensor  # English pieces
    closeness: Tensor  # their cosines, less what each has with any word (Conneau et al. 2018)
    linear: Tensor  # from the teachers' space into that of the English pieces


@cache
def english() -> tuple[list[str], Tensor]:
    """The pieces, and their vectors."""
    _, rows, scales, _ = word_pieces.english()
    names = (word_pieces.FOLDER / "pieces.txt").read_text("ascii").split()
    return names, torch.from_numpy(rows * scales[:, None])


def listed(language: str) -> tuple[dict[str, float], list[str], sparse.csr_array]:
    """A language's entries; the words put to the teachers; and each entry's mix of those."""
    words = vocabulary.words_of(language)
    stems, places = vocabulary.stems_of(language, words), positions(words)
    every = {word: (share, [word]) for word, share in words.items()} | stems
    names = list(every)
    names = [names[at] for at in np.sort(np.unique(table.keys(names), return_index=True)[1])]
    cells = [(words[w] ** 0.5, at, places[w]) for at, x in enumerate(names) for w in every[x][1]]
    weights, *where = zip(*cells, strict=True)
    mix = sparse.csr_array((weights, where), (len(names), len(words)), np.float32)
    return {name: every[name][0] for name in names}, vocabulary.as_written(list(words)), mix


def centred(words: list[str]) -> Tensor:
    """Without what all words of the language have in common."""
    each = (torch.from_numpy(teachers.encoded(x, words)).float() for x in teachers.MULTILINGUAL)
    return normalize(torch.cat([normalize(own - own.mean(0)) for own in each], 1))


def guesses() -> Guesses:
    names, pieces = english()
    whole = torch.tensor([at for at, name in enumerate(names) if name[0] != "#"])
    known = centred(vocabulary.as_written([names[at] for at in whole]))
    axes = torch.linalg.eigh(known.T @ known)[1][:, -DIMENSIONS:]
    known = normalize(known @ axes)
    linear = torch.linalg.solve(
        known.T @ known + torch.eye(DIMENSIONS), known.T @ normalize(pieces[whole])
    )
    common = list(wordfreq.get_frequency_dict("en").items())[:ENGLISH_WORDS]
    by_language = [{word: share for word, share in common if word.isascii() and word[0] > "9"}]
    vectors = [torch.zeros(len(by_language[0]), DIMENSIONS, dtype=torch.bfloat16)]
    for language in CODES[1:]:
        own, words, mix = listed(language)
        by_language.append(own)
        mixed = torch.from_numpy(mix @ (centred(words) @ axes).numpy())
        vectors.append(normalize(mixed).bfloat16())
    entries = Entries(
        [word for own in by_language for word in own],
        np.repeat(np.arange(len(CODES)), list(map(len, by_language))),
        np.array([share for own in by_language for share in own.values()]),
    )
    sample = torch.cat([own[:: len(own) // 600] for own in vectors[1:]])
    hubs = torch.cat([_highest(some @ sample.T)[0] for some in known.bfloat16().split(_AT_A_TIME)])
    vectors = torch.cat(vectors)
    closeness, nearest = _nearest(vectors, known.bfloat16(), hubs.float().mean(1))
    return Guesses(entries, vectors, whole[nearest].int(), closeness, linear)


def _nearest(vectors: Tensor, known: Tensor, hubs: Tensor) -> tuple[Tensor, Tensor]:
    lowered = (-hubs / 2).bfloat16()
    found = [_highest(torch.addmm(lowered, some, known.T)) for some in vectors.split(_AT_A_TIME)]
    return tuple(map(torch.cat, zip(*found, strict=True)))


def _highest(scores: Tensor) -> tuple[Tensor, Tensor]:
    """As `topk`, but far faster, by way of the best groups of columns."""
    width = scores.shape[1] // _GROUP
    groups = scores[:, : width * _GROUP].unflatten(1, (_GROUP, width)).amax(1).topk(NEAREST)[1]
    columns = (groups[:, :, None] + width * torch.arange(_GROUP)).flatten(1)
    values, places = scores.gather(1, columns).topk(NEAREST)
    return values, columns.gather(1, places)
