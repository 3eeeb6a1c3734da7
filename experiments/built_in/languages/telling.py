"""What tells English from the other languages."""

from collections import Counter

import numpy as np
import wordfreq

from .guesses import ENGLISH_WORDS, english
from .table import Entries, Terms, extended

FAVOUR = (
    7  # English words count as so many times as frequent, so that a doubtful text stays English
)
FAR_COMMONER = 30  # times


def favouring_english(
    entries: Entries, terms: Terms, denials: np.ndarray
) -> tuple[Entries, Terms, np.ndarray]:
    """English also gets its words with accents, such as "café"."""
    common = list(wordfreq.get_frequency_dict("en").items())[:ENGLISH_WORDS]
    accented = {w: share for w, share in common if w.isalpha() and "z" < max(w) < "\u0180"}
    more = Entries(list(accented), np.zeros(len(accented), int), np.array([*accented.values()]))
    entries, terms, denials = extended(entries, terms, denials, more, np.zeros(len(accented)))
    frequencies = entries.frequencies * np.where(entries.languages == 0, FAVOUR, 1)
    return entries._replace(frequencies=frequencies), terms, denials


def foreign_pieces(entries: Entries) -> np.ndarray:
    """For each English piece, whether another language uses it far more, as with "casa"."""
    ours, theirs = Counter(), Counter()
    for word, language, share in zip(*entries, strict=True):
        shares = theirs if language else ours
        shares[word] = max(shares[word], share)
    return np.array([theirs[name] > FAR_COMMONER * max(ours[name], 1e-6) for name in english()[0]])
