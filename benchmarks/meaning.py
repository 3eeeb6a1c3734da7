"""The measures on WordNet, against the same formulas over NLTK."""

import math
import sys
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from unittest import mock

import corpora
from nltk.translate import meteor_score
from report import ours, row
from timing import new_process, race

import textsim
from textsim.measures.meaning import meteor as our_meteor
from textsim.resources.wordnet.database import wordnet

sys.path.append(str(Path(__file__).parents[1]))
from tests.support import nltk_peer


def afresh(measure: object) -> object:
    """textsim remembers words' senses and stems, which would flatter it in the later rounds."""

    def job(a: list[str], b: list[str]) -> object:
        wordnet().entries.cache_clear()
        our_meteor._stemmer().cache_clear()
        return ours(measure)(a, b)

    return job


def spaced(pairs: corpora.Pairs) -> corpora.Pairs:
    """NLTK takes tokens. With the words set apart, `split` gives it textsim's."""
    return tuple([" ".join(textsim.Text(text).words) for text in side] for side in pairs)


def wordnet_measures() -> Iterator[str]:
    pairs = spaced(corpora.sts2012())
    texts = pairs[0] + pairs[1]
    frequencies = Counter(word for text in texts for word in set(text.split()))

    def idf(word: str) -> float:
        return 1 + math.log((1 + len(texts)) / (1 + frequencies[word]))

    def mihalcea(a: list[str], b: list[str]) -> list[float]:
        score = cache(lambda x, y: nltk_peer.resnik(x, y) / 15)
        return [
            nltk_peer.mihalcea(x.split(), y.split(), idf, score) for x, y in zip(a, b, strict=True)
        ]

    measure = textsim.measure("mihalcea(lemmas=False, drop_stopwords=False)").with_corpus(texts)
    found = race(mihalcea, afresh(measure), pairs, 5, every=20)
    yield row("Mihalcea with Resnik, STS 2012", "NLTK", found)

    def meteor(a: list[str], b: list[str]) -> list[float]:
        return list(map(meteor_score.single_meteor_score, map(str.split, b), map(str.split, a)))

    mended = mock.patch.object(meteor_score, "_enum_align_words", nltk_peer.align_on_words)(meteor)
    found = race(meteor, afresh("meteor"), spaced(corpora.sentences()), 5, every=50, check=mended)
    yield row("METEOR, sentences", "NLTK", found)


def documents() -> Iterator[str]:
    yield "\n| All 7,859 Webis pairs, in a new process | Seconds | Peak MB |"
    yield "|---|--:|--:|"
    for spec in ("mihalcea", "esa"):
        _, peak, printed = new_process(__file__, spec)
        seconds = float(printed)
        yield f"| `{spec}` | {seconds:.0f} | {peak:,.0f} |"


if __name__ == "__main__":
    a, b = corpora.all_of_webis()
    start = time.perf_counter()
    ours(textsim.measure(sys.argv[1]).with_corpus(a + b))(a, b)
    print(time.perf_counter() - start)
