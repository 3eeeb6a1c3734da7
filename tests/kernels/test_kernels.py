"""Every kernel against plain Python. Several pairs go through in one call, to catch stale state."""

import random
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from numpy.testing import assert_allclose
from rouge_score import tokenize
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

import textsim
from tests.support import plain
from textsim import kernels
from textsim.resources.sparse import Rows
from textsim.searching.cells import Best, Cells
from textsim.text import tokenizers
from textsim.text.batch import Batch
from textsim.text.peer_tokenizers import PEER_TOKENIZERS
from textsim.text.sequences import Sequences, offsets_of

# Around the sizes at which a kernel changes block or method.
LENGTHS = [0, 1, 2, 3, 5, 8, 20, 58, 59, 60, 63, 64, 65, 127, 128, 129, 200]
SEEDS = pytest.mark.parametrize("seed", range(12))


class Case:
    """Five random texts over a small alphabet, some edited copies of others, in all pairings."""

    def __init__(self, seed, lengths=LENGTHS):
        rng = random.Random(seed)
        self.size = rng.choice([1, 2, 3, 8, 40])
        self.texts = [rng.choices(range(self.size), k=rng.choice(lengths)) for _ in range(3)]
        for text in self.texts[:2]:
            cut = rng.randint(0, len(text))
            self.texts.append([unit for unit in text[cut:] + text[:cut] if rng.random() > 0.05])
        self.ids = np.array([unit for text in self.texts for unit in text], np.uint32)
        self.offsets = offsets_of(map(len, self.texts))
        self.left, self.right = map(np.array, zip(*product(range(5), repeat=2), strict=True))
        self.pairs = list(product(self.texts, repeat=2))
        self.unsized = self.ids, self.offsets, self.left, self.right
        self.sized = self.ids, self.offsets, self.size, self.left, self.right

    def each(self, reference, *settings):
        return [reference(a, b, *settings) for a, b in self.pairs]

    def scores(self, measure):
        """Through a measure, for kernels that work together. Equal texts are decided elsewhere."""
        strings = ["".join(chr(0x4E00 + unit) for unit in text) for text in self.texts]
        found = [measure(a, b) for a, b in product(strings, repeat=2)]
        return [(a, b, value) for (a, b), value in zip(self.pairs, found, strict=True) if a != b]


# The regex package may know a later Unicode than Python does.
ASSIGNED = st.characters(exclude_categories=["Cn"])
TRICKY = st.sampled_from([*"aZ'’.,-19٣ \n\0é\u0301今かไ้😀\ud800_\U000e0100", "x" * 17])


@settings(max_examples=400)
@given(st.lists(st.lists(TRICKY | ASSIGNED).map("".join), max_size=4), st.booleans())
def test_split_and_intern(texts, lowercase):
    found = tokenizers.words(Batch(texts, False), lowercase)
    spelt = [tokenizers.spelling(text, lowercase).replace("’", "'") for text in texts]
    assert found.lists() == list(map(plain.words, spelt))
    assert len(set(found.vocabulary)) == found.size


def test_words_that_differ_late_or_in_length_get_their_own_ids():
    words = [stem * k + end for stem in "ab" for k in range(1, 70) for end in ("", "c", "d")]
    found = tokenizers.words(Batch([" ".join(words), " ".join(words)], False), True)
    assert found.ids.tolist() == 2 * list(range(len(words)))


def test_unicode_has_no_space_after_the_ideographic_one():
    everything = "".join(map(chr, range(0x110000)))
    kept = Sequences.from_characters([everything]).without_spaces()
    assert kept.ids.tolist() == list(map(ord, "".join(everything.split())))


def test_peer_tokenizers_on_every_character():
    text = "x".join(map(chr, range(0x110000)))
    batch = Batch([text], False)
    assert PEER_TOKENIZERS["13a"](batch, False).lists() == [Tokenizer13a()(text).split()]
    assert PEER_TOKENIZERS["rouge"](batch, True).lists() == [tokenize.tokenize(text, None)]


PEER_TRICKY = st.sampled_from(
    [
        *"aZ19.,-' \t\n\r\x1c\xa0$(İK<&",
        "&amp;",
        "&quot;",
        "lt;",
        "quot;",
        "amp;",
        "<skipped>",
        "-\n",
    ]
)


@settings(max_examples=500)
@given(st.lists(st.lists(PEER_TRICKY | st.characters()).map("".join), max_size=3))
def test_peer_tokenizers(texts):
    mteval = [Tokenizer13a()(text.rstrip()).split() for text in texts]
    assert PEER_TOKENIZERS["13a"](Batch(texts, False), False).lists() == mteval
    rouge = [tokenize.tokenize(text, None) for text in texts]
    assert PEER_TOKENIZERS["rouge"](Batch(texts, False), True).lists() == rouge


@SEEDS
def test_overlaps(seed):
    case = Case(seed)
    counts = np.empty((9, kernels.ngrams.COUNTS, 25), np.int64)
    kernels.ngrams.overlaps(*case.unsized, counts)
    assert counts.transpose(0, 2, 1).tolist() == [case.each(plain.overlap, n) for n in range(1, 10)]


@SEEDS
@pytest.mark.parametrize("n", [1, 2, 6, 16, 17])
def test_matches_short_and_long(seed, n):
    case = Case(seed, [*LENGTHS, 511, 512, 513, 600])
    for a, b, found in case.scores(textsim.measure("rouge-n", n=n, score="recall").similarity):
        assert found == plain.overlap(a, b, n)[3] / max(1, len(b) - n + 1)


@SEEDS
def test_short_matches_at_every_order(seed):
    case, matches = Case(seed), np.empty((6, 25), np.int64)
    assert not kernels.ngrams.short_matches(*case.sized, matches)
    expected = [[counts[3] for counts in case.each(plain.overlap, n)] for n in range(1, 7)]
    assert matches.tolist() == expected


@SEEDS
def test_formulas(seed):
    case = Case(seed)
    rows, both_empty = kernels.formulas.equal_pairs(*case.unsized)
    assert rows.tolist() == [row for row, (a, b) in enumerate(case.pairs) if a and a == b]
    assert both_empty == ([] in case.texts)
    for a, b, found in case.scores(textsim.measure("bleu").similarity):
        assert found == pytest.approx(plain.bleu(a, b, 4), abs=1e-12)
    for a, b, found in case.scores(textsim.measure("chrf").similarity):
        assert found == pytest.approx(plain.chrf(a, b, 6), abs=1e-12)


@SEEDS
def test_subsequences(seed):
    case = Case(seed)
    assert kernels.subsequences.lengths(*case.sized).tolist() == case.each(plain.subsequence)


@SEEDS
def test_union_hits(seed):
    case, sentences = Case(seed), np.array([0, 2, 2, 3, 5])
    left, right = np.divmod(np.arange(16), 4)
    documents = [case.texts[start:stop] for start, stop in pairwise(sentences)]
    found = kernels.subsequences.union_hits(
        case.ids, case.offsets, case.size, sentences, left, right
    )
    assert found.tolist() == [plain.union_hits(a, b) for a, b in product(documents, repeat=2)]


@pytest.mark.parametrize("seed", range(40))
def test_substrings(seed):
    case, shortest = Case(seed, range(45)), 1 + seed % 4
    tile = kernels.substrings.tile
    assert tile(*case.sized, 1, True).tolist() == case.each(plain.longest_substring)
    assert tile(*case.sized, shortest, False).tolist() == case.each(plain.tiling, shortest)


def test_tiling_from_matches_and_the_pairs_it_leaves():
    left = []
    for seed in range(60):
        case, shortest = Case(seed, range(60)), [1, 2, 3, 4, 10][seed % 5]
        expected = np.array(case.each(plain.tiling, shortest))
        found = kernels.tiling.tile(*case.unsized, shortest)
        assert found[found >= 0].tolist() == expected[found >= 0].tolist()
        left += list(found < 0)
        a, b = (
            ["".join(chr(97 + unit) for unit in t) for t in s]
            for s in zip(*case.pairs, strict=True)
        )
        scores = textsim.score(f"greedy-string-tiling(min_match={shortest}, lowercase=False)", a, b)
        assert scores.tolist() == [
            1 if x == y else covered / max(1, len(x))
            for x, y, covered in zip(a, b, expected, strict=True)
        ]
    assert 0 < np.mean(left) < 0.3


@SEEDS
def test_alignment(seed):
    case, groups = Case(seed, range(40)), np.arange(40, dtype=np.int8) % 3
    found = kernels.alignment.best_local_scores(
        case.ids, case.offsets, groups, case.left, case.right
    )
    assert found.tolist() == case.each(plain.local_alignment, groups)


@SEEDS
def test_word_pairs(seed):
    case, kernel = Case(seed), kernels.word_pairs
    assert_allclose(kernel.order_correlations(*case.sized), case.each(plain.order_correlation))
    expected = case.each(plain.distance_correlation)
    assert_allclose(kernel.distance_correlations(*case.sized), expected, atol=1e-12)


@SEEDS
def test_diversity(seed):
    case = Case(seed)
    batch = case.ids, case.offsets, case.size
    assert kernels.diversity.type_counts(*batch).tolist() == [len(set(t)) for t in case.texts]
    assert_allclose(kernels.diversity.mtld(*batch, 0.72), [plain.mtld(t, 0.72) for t in case.texts])


@SEEDS
def test_filter(seed):
    case = Case(seed)
    ids, offsets = kernels.filters.without(case.ids, case.offsets, np.array([False, True, True]))
    found = [ids[start:stop].tolist() for start, stop in pairwise(offsets)]
    assert found == [[unit for unit in text if unit not in (1, 2)] for text in case.texts]


@SEEDS
@pytest.mark.parametrize("unit", ["char", "word"])
def test_profiles(seed, unit):
    case = Case(seed, range(25))
    for a, b, found in case.scores(textsim.measure("keselj", n=2, size=5, unit=unit).raw):
        assert found == pytest.approx(plain.keselj(a, b, 2, 5))
    corpus = case.texts[1:3]
    strings = ["".join(chr(0x4E00 + unit) for unit in text) for text in corpus]
    tfidf = textsim.measure("tfidf", n=(2, 3), unit=unit)
    for a, b, found in case.scores(tfidf.with_corpus(strings).similarity):
        assert found == pytest.approx(plain.tfidf(a, b, corpus, (2, 3)))
    for a, b, found in case.scores(tfidf.similarity):
        assert found == pytest.approx(plain.tfidf(a, b, [a, b], (2, 3)))


@SEEDS
def test_ranking(seed):
    rng = np.random.default_rng(seed)
    scores, k = rng.integers(0, 4, (3, 9)) / 4, 1 + seed
    rows, columns = np.divmod(rng.permutation(27), 9)
    ranked = [sorted(range(9), key=lambda j: (-row[j], j))[:k] for row in scores]
    expected = [(i, j, scores[i, j]) for i in range(3) for j in ranked[i]]
    shuffled = Best(3, k)
    shuffled.add(Cells(rows, columns, scores[rows, columns]))
    assert list(zip(*shuffled.ranked(), strict=True)) == expected
    found = Best.of_tile(scores, k, np.full(3, 0.25)).ranked()
    assert list(zip(*found, strict=True)) == [cell for cell in expected if cell[2] >= 0.25]


@SEEDS
def test_matching(seed):
    case = Case(seed, range(30))
    each = np.arange(case.size)
    synonyms = np.random.default_rng(seed).random((case.size, case.size)) < 0.1
    wanted = rows_of(np.vstack([np.eye(case.size), each[:, None] // 2 == each, synonyms]))
    offered = np.concatenate([each, each // 2, each])
    found = kernels.matching.matches_and_chunks(*case.sized, offered, wanted.keys, wanted.bounds)
    stages = [lambda x, y: x == y, lambda x, y: x // 2 == y // 2, lambda x, y: synonyms[x, y]]
    assert found.T.tolist() == case.each(plain.meteor_matches, stages)


def rows_of(dense):
    owners, keys = np.nonzero(dense)
    return Rows.listed(owners, keys, dense[owners, keys], len(dense))


@SEEDS
def test_sparse_rows_against_dense_ones(seed):
    rng, kernel = np.random.default_rng(seed), kernels.sparse
    x, y = rng.normal(size=(2, 9, 9)) * (rng.random((2, 9, 9)) < 0.3)
    left, right = rng.integers(9, size=(2, 40))
    arguments = rows_of(x), rows_of(y), 9, left, right
    assert_allclose(kernel.shared(*arguments, False), (x @ y.T)[left, right], atol=1e-12)
    least = np.where(x[left] * y[right] != 0, x[left] + y[right], np.inf).min(1)
    assert_allclose(kernel.shared(*arguments, True), least)
    assert_allclose(kernel.sum_products(*arguments), (x @ y @ (x @ y).T)[left, right], atol=1e-12)
    for found, expected in zip(rows_of(x).times(rows_of(y)), rows_of(x @ y), strict=True):
        assert_allclose(found, expected)
