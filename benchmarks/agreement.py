"""Prints the table of docs/results/agreement.md: each measure's correlation with people, and cost.

Arguments are specs to run instead of the usual ones.
"""

import os
import sys
import time
from pathlib import Path

import corpora
import numpy as np

import textsim

SAMPLE = Path(os.environ.get("TEXTSIM_VECTORS", ""), "word2vec-sample-44k.bin.gz")
WIKIPEDIA = Path(os.environ.get("TEXTSIM_DATA", ""), "simplewiki")
WORDS = "path wu-palmer leacock-chodorow lin jiang-conrath lesk hirst-st-onge thesaurus pmi soc-pmi"
SPECS = [
    *("tfidf", "char-ngrams", "static-embedding", "word-alignment", "wmd(vectors=built-in)"),
    *("meteor", "pos-ngrams", "mihalcea"),
    *(f"mihalcea(word={word})" for word in WORDS.split()),
    "mihalcea(word=vectors, vectors=SAMPLE)",
    *("li", "islam-inkpen", "islam-inkpen(collection=WIKIPEDIA)", "ho", "islam-trigrams"),
    *("tsatsaronis", "substituted", "back-translated(translator=apertium)"),
    *("esa", "esa(idf=True)", "esa(collection=WIKIPEDIA)", "esa(collection=WIKIPEDIA, idf=True)"),
    *("lsa", "wordnet-projection", "random-walk"),
    *(
        f"{name}(vectors=SAMPLE{more})"
        for name in ("wmd", "mean-vector")
        for more in ("", ", drop_stopwords=True")
    ),
    "sbert",
    "sbert(model=sentence-transformers/distiluse-base-multilingual-cased-v1)",
    "bertscore",
    "cross-encoder",
]


def measured(spec: str) -> str:
    with_paths = spec.replace("SAMPLE", f"'{SAMPLE}'").replace("WIKIPEDIA", f"'{WIKIPEDIA}'")
    measure = textsim.measure(with_paths)
    measure.similarity("Owls hunt mice.", "A ferry sails.")  # loads and compiles

    def run(rated: corpora.Rated) -> tuple[float, float]:
        (a, b), ratings = rated
        fitted = measure.with_corpus(list(dict.fromkeys(a + b)))
        start = time.perf_counter()
        scores = textsim.score(fitted, a, b, workers=1)
        return np.corrcoef(scores, ratings)[0, 1], (time.perf_counter() - start) / len(a)

    tests = corpora.sts2012_sets("test-gold").values()
    mean = np.average([run(found)[0] for found in tests], weights=[len(y) for _, y in tests])
    benchmark, seconds = run(corpora.sts_benchmark())
    found = run(corpora.sts2012_sets("train")["MSRvid"])[0], mean, benchmark, run(corpora.lee())[0]
    cells = " | ".join(f"{r:.3f}" for r in found)
    return f"| `{spec}` | {cells} | {float(f'{seconds * 1e6:.2g}'):,g} |"


if __name__ == "__main__":
    print("| Measure | MSRvid, training | STS 2012 | STS Benchmark | Lee | µs a pair |")
    print("|---|--:|--:|--:|--:|--:|")
    for spec in sys.argv[1:] or SPECS:
        print(measured(spec), flush=True)
