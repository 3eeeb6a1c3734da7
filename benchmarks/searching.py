"""`top_k`, `pairs_above` and `matrix` against the libraries that specialise in each."""

import os
import runpy
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import corpora
import numpy as np
import vectors
from datasketch import MinHash, MinHashLSH
from rapidfuzz import distance, process
from report import row
from rouge_score.rouge_scorer import RougeScorer
from sklearn.feature_extraction.text import TfidfVectorizer
from sparse_dot_topn import sp_matmul_topn
from timing import in_turns, new_process

import textsim
from textsim.text.marking import ngrams, words_of


def _tfidf() -> str:
    queries, corpus = (side[:50_000] for side in corpora.sentences())

    def peer(queries: list[str] = queries, **options: object) -> np.ndarray:
        vectorizer = TfidfVectorizer(**options)
        searched = vectorizer.fit_transform(corpus).T.tocsr()
        return sp_matmul_topn(vectorizer.transform(queries), searched, top_n=10, sort=True)

    def ours(queries: list[str] = queries) -> np.ndarray:
        measure = textsim.measure("tfidf").with_corpus(corpus)
        return textsim.top_k(measure, queries, corpus, workers=1)[1]

    # scikit-learn drops a word that the corpus lacks, so the check is on queries with none.
    known = {word for text in corpus for word in words_of(text)}
    some = [text for text in queries[::20] if known.issuperset(words_of(text))]
    expected = peer(some, tokenizer=words_of, token_pattern=None, lowercase=False)
    found = ours(some)
    np.testing.assert_allclose(found[found > 0], expected.data, rtol=0, atol=1e-9)
    race = in_turns(peer, ours, 3, len(queries) * len(corpus))
    return row("TF-IDF top 10, 50,000 x 50,000", "scikit-learn and sparse-dot-topn", race)


def _jaccard() -> str:
    texts, found = [text for side in corpora.sentences() for text in side], {}
    # Untimed, so that the peer has textsim's words and pays only for `split`.
    spaced = [" ".join(words_of(text)) for text in texts]

    def peer() -> None:
        sets = [{" ".join(gram) for gram in ngrams(text.split(), 3)} for text in spaced]
        hashes = MinHash.bulk([[gram.encode() for gram in own] for own in sets], num_perm=128)
        index = MinHashLSH(threshold=0.5, num_perm=128)
        with index.insertion_session() as session:
            for number, own in enumerate(hashes):
                if sets[number]:
                    session.insert(number, own)
        found["peer"] = {
            (i, j)
            for i, own in enumerate(hashes)
            for j in index.query(own)
            if i != j and 2 * len(sets[i] & sets[j]) >= len(sets[i] | sets[j])
        }

    def ours(texts: list[str] = texts) -> None:
        found["ours"] = textsim.pairs_above("ngram-jaccard", texts, threshold=0.5, workers=1)

    ours(texts[:9])
    race = in_turns(peer, ours, 3, len(texts) ** 2)
    exact = {(i, j) for i, j, _ in found["ours"]}
    assert found["peer"] <= exact
    peer_name = f"datasketch, which finds {len(found['peer']) / len(exact):.0%}"
    return row("Trigram Jaccard of 0.5 or more, among 200,000", peer_name, race)


def _rouge() -> str:
    a, b = (side[:2000] for side in corpora.sentences())
    scorer, measure = RougeScorer(["rouge1"]), textsim.measure("rouge-1(tokenizer=rouge)")
    i, j = np.random.default_rng(0).integers(0, 2000, (2, 2000))

    def peer() -> list[float]:
        return [scorer.score(b[y], a[x])["rouge1"].fmeasure for x, y in zip(i, j, strict=True)]

    def ours() -> np.ndarray:
        return textsim.matrix(measure, a, b, workers=1)

    np.testing.assert_allclose(ours()[i, j], peer(), rtol=0, atol=1e-9)
    race = in_turns(peer, ours, 51, len(a) * len(b))
    times = len(a) * len(b) / len(i)
    race = replace(race, peer=race.peer * times, ratio=race.ratio * times)
    return row("ROUGE-1 matrix, 2,000 x 2,000", "rouge-score", race)


def _levenshtein() -> str:
    a, b = ([textsim.Text(text).string for text in side[:2000]] for side in corpora.sentences())

    def peer() -> list[list[float]]:
        scorer = distance.Levenshtein.normalized_similarity
        return [[hit[1] for hit in process.extract(x, b, scorer=scorer, limit=10)] for x in a]

    def ours() -> np.ndarray:
        return textsim.top_k("levenshtein", a, b, workers=1)[1]

    np.testing.assert_allclose(ours(), peer(), rtol=0, atol=1e-9)
    race = in_turns(peer, ours, 3, len(a) * len(b))
    return row("Levenshtein top 10, 2,000 x 2,000", "rapidfuzz's extract", race)


def plugin() -> Iterator[str]:
    example = runpy.run_path(
        str(Path(__file__).parents[1] / "examples/plugin/textsim_punctuation.py")
    )
    texts = corpora.sentences()[0][:1500]
    peer, ours = (
        partial(textsim.top_k, measure, texts, workers=1)
        for measure in ("ngram-cosine(n=1)", example["RareWords"]().with_corpus(texts))
    )
    race = in_turns(peer, ours, 21, len(texts) ** 2)
    yield row("A user's `VectorMeasure`, top 10 among 1,500", "`ngram-cosine`", race)


def searches() -> Iterator[str]:
    yield from (search() for search in (_tfidf, _jaccard, _rouge, _levenshtein))


def memory() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("queries.txt", "corpus.txt")]
        for path, side in zip(paths, corpora.sentences(), strict=True):
            path.write_text("\n".join(side[:50_000]), encoding="utf-8")
        yield "\n| `textsim search`, top 10, 50,000 x 50,000 | Seconds | Peak MB |\n|---|--:|--:|"
        for spec in "hybrid", "tfidf":
            command = "-m", "textsim", "search", *paths, "-m", spec, "-o", os.devnull
            taken, peak, _ = new_process(*command)
            yield f"| `{spec}` | {taken:.0f} | {peak:,.0f} |"


def recall() -> Iterator[str]:
    queries, corpus = corpora.sentences()[0][:10_000:50], corpora.sentences()[1][:10_000]
    costly = {
        "The built-in model": textsim.load(),
        "`chrf`": textsim.measure("chrf"),
        "`wmd`": textsim.measure("wmd", vectors=vectors.path()),
        "`sbert`": textsim.measure("sbert"),
    }
    routes = list(product(("static-embedding", "tfidf", "char-ngrams"), (100, 1000)))
    yield "\n| Ranked by | " + " | ".join(f"`{cheap}`, {size:,}" for cheap, size in routes) + " |"
    yield "|---|" + "--:|" * len(routes)
    for name, measure in costly.items():
        exact, cells = textsim.top_k(measure, queries, corpus)[0], []
        for cheap, size in routes:
            found = textsim.top_k(measure, queries, corpus, candidates=cheap, shortlist=size)[0]
            among = (exact[:, :, None] == found[:, None, :]).any(axis=2)
            cells.append(f"{among[:, 0].mean():.0%}, {among.mean():.0%}")
        yield f"| {name} | {' | '.join(cells)} |"
