"""The reader, and numbers by value. The sentences are model-written."""

import gzip
import json
from random import Random

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import textsim
from tests.support.paths import EXAMPLES

READER, MODEL = textsim.measure("reader"), textsim.load()
UNRELATED = "Owls hunt mice in the old barn at night."
# A text, the same in other words, a small change of meaning, and the words of that change.
TRIPLES = [
    (
        "The drug is safe for children.",
        "Children can take the medicine without risk.",
        "The drug is not safe for children.",
        [("", "not")],
    ),
    (
        "The dog bit the man.",
        "The man was bitten by the dog.",
        "The man bit the dog.",
        [("dog", "man"), ("man", "dog")],
    ),
    (
        "The city built the bridge in 1990.",
        "The bridge was erected by the city in 1990.",
        "The city demolished the bridge in 1990.",
        [("built", "demolished")],
    ),
    (
        "We flew from Paris to Rome.",
        "We took a flight to Rome from Paris.",
        "We flew from Rome to Paris.",
        [("Paris", "Rome"), ("Rome", "Paris")],
    ),
    (
        "It costs 5 million dollars.",
        "The price is $5,000,000.",
        "It costs 5 billion dollars.",
        [("5 million", "5 billion")],
    ),
    (
        "The parcel weighs 5 kg.",
        "The package has a weight of five kilograms.",
        "The parcel weighs 5 g.",
        [("kg", "g")],
    ),
]
every_triple = pytest.mark.parametrize(("text", "same", "changed", "words"), TRIPLES)


@every_triple
def test_a_paraphrase_is_above_a_change_which_is_above_another_subject(text, same, changed, words):
    first, second, third = textsim.matrix(MODEL, [text], [same, changed, UNRELATED])[0]
    assert first > second > third + 0.1


@every_triple
def test_the_words_of_a_change_are_named(text, same, changed, words):
    found = MODEL.explain(text, changed).changes
    assert [change[:2] for change in found] == words
    assert [(text[slice(*c.a_span)], changed[slice(*c.b_span)]) for c in found] == words
    assert MODEL.explain(text, UNRELATED).changes == []


@every_triple
def test_a_paraphrase_has_no_change(text, same, changed, words, request):
    if "Rome" in text:
        reason = "The reader is unsure of moved places where the verb is reworded too."
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert MODEL.explain(text, same).changes == []


@pytest.mark.parametrize(
    ("reference", "same", "other"),
    [
        ("12", "12.0", "-12"),
        ("42", "forty-two", "43"),
        ("5 million", "5,000,000", "5 billion"),
        ("It fell to -3 degrees", "It fell to minus three degrees", "It fell to 3 degrees"),
        ("a rise of 5%", "a rise of five per cent", "a rise of 50%"),
        ("It costs $20", "It costs twenty dollars", "It costs €20"),
        ("500,000 people came", "half a million people came", "5,000,000 people came"),
        ("1,500,000", "one and a half million", "half a million"),
        ("It fell to -12", "It fell to –12", "It fell to 12"),
        ("Add 3/4 cup", "Add 0.75 cup", "Add 4/3 cup"),
    ],
)
def test_numbers_count_by_value(reference, same, other):
    assert textsim.similarity(same, reference) > 0.85
    assert textsim.similarity(other, reference) < 0.6
    assert textsim.measure("by-value").similarity(same, reference) == 1


def test_a_code_is_read_whole_in_any_case():
    assert textsim.similarity("GPT-4 is good.", "gpt-4 is good.") > 0.85
    assert [c[:2] for c in READER.changes("The F-16 flew.", "The F-35 flew.")] == [("16", "35")]


def test_a_point_before_three_figures_may_mark_thousands():
    assert textsim.measure("by-value").similarity("Es kostet 1.000 Euro", "Es kostet 1 Euro") < 1


def test_compare_shows_the_changes(run, tmp_path):
    texts = "The city built <b>the bridge.", "The city demolished <b>the bridge."
    printed = run("compare", "--text", *texts, "--html", tmp_path / "p.html").out
    assert "Words that change the meaning: built vs demolished" in printed
    assert "built ~ demolished" not in printed
    assert "<bdi>built</bdi> vs <bdi>demolished</bdi>" in (tmp_path / "p.html").read_text("utf-8")
    assert textsim.compare(*texts).to_dict()["changes"][0]["b"] == "demolished"


LONG = " ".join((EXAMPLES / f"{name}.txt").read_text("utf-8") for name in ("source", "release"))


def test_long_texts_are_read_by_sentences_in_any_order():
    sentences = textsim.Text(LONG).sentences
    shuffled = Random(0).sample(sentences, len(sentences))
    a, b = ("\n\n".join([*own[:5], TRIPLES[2][0], *own[5:]]) for own in (sentences, shuffled))
    assert READER.changes(a, b) == []
    changed = b.replace("city built", "city demolished")
    [change] = READER.changes(a, changed)
    assert (a[slice(*change.a_span)], changed[slice(*change.b_span)]) == ("built", "demolished")
    assert 0.5 < textsim.similarity(a, changed) < textsim.similarity(a, b)


def test_a_changed_sentence_is_found_although_its_original_is_repeated():
    said = "The ferry is running on Sundays in winter. "
    a, b = said * 2 + LONG, said + said.replace("is", "is not") + LONG
    assert [change[:2] for change in READER.changes(a, b)] == [("", "not")]


@pytest.mark.parametrize("length", [*range(61, 68), *range(126, 131), 400])
def test_a_denial_is_found_in_a_sentence_of_any_length(length):
    rest = " ".join([word for word in LONG.lower().split() * 2 if word.isalpha()][: length - 4])
    found = READER.changes(f"the drug is safe {rest}", f"the drug is not safe {rest}")
    assert [change[:2] for change in found] == [("", "not")]


def test_swapping_the_texts_or_batching_them_changes_no_bit():
    random, words = Random(0), LONG.split()
    a, b = [], []
    for length in [*range(1, 140, 3)] * 2:
        start = random.randrange(len(words) - length)
        own = words[start : start + length]
        a.append(" ".join(own))
        b.append(" ".join(random.choice(own) if random.random() < 0.15 else word for word in own))
    scores = textsim.score("built-in-conflict", a, b)
    assert len(set(scores)) > 50
    assert scores.tolist() == textsim.score("built-in-conflict", b, a).tolist()
    assert scores.tolist() == list(map(textsim.measure("built-in-conflict").similarity, a, b))


def test_the_kernels_give_what_was_trained():
    torch = pytest.importorskip("torch")
    from experiments.built_in import model
    from experiments.built_in.reader import __main__ as reader, network, templates, training
    from textsim import kernels
    from textsim.combine.combination import Combination
    from textsim.resources.reader import CODER, LAYERS

    examples = [templates.Example(f"{a} Zorks", f"{b} Zorks") for a, _, b, _ in TRIPLES]
    lessons = training.lessons(examples, Combination.behind(MODEL), False)
    torch.manual_seed(0)
    twin, (vocabulary, rows, spans, cosines, *_) = network.Network(256).eval(), lessons
    with torch.no_grad():
        for weights in twin.parameters():
            weights *= 2  # or all pairs would get nearly the same
        odds, word_odds = twin(training.inputs(twin, lessons, np.arange(len(rows)))[0])
    arrays, links = twin.arrays(reader.pieces()[1]), vocabulary.links(spans, cosines)
    coder, layers = (tuple(arrays[name] for name in names) for names in (CODER, LAYERS))
    codes = kernels.network.codes(links.words, *vocabulary.vectors[:2], vocabulary.pieces, coder)
    marks = np.empty(len(links.words))
    chances = kernels.network.read(spans, *links, codes, layers, marks)
    assert np.ptp(chances) > 0.02
    assert chances == pytest.approx(model.logistic(odds.numpy()), abs=0.002)
    assert marks == pytest.approx(word_odds.numpy(), abs=0.02)


def test_the_kernels_give_what_was_trained_for_other_languages(monkeypatch):
    torch = pytest.importorskip("torch")
    from experiments.built_in.reader import network, templates, training
    from textsim.combine.combination import Combination
    from textsim.measures.meaning.reader import network as running
    from textsim.resources.reader import LAYERS

    pairs = [("Wir haben das Spiel nicht verloren", "Wir haben das Spiel gewonnen Zorks")]
    pairs += [("猫在沙发上睡觉", "The cat is not sleeping on the sofa")]
    examples = [templates.Example(*pair) for pair in pairs]
    lessons = training.lessons(examples, Combination.behind(MODEL), True)
    torch.manual_seed(0)
    twin = network.ForeignNetwork(256).eval()
    with torch.no_grad():
        twin.coding.weight.normal_(0, 0.1)
        odds = twin(training.inputs(twin, lessons, np.arange(len(pairs)))[0])[0].numpy()
    arrays = twin.layers()
    own = arrays["coding"], twin.denying.detach().numpy(), tuple(map(arrays.get, LAYERS))
    monkeypatch.setattr(running, "foreign_weights", lambda: own)
    chances = lessons.vocabulary.chances(lessons.spans, lessons.cosines)
    assert np.log(chances / (1 - chances)) == pytest.approx(odds, abs=0.01)


def rows_of(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def test_on_demetr(data):
    rows = rows_of(data("demetr") / "dev.jsonl.gz")
    text, same, changed = ([row[key] for row in rows] for key in ("text", "same", "changed"))
    assert (textsim.score(MODEL, text, same) > textsim.score(MODEL, text, changed)).mean() > 0.85

    def flagged(articles):
        found = (textsim.attribute(a, [b]) for a, b in zip(articles[::4], text[::4], strict=True))
        kinds = [{flag.kind for sentence in own for flag in sentence.flags} for own in found]
        return np.mean([bool(own - {"quotation"}) for own in kinds])

    assert flagged(changed) > 0.75
    assert flagged(same) < 0.1


def test_on_the_pairs_of_paws_that_it_has_not_seen(data):
    from experiments.built_in.reader.templates import is_held_out

    rows = [row for row in rows_of(data("paws") / "dev.jsonl.gz") if is_held_out(row["a"], 6)]
    a, b, labels = ([row[key] for row in rows] for key in ("a", "b", "label"))
    assert roc_auc_score(labels, textsim.score(MODEL, a, b)) > 0.9
