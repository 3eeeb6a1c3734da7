"""Long texts: what costs too much is refused before the work, and the rest is done."""

import random

import numpy as np
import pytest

import textsim
from tests.support import plain
from textsim import kernels
from textsim.jobs.attribute import from_sources
from textsim.measures import LCS, MongeElkan
from textsim.measures.content import best_sentence
from textsim.measures.limits import Limit
from textsim.text.sequences import Sequences

A, B = "owl " * 60_000, "bat " * 50_001
REFUSAL = r"48,000,960,000 pairs of characters \(240,000 by 200,004\).* 40,000,000,000\..*\"word\""
CALLS = {
    "similarity": lambda m: m.similarity(A, B),
    "raw": lambda m: m.raw(A, B),
    # Chunks are cut by a sample of the lengths, which misses this row.
    "score": lambda m: textsim.score(m, ["x"] * 9001 + [A], ["y"] * 9001 + [B]),
    "matrix": lambda m: textsim.matrix(m, ["x", A], ["y", B]),
    "top_k": lambda m: textsim.top_k(m, ["x", A], ["y", B]),
    "pairs_above": lambda m: textsim.pairs_above(m, ["x", A], ["y", B]),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("name", ["damerau-levenshtein", "monge-elkan"])
def test_every_call_is_refused(name, call):
    with pytest.raises(ValueError, match=f"^{name} would compare {REFUSAL}"):
        CALLS[call](textsim.measure(name))


@pytest.mark.parametrize(
    "spec",
    [
        *("levenshtein", "jaro", "jaro-winkler", "lcs", "lcs(normalize=a)"),
        *("rouge-l(unit=char)", "rouge-lsum(unit=char)", "bertscore(model=never-loaded)"),
    ],
)
def test_the_faster_measures_have_limits_too(spec):
    measure = textsim.measure(spec)
    for call in (measure.similarity, measure.raw):
        with pytest.raises(ValueError, match=r"\(5,000,001 by 5,000,000\), and its limit is"):
            call("a" * 5_000_001, "b" * 5_000_000)


@pytest.mark.parametrize("kind", [LCS, MongeElkan])
def test_the_limit_is_on_each_pairs_product_in_the_measures_units(kind, monkeypatch):
    monkeypatch.setattr(kind, "_limit", Limit(12, "Cut them."))
    a, b = ["abc", "a" * 12, "a"], ["abcd", "a", "a" * 12]
    assert textsim.score(kind(), a, b).all()
    assert kind(unit="word").similarity("barn owl hunts", "the barn owl sleeps")
    with pytest.raises(ValueError, match=r"15 pairs of words \(3 by 5\).* 12\. Cut them\.$"):
        kind(unit="word").similarity("barn owl hunts", "the barn owl never sleeps")
    with pytest.raises(ValueError, match="characters"):
        textsim.matrix(kind(), a, b)


def test_a_wrapper_keeps_the_limit():
    enlarged = textsim.measure("substituted", measure="monge-elkan", substitutes=lambda word: [])
    by_word = textsim.measure("compositional(word=monge-elkan)")
    by_sentence = textsim.measure("best-sentence(measure=monge-elkan)")
    for wrapper in (enlarged, by_word):
        with pytest.raises(ValueError, match=r"^monge-elkan would"):
            wrapper.similarity("a" * 200_001, "b" * 200_001)
    with pytest.raises(ValueError, match=r"^monge-elkan would"):  # though no sentence is long
        by_sentence.similarity(A, "".join(f"Bat {n} flies.\n" for n in range(15_000)))


def test_a_combiner_keeps_the_limit():
    pairs = [("owl", "owl"), ("owl", "owls"), ("owl", "bat"), ("hen", "fox")]
    combiner = textsim.Combiner(["ttr", "damerau-levenshtein"]).fit(pairs, [5, 4, 1, 0.5])
    with pytest.raises(ValueError, match=REFUSAL):
        combiner.similarity(A, B)
    with pytest.raises(ValueError, match=REFUSAL):
        combiner.predict([(A, B)])


def test_the_command_line_names_the_limit(fails):
    assert "its limit is" in fails("compare", "--text", A, B, "-m", "monge-elkan")


def test_tables_of_words_are_limited():
    a, b = (" ".join(f"{letter}{n}" for n in range(50_001)) for letter in "ab")
    with pytest.raises(ValueError, match=r"distinct words \(50,001 by 50,001\)"):
        textsim.measure("compositional(word=exact)").similarity(a, b)


def test_very_many_sentences_are_refused():
    with pytest.raises(ValueError, match=r"sentences \(100,001 by 100,001\).*use rouge-l"):
        textsim.measure("rouge-lsum(tokenizer=rouge)").similarity(
            "a\n" * 100_000 + "a", "b\n" * 100_000 + "b"
        )


def test_best_sentence_scores_a_repeated_sentence_once(monkeypatch):
    monkeypatch.setattr(best_sentence, "_LIMIT", Limit(20, ""))
    measure = textsim.measure("best-sentence(measure=rouge-1)")
    assert measure.similarity("Owls hunt.", "Hens lay. Bats hunt. " * 50) == 0.5
    with pytest.raises(ValueError, match=r"distinct sentence \(10 by 3\)"):
        measure.similarity("Owls hunt.", "Hens lay. Bats hunt. Rain fell.")


def test_attribute_has_limits(monkeypatch):
    with pytest.raises(ValueError, match=r"\(2,000 by 599,999\).*Break that sentence"):
        textsim.attribute("Owls hunt.\n" * 2000, ["owl " * 150_000])
    monkeypatch.setattr(from_sources, "_SENTENCE_PAIRS", Limit(5, ""))
    with pytest.raises(ValueError, match=r"^attribute .* sentences \(2 by 3\)"):
        textsim.attribute("Owls hunt. Bats fly.", ["Hens lay. Rain fell.", "Owls hunt."])


@pytest.mark.parametrize("length", [8191, 8192, 8193, 16_384, 16_385, 26_000])
def test_a_subsequence_is_traced_through_groups_of_blocks(length):
    chance = random.Random(length)
    # Matches are rare, so the subsequence is spread over all of b, and only some of it is in both.
    a = [[str(chance.randrange(8)) for _ in range(12)] for _ in range(2)]
    b = [[str(chance.randrange(length // 4)) for _ in range(length)]]
    found, texts = Sequences.from_lists(a + b), np.array([0, 2, 3])
    hits = kernels.subsequences.union_hits(*found.arrays, texts, np.array([0]), np.array([1]))
    assert hits.tolist() == [plain.union_hits(a, b)]


def test_one_endless_sentence_is_scored_as_by_rouge_l():
    chance = random.Random(0)
    a, b = (" ".join(chance.choices("abcdefgh", k=30_000)) for _ in range(2))
    whole, by_sentence = textsim.score(["rouge-l", "rouge-lsum"], [a], [b])[0]
    assert whole == by_sentence
