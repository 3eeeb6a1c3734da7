"""Correcting the vectors of common words by a glossary that a language model wrote.

A teacher that sees a word alone cannot know its language, and takes "Strom" for the Czech "tree".
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from textsim.resources.meanings import meanings
from textsim.text.batch import Batch
from textsim.text.languages import negates

from . import parallel
from .guesses import Guesses
from .table import CODES

TRUST = 0.6  # the rest keeps the word's other senses


def correct(guesses: Guesses, vectors: Tensor, denials: Tensor) -> Tensor:
    """In place. Returns the entries. A gloss's main piece joins the word's nearest ones."""
    places = {
        x: at
        for at, x in enumerate(
            zip(guesses.entries.languages.tolist(), guesses.entries.words, strict=True)
        )
    }
    glosses = {
        places[entry]: gloss
        for language, word, gloss in parallel.glossary()
        if (entry := (CODES.index(language), word)) in places
    }
    words, (rows, norms, weights, pieces, bounds), *_ = meanings(
        Batch([*glosses.values()], False), False
    )
    sums = np.zeros((len(glosses), rows.shape[1]), np.float32)
    np.add.at(sums, words.owners, (rows * (weights / norms)[:, None])[words.ids])
    entries, given = torch.tensor(list(glosses)), torch.from_numpy(sums)
    both = vectors[entries], given
    lengths = torch.lerp(*(own.norm(dim=1, keepdim=True) for own in both), TRUST)
    vectors[entries] = normalize(torch.lerp(*map(normalize, both), TRUST)) * lengths
    denies = np.array([negates(word, "en") for word in words.vocabulary], int)
    denials[entries] = torch.from_numpy(words.totals(denies) > 0).float()
    for entry, ids in zip(glosses, np.split(words.ids, words.offsets[1:-1]), strict=True):
        if len(ids) and bounds[word := ids[weights[ids].argmax()]] < bounds[word + 1]:
            guesses.nearest[entry, -1] = pieces[bounds[word]]
    return entries
