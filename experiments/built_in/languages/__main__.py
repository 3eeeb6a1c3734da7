"""Distils the lexicon of other languages. See docs/reference/languages.md."""

import numpy as np
import torch

from textsim.resources import lexicon, word_pieces

from . import affixes, coding, glossary, table, telling, training
from .guesses import Guesses, guesses


def finished(guessed: Guesses, student: training.Student, own: torch.Tensor) -> lexicon.Lexicon:
    vectors, denials = training.results(student, own, torch.arange(len(own)))
    is_known = own.any(dim=1)
    is_known[glossary.correct(guessed, vectors, denials)] = True
    terms = coding.coded(guessed, vectors, coding.term_counts(guessed))
    known = is_known.nonzero()[:, 0].numpy()
    listed = affixes.with_affixes(guessed.entries, terms, denials.numpy(), known)
    return table.packed(*telling.favouring_english(*listed))[0]


if __name__ == "__main__":
    guessed = guesses()
    np.save(word_pieces.FOLDER / "foreign.npy", telling.foreign_pieces(guessed.entries))
    trained = training.trained(guessed, training.lessons(guessed))
    table.save(finished(guessed, *trained), lexicon.FOLDER)
