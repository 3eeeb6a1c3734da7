"""Finding the affixes that deny, from the words whose translations are known."""

from collections import defaultdict

import numpy as np

from textsim.kernels.lexicon import ENDING_MARK, LONGEST_AFFIX, PREFIX_MARK
from textsim.text.tokenizers import is_unspaced

from .table import Entries, Terms, extended

RAREST_USED = 2e-4  # a commoner word is unlike those that are not listed
FEWEST, DENYING = 4, 0.55  # words with an affix, and their mean denial


def with_affixes(
    entries: Entries, terms: Terms, denials: np.ndarray, known: np.ndarray
) -> tuple[Entries, Terms, np.ndarray]:
    """A longer affix is listed too where it overrules a shorter one, as Czech "nej" does "ne"."""
    seen = defaultdict(list)
    for entry in known[entries.frequencies[known] < RAREST_USED].tolist():
        word = entries.words[entry]
        for size in (
            range(2, min(LONGEST_AFFIX, len(word) - 3) + 1) if not is_unspaced(word) else ()
        ):
            for affix in (chr(PREFIX_MARK) + word[:size], chr(ENDING_MARK) + word[::-1][:size]):
                seen[entries.languages[entry], affix].append(denials[entry])
    found = {}
    for (language, affix), own in sorted(seen.items()):
        shorter = (found.get((language, affix[:size])) for size in range(len(affix), 0, -1))
        so_far, mean = next((level for level in shorter if level is not None), 0), np.mean(own)
        if len(own) >= FEWEST and (mean < DENYING / 3 if so_far else mean > DENYING):
            found[language, affix] = 0 if so_far else mean**0.5
    languages, words = zip(*found, strict=True)
    more = Entries(list(words), np.array(languages), np.ones(len(found)))
    return extended(entries, terms, denials, more, np.array(list(found.values())))
