"""Corpus scores, against the published figures and the libraries that made them."""

import csv
import pickle
from functools import cache
from random import Random

import jiwer
import numpy as np
import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

import textsim
from textsim.text.batch import Batch
from textsim.text.peer_tokenizers import PEER_TOKENIZERS

HYPOTHESES = ["The ferry leaves at nine.", "", "Owls hunt mice at night, they say."]
REFERENCES = [
    ["The ferry leaves at 9.", "At nine the ferry leaves."],
    "It rains.",
    ["They say owls hunt mice at night.", "Owls hunt.", "At night, owls hunt mice."],
]


@cache
def lines(path):
    return path.read_bytes().decode().removesuffix("\n").split("\n")


def by_set(references):
    """As sacreBLEU nests them."""
    rows = [[row] if isinstance(row, str) else row for row in references]
    return [[row[n] if n < len(row) else None for row in rows] for n in range(max(map(len, rows)))]


def soup(random, tokens, most, between=" "):
    return between.join(random.choices(tokens, k=random.randint(0, most)))


def test_every_published_figure_of_wmt22(data):
    folder = data("wmt22")
    with (folder / "automatic-scores.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["metric"][0] != "C"]
    checked = 0
    for pair, bleu in (("de-en", "bleu"), ("en-zh", "bleu(tokenizer=zh)")):
        systems = {path.name.split(".")[2]: lines(path) for path in folder.glob(f"{pair}.hyp.*")}
        # Where two references tie, chrF takes the first, and B was first for these figures.
        for sets, letters in (("A", "A"), ("B", "B"), ("all", "BA")):
            references = zip(*(lines(folder / f"{pair}.ref.{x}.{pair[3:]}") for x in letters))  # noqa: B905
            specs = {f"bleu-{sets}": bleu, f"chrf-{sets}": "chrf"}
            scores = textsim.rank_systems(systems, references, specs).scores
            for row in rows:
                if row["pair"] == pair and row["metric"] in specs and row["system"] in systems:
                    found = 100 * scores[row["system"]][row["metric"]].score
                    assert found == pytest.approx(float(row["score"]), abs=1e-9), row
                    checked += 1
    assert checked == 22 * 6


def test_error_rates_on_wmt22(data):
    names = "hyp.LT22", "ref.A", "ref.B"
    ours, a, b = (lines(data("wmt22") / f"de-en.{name}.en")[::3] for name in names)
    found = textsim.corpus_score("ter", ours, list(zip(a, b, strict=True)))
    assert 100 * found.raw == pytest.approx(sacrebleu.corpus_ter(ours, [a, b]).score, abs=1e-9)
    assert textsim.corpus_score("wer", ours, a).raw == pytest.approx(jiwer.wer(a, ours), abs=1e-9)


@pytest.mark.parametrize("name", ["zh", "intl", "char", "none"])
def test_tokenizers_are_sacrebleus(name):
    random, marks = Random(0), [*"aB1٣.,-'&;(€—“猫。の𠀀\t\n\xa0\u3000 ", "&amp;", "<skipped>", "İ"]
    texts = [soup(random, marks, 9, "") for _ in range(3000)]
    for lowercase in (False, True):
        peer = sacrebleu.BLEU(tokenize=name, lowercase=lowercase)._preprocess_segment
        found = PEER_TOKENIZERS[name](Batch(texts, False), lowercase).lists()
        assert found == [peer(text).split() for text in texts]


@pytest.mark.parametrize(
    ("spec", "peer"),
    [
        ("bleu", sacrebleu.BLEU()),
        ("bleu(n=2, lowercase=True)", sacrebleu.BLEU(max_ngram_order=2, lowercase=True)),
        ("bleu(tokenizer=char)", sacrebleu.BLEU(tokenize="char")),
        ("chrf", sacrebleu.CHRF()),
        ("chrf(word_order=2)", sacrebleu.CHRF(word_order=2)),
        ("ter", sacrebleu.TER()),
        ("ter(lowercase=False)", sacrebleu.TER(case_sensitive=True)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_small_corpora_with_ragged_references(spec, peer):
    random, words = Random(1), ["a", "A", "owl", "bat,", "the", "b"]
    for _ in range(150):
        hypotheses = [soup(random, words, 8) for _ in range(random.randint(1, 4))]
        references = [
            [soup(random, words, 8) for _ in range(random.randint(1, 3))] for _ in hypotheses
        ]
        expected = peer.corpus_score(hypotheses, by_set(references)).score
        found = textsim.corpus_score(spec, hypotheses, references)
        assert 100 * found.raw == pytest.approx(expected, abs=1e-9), (hypotheses, references)


@pytest.mark.parametrize(("words", "most_a", "most_b"), [(3, 30, 30), (40, 90, 90), (9, 3, 300)])
def test_ter_keeps_the_bounds_of_sacrebleus_search(words, most_a, most_b):
    random, tokens, peer = Random(2), list(map(str, range(words))), sacrebleu.TER()
    for _ in range(3 if words == 40 else 25):  # the peer is slow on those
        a, b = soup(random, tokens, most_a), soup(random, tokens, most_b)
        turned = " ".join(np.roll(b.split()[:70], 27))
        for x, y in ((a, b), (b, a), (turned, " ".join(b.split()[:70])))[: 2 + (words > 9)]:
            expected = peer.sentence_score(x, [y]).score
            assert 100 * textsim.measure("ter").raw(x, y) == pytest.approx(expected), (x, y)


def test_wer_is_jiwers():
    random = Random(3)
    for _ in range(300):
        a, b = ([soup(random, "aAb.  \t\xa0", 9, "") for _ in range(2)] for _ in range(2))
        found = textsim.corpus_score("wer(tokenizer=jiwer)", a, b)
        assert found.raw == pytest.approx(jiwer.wer(b, a)), (a, b)
        x, y = ([" ".join(text.split()) for text in side] for side in (a, b))
        assert textsim.corpus_score("wer", a, b).raw == pytest.approx(jiwer.wer(y, x)), (a, b)
    assert textsim.corpus_score("wer", ["a b c d"], ["x"]).score == 0


@pytest.mark.parametrize("spec", ["wer", "ter"])
def test_any_white_space_separates_words(spec):
    said = [f"owls{space}hunt now" for space in map(chr, range(0x3001)) if space.isspace()]
    assert textsim.corpus_score(spec, ["owls hunt now"] * len(said), said).raw == 0
    assert textsim.corpus_score(spec, said, ["owls hunt now"] * len(said)).raw == 0


@pytest.mark.parametrize("kind", ["1", "2", "L", "Lsum"])
def test_rouge_takes_the_reference_with_the_best_f(kind):
    scorer = RougeScorer([f"rouge{kind}"], use_stemmer=True)
    rows = ([row] if isinstance(row, str) else row for row in REFERENCES)
    best = [found[f"rouge{kind}"] for found in map(scorer.score_multi, rows, HYPOTHESES)]
    for score, expected in zip(("precision", "recall", "f"), np.mean(best, axis=0), strict=True):
        spec = f"rouge-{kind.lower()}(unit=stem, score={score}, tokenizer=rouge)"
        assert textsim.corpus_score(spec, HYPOTHESES, REFERENCES).score == pytest.approx(expected)


def test_any_other_measure_gets_the_mean_of_its_best_reference():
    def shorter(a, b):
        return min(len(a), len(b)) / max(len(a), len(b))

    found = textsim.corpus_score(shorter, ["ab", "abc"], [["a", "abc", None], "abcdef"])
    assert found.score == found.raw == pytest.approx((2 / 3 + 1 / 2) / 2)
    weighted = textsim.measure("tfidf").with_corpus(["red fox", "red owl"])
    found = textsim.corpus_score("tfidf", ["red", "red"], ["red fox", "red owl"])
    assert found.score == pytest.approx(weighted.similarity("red", "red fox"))


def test_the_interval_is_that_of_a_plain_bootstrap():
    lengths = np.random.default_rng(0).integers(1, 11, 400)
    found = textsim.corpus_score("levenshtein", ["a" * n for n in lengths], ["a" * 10] * 400)
    margin = 1.96 * np.std(lengths / 10) / 400**0.5
    assert (found.low, found.high) == pytest.approx(found.score + np.r_[-margin, margin], abs=0.004)
    assert pickle.loads(pickle.dumps(found)).low == found.low


def test_systems_are_ranked_and_tested_against_the_first():
    random, words = Random(4), list("abcdefgh")
    references = [f"{soup(random, words, 20)} end" for _ in range(300)]

    def system(errors):
        return [
            " ".join(w if random.random() > errors else "x" for w in r.split()) for r in references
        ]

    first = system(0.3)
    systems = {"first": first, "worse": system(0.4), "same": first, "better": system(0.2)}
    ranking = textsim.rank_systems(systems, references, ["wer", "bleu"], workers=2)
    assert list(ranking.scores) == ["better", "first", "same", "worse"]
    assert max(ranking.p["better"]["bleu"], ranking.p["worse"]["wer"]) < 0.01
    assert ranking.p["same"] == {"wer": 1, "bleu": 1}
    alone, among = textsim.corpus_score("wer", first, references), ranking.scores["first"]["wer"]
    assert (alone.low, alone.high, alone.signature) == (among.low, among.high, among.signature)
    assert alone.low < alone.score == 1 - alone.raw < alone.high
    alike = {str(n): system(0.3) for n in range(2)}
    assert textsim.rank_systems(alike, references).p["1"]["bleu"] > 0.05


def test_the_signature_tells_what_cannot_be_compared():
    def signature(spec, references=REFERENCES):
        return textsim.corpus_score(spec, HYPOTHESES, references).signature

    assert signature("bleu") == signature("bleu(n=4)")
    assert signature("bleu").startswith("bleu references=1-3 data=")
    others = signature("bleu(tokenizer=None)"), signature("bleu", [*REFERENCES[:2], ["a"] * 3])
    assert signature("bleu") not in others


@pytest.mark.parametrize(
    ("spec", "text", "advice"),
    [
        ("bleu(tokenizer=13a)", "猫在沙发上睡觉。", "bleu(tokenizer=zh)"),
        ("bleu", "猫在沙发上睡觉。", None),
        ("rouge-1", "Кошка спит на диване.", None),
        ("ter(tokenizer=none)", "猫はソファで寝ています。", "ter(tokenizer=char)"),
        ("ter", "猫はソファで寝ています。", None),
        ("rouge-1(tokenizer=rouge)", "Кошка спит на диване.", "rouge-1(tokenizer=None)"),
        ("bleu(tokenizer=zh)", "The cat sleeps.", "bleu(tokenizer=13a)"),
        ("bleu(tokenizer=zh)", "猫在 IKEA 沙发上睡觉。", None),
        ("chrf", "猫在沙发上睡觉。", None),
        ("bleu", "Кошка спит на диване.", None),
    ],
)
def test_a_tokenizer_that_does_not_suit_the_script_is_named(spec, text, advice, caplog):
    textsim.corpus_score(spec, [text], [text])
    assert [advice in message for message in caplog.messages] == [True] * bool(advice)


@pytest.mark.parametrize(
    ("hypotheses", "references", "message"),
    [
        (HYPOTHESES, [HYPOTHESES], r"list\(zip\(\*references\)\)"),
        (HYPOTHESES, [HYPOTHESES, HYPOTHESES], r"list\(zip\(\*references\)\)"),
        (HYPOTHESES, ["a", "b"], "3 texts, and references 2"),
        (HYPOTHESES, ["a", [], "c"], "Row 1, counting from 0, has no reference"),
        (HYPOTHESES, ["a", "b", None], "Row 2, counting from 0, has no reference"),
        (HYPOTHESES, "abc", "must be a list"),
        ([], [], "no texts"),
    ],
)
def test_mistakes_are_named(hypotheses, references, message):
    with pytest.raises((TypeError, textsim.InputError), match=message):
        textsim.corpus_score("bleu", hypotheses, references)
