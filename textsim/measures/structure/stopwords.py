"""The skeleton of a text that is left when only its commonest words are kept."""

from ..content.ngrams import NGramMeasure
from ..registry import built_in


@built_in("stopword-ngrams", dimension="structure")
class StopwordNGrams(NGramMeasure):
    """Shared sequences of stop words, which remain when content words are replaced.

    Formula: |A ∩ B| / max(|A|, |B|), on sets of n-grams of the fifty commonest English words. On
    documents, an n of 8 to 12 is usual.
    Cost: n (|a| + |b|).
    Source: Stamatatos (2011).

    >>> StopwordNGrams().similarity("The owl is in the barn.", "The key is in the lock.")
    1.0
    """

    unit: str = "stopword"

    _whole = "max"
