"""The same values as the libraries that people use today."""

import itertools
import unicodedata

import numpy as np
import pytest
from Bio import Align
from lexicalrichness import LexicalRichness
from numpy.testing import assert_allclose
from rapidfuzz import distance
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics import BLEU, CHRF
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize

import textsim
from textsim.text.appearance import as_seen

AWKWARD = [
    "",
    " ",
    "?!",
    "The ferry left at 9.30 p.m.\nIt was running late, 1,200 people said.",
    "People said: it ran late.\n\nThe ferries leave at 9.30-10 &amp; <skipped> re-\nturn.",
    "the the the ferry",
    "The ferry",
    "Crème brûlée İstanbul",
    unicodedata.normalize("NFD", "Crème brûlée"),
    "кошка спит\xa0на окне",
    '("a")',
]


@pytest.fixture(params=["awkward", "sts2012"])
def pairs(request):
    if request.param == "sts2012":
        return request.getfixturevalue("sts_pairs")
    return list(itertools.product(AWKWARD, repeat=2))


def assert_agrees(measure, pairs, expected):
    assert_allclose(textsim.score(measure, *zip(*pairs, strict=True)), expected, rtol=0, atol=1e-9)


def in_nfc(pairs):
    return [tuple(unicodedata.normalize("NFC", text) for text in pair) for pair in pairs]


def unequal_token_pairs(pairs):
    tokens = [(textsim.Text(a).words, textsim.Text(b).words) for a, b in pairs]
    return [(a, b) for a, b in tokens if a != b]


@pytest.mark.parametrize("unit", ["word", "stem"])
def test_rouge_score(pairs, unit):
    names = {"rouge1": "rouge-1", "rouge2": "rouge-2", "rouge3": "rouge-n(n=3)"}
    names |= {"rougeL": "rouge-l", "rougeLsum": "rouge-lsum"}
    scorer = RougeScorer(list(names), use_stemmer=unit == "stem")
    theirs = [scorer.score(target=b, prediction=a) for a, b in pairs]
    for key, spec in names.items():
        for place, score in enumerate(["precision", "recall", "f"]):
            measure = textsim.measure(spec, tokenizer="rouge", unit=unit, score=score)
            assert_agrees(measure, pairs, [found[key][place] for found in theirs])


def test_rouge_lsum_on_documents(sts_pairs):
    runs = [sts_pairs[start : start + 7] for start in range(0, len(sts_pairs), 50)]
    pairs = [("\n".join(a for a, _ in run), "\n".join(b for _, b in run[::-1])) for run in runs]
    expected = [RougeScorer(["rougeLsum"]).score(b, a)["rougeLsum"].fmeasure for a, b in pairs]
    assert_agrees('rouge-lsum(tokenizer="rouge")', pairs, expected)


@pytest.mark.parametrize(
    ("spec", "metric"),
    [
        ("bleu", BLEU(effective_order=True)),
        (
            "bleu(n=2, lowercase=True)",
            BLEU(effective_order=True, max_ngram_order=2, lowercase=True),
        ),
        ("chrf", CHRF()),
        ("chrf(word_order=2, beta=1, lowercase=True)", CHRF(word_order=2, beta=1, lowercase=True)),
    ],
)
def test_sacrebleu(pairs, spec, metric):
    expected = [metric.sentence_score(a, [b]).score / 100 for a, b in pairs]
    assert_agrees(textsim.measure(spec, tokenizer="13a"), pairs, expected)


def test_chrf_needs_no_compatibility_mode_on_ordinary_text(sts_pairs):
    expected = [CHRF().sentence_score(a, [b]).score / 100 for a, b in in_nfc(sts_pairs)]
    assert_agrees("chrf", sts_pairs, expected)


@pytest.mark.parametrize(
    ("spec", "metric"),
    [
        ("levenshtein", distance.Levenshtein),
        ("damerau-levenshtein", distance.DamerauLevenshtein),
        ("jaro", distance.Jaro),
        ("jaro-winkler", distance.JaroWinkler),
        ("lcs", distance.Indel),
        ("lcs(normalize=max)", distance.LCSseq),
    ],
)
def test_rapidfuzz(pairs, spec, metric):
    assert_agrees(spec, pairs, [metric.normalized_similarity(a, b) for a, b in in_nfc(pairs)])
    tokens = unequal_token_pairs(pairs)
    expected = [metric.normalized_similarity(a, b) for a, b in tokens]
    assert_agrees(textsim.measure(spec, unit="word"), tokens, expected)


def cosines(vectorizer, pairs):
    a, b = (normalize(vectorizer.transform(side)) for side in zip(*pairs, strict=True))
    return np.asarray(a.multiply(b).sum(axis=1)).ravel()


def on_tokens(kind, orders):
    return kind(tokenizer=list, preprocessor=list, token_pattern=None, ngram_range=orders)


@pytest.mark.parametrize("orders", [(1, 1), (1, 2), (2, 3)])
def test_scikit_learn_on_words(pairs, orders):
    tokens = unequal_token_pairs(pairs)
    corpus = [text for pair in tokens for text in pair]
    tfidf = textsim.measure("tfidf", n=orders).with_corpus(corpus)
    assert_agrees(tfidf, tokens, cosines(on_tokens(TfidfVectorizer, orders).fit(corpus), tokens))
    counts = on_tokens(CountVectorizer, orders).fit(corpus)
    assert_agrees(textsim.measure("ngram-cosine", n=orders), tokens, cosines(counts, tokens))


def test_scikit_learn_with_the_pair_as_the_corpus(pairs):
    tokens = unequal_token_pairs(pairs[::5])
    expected = [cosines(on_tokens(TfidfVectorizer, (1, 2)).fit(pair), [pair])[0] for pair in tokens]
    found = itertools.starmap(textsim.measure("tfidf(n=(1, 2))").similarity, tokens)
    assert_allclose(list(found), expected, rtol=0, atol=1e-9)


def test_scikit_learn_on_characters(sts_pairs):
    # scikit-learn turns a run of spaces into one, and counts the characters that no reader sees.
    pairs = [tuple(" ".join(as_seen(text).split()) for text in pair) for pair in in_nfc(sts_pairs)]
    corpus = [text for pair in pairs for text in pair]
    theirs = TfidfVectorizer(analyzer="char", ngram_range=(3, 3)).fit(corpus)
    assert_agrees(textsim.measure("char-ngrams").with_corpus(corpus), pairs, cosines(theirs, pairs))


def test_monge_elkan_is_biopythons_local_alignment(pairs):
    pairs = [(a, b) for a, b in pairs[::7] if a and b and (a + b).isascii()]
    alphabet = "".join(sorted({character for a, b in pairs for character in a + b}))
    gains = Align.substitution_matrices.Array(alphabet, dims=2)
    for x, y in itertools.product(alphabet, repeat=2):
        near = any(x in g and y in g for g in ["dt", "gj", "lr", "mn", "bpv", "aeiou", ",."])
        gains[x, y] = 5 if x == y else 3 if near else -3
    aligner = Align.PairwiseAligner(
        mode="local", substitution_matrix=gains, open_gap_score=-5, extend_gap_score=-1
    )
    expected = [aligner.score(a, b) / (5 * min(len(a), len(b))) for a, b in pairs]
    # Biopython also lets a gap in one text follow a gap in the other, which rarely pays.
    shortfall = expected - textsim.score("monge-elkan", *zip(*pairs, strict=True))
    assert shortfall.min() == 0
    assert (shortfall == 0).mean() > 0.99


def test_lexicalrichness(sts_pairs):
    # It ends a factor at the threshold and McCarthy and Jarvis below it, so none may land on it.
    mtld, ttr = textsim.measure("mtld", threshold=0.720001), textsim.measure("ttr")
    for start in range(0, len(sts_pairs), 200):
        words = [w for a, _ in sts_pairs[start : start + 40] for w in textsim.Text(a).words]
        theirs = LexicalRichness(words, preprocessor=None, tokenizer=None)
        assert mtld.statistic(words) == pytest.approx(theirs.mtld(threshold=0.720001))
        assert ttr.statistic(words) == pytest.approx(theirs.ttr)
