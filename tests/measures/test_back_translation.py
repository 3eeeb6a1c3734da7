"""The back-translated measure, and the translators that come with it."""

import json
import pickle
import subprocess
from collections import Counter
from dataclasses import dataclass, field

import pytest
from numpy.testing import assert_allclose

import textsim
from textsim.basics.errors import MissingResource
from textsim.basics.extras import extra
from textsim.measures.meaning.back_translation import BackTranslated
from textsim.resources.translators import round_trips as translators
from textsim.resources.translators.apertium import Apertium, _stages
from textsim.resources.translators.round_trips import Transformers, round_trips

SPANISH = Apertium("en", "es")


@pytest.fixture(autouse=True)
def _forgetful():
    translators.memory.clear()


def plainer(text):
    return text.replace("purchase", "buy")


@dataclass
class Counting:
    """Not hashable, as many callable objects are not."""

    calls: Counter = field(default_factory=Counter)

    def __call__(self, text):
        self.calls[text] += 1
        return plainer(text)


def test_round_trips_are_appended():
    once = BackTranslated(measure="rouge-1", translator=plainer)
    assert once.similarity("purchase milk", "buy milk") == 3 / 4
    twice = BackTranslated(measure="rouge-1", translator=[plainer, str.upper])
    assert twice.similarity("purchase milk", "buy milk") == pytest.approx(4 / 6)


def test_raw_is_that_of_the_wrapped_measure():
    measure = BackTranslated(measure="levenshtein", translator=str.upper)
    assert measure.raw("owl", "awl") == 2


@pytest.mark.parametrize("inner", ["rouge-1", "tfidf", "ngram-containment(n=1)", "word-count"])
def test_any_measure_keeps_its_traits_and_the_contract(inner):
    measure, plain = BackTranslated(measure=inner, translator=plainer), textsim.measure(inner)
    for trait in ("symmetric", "dimension", "needs_corpus"):
        assert getattr(measure, trait) == getattr(plain, trait)
    textsim.check_measure(measure)


def test_a_function_can_be_wrapped():
    seen = []
    measure = BackTranslated(measure=lambda *texts: seen.append(texts) or 0.5, translator=plainer)
    assert measure.similarity("purchase", "sell") == 0.5
    assert seen == [("purchase\nbuy", "sell\nsell")]


def test_the_wrapped_measure_gets_the_corpus_enlarged():
    corpus = ["purchase milk", "the tea", "buy the jam"]
    measure = BackTranslated(measure="tfidf", translator=plainer)
    fitted = measure.with_corpus(iter(corpus))
    assert (measure.needs_corpus, fitted.needs_corpus) == (True, False)
    assert fitted != measure
    plain = textsim.measure("tfidf").with_corpus(["purchase milk buy", *corpus[1:]])
    expected = plain.similarity("purchase tea buy tea", "buy jam buy jam")
    assert fitted.similarity("purchase tea", "buy jam") == expected


def test_a_distinct_text_is_translated_once():
    translator, texts = Counting(), ["purchase milk", "buy tea", "café", "cafe\u0301", "", "🐙"]
    measure = BackTranslated(measure="rouge-1", translator=translator)
    textsim.score(measure, texts * 2000, texts[::-1] * 2000, workers=2)
    textsim.matrix(measure, texts)
    assert translator.calls == Counter(texts[:3])


def test_translations_neither_make_nor_break_equality():
    inventing = BackTranslated(measure="rouge-1", translator=lambda text: "no comment")
    assert inventing.similarity("🐙", "🚜") == inventing.similarity("", "owl") == 0
    by_case = BackTranslated(measure="rouge-1", translator=plainer)
    assert by_case.similarity("purchase milk", "PURCHASE MILK!") == 1


def test_a_token_list_keeps_its_tokens():
    measure = BackTranslated(measure="rouge-1", translator=lambda text: "city")
    assert measure.similarity(["New-York"], ["York"]) == 1 / 2


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"measure": "rouge-n(n=3, score=recall)", "via": ["fr", "de"], "device": "cpu"},
        {"measure": textsim.measure("rouge-1"), "translator": "apertium", "via": "ca"},
        {"measure": "jaro", "model": "models/{source}-{target}", "language": "de", "via": "en"},
    ],
)
def test_spec_and_pickle_rebuild_the_measure(parameters):
    measure = BackTranslated(**parameters)
    assert textsim.measure(str(measure)) == measure == pickle.loads(pickle.dumps(measure))
    assert hash(textsim.measure(str(measure))) == hash(measure)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"translator": "apertum"}, "Did you mean 'apertium'"),
        ({"translator": 3}, "functions of a string"),
        ({"translator": []}, "functions of a string"),
        ({"translator": str.split}, "gave a list"),
        ({"translator": plainer, "via": "es"}, "Leave via out"),
        ({"translator": "apertium", "device": "cpu"}, "Leave them out"),
        ({"via": ()}, "via must be codes"),
        ({"via": "en"}, "other languages"),
        ({"model": "one-model"}, "each direction"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises((TypeError, ValueError), match=message):
        BackTranslated(measure="rouge-1", **parameters).similarity("owl", "bat")


def by_command(text):
    for direction in ("eng-spa", "spa-eng"):
        text = subprocess.check_output(["apertium", "-u", direction], input=text, encoding="utf-8")
    return text.strip()


def test_apertium_gives_in_a_batch_what_its_command_gives_alone():
    # In one process of the tagger, the first text would change the second's translation.
    texts = [
        "Lunch is included.",
        "A zorp engaged in talks.",
        "He paid $5 [or so] for a/b <tests> at me@home \\ ^up^ {twice}",
    ]
    assert round_trips(SPANISH, texts) == list(map(by_command, texts))


def test_apertium_closes_a_lexical_gap():
    measure = textsim.measure("back-translated(measure=rouge-1, translator=apertium)")
    assert textsim.measure("rouge-1").similarity("a large house", "a big house") == 2 / 3
    assert_allclose(measure.similarity("a large house", "a big house"), 5 / 6)
    textsim.check_measure(measure)


def test_apertium_takes_every_code_point():
    found = round_trips(SPANISH, ["house\0house", "\ud800 house\r\n", "\uffff house", "house"])
    assert [text.lower().count("house") for text in found] == [2, 1, 1, 1]


def test_a_missing_apertium_names_its_remedy(monkeypatch):
    _stages("en", "es")
    with pytest.raises(MissingResource, match=r"no pair from en to xx.*eng-spa.*apt-get"):
        round_trips(Apertium("en", "xx"), ["owl"])
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MissingResource, match="apt-get install apertium "):
        round_trips(Apertium("en", "xx"), ["owl"])


# A sentence, its translation, and that translated back.
LESSONS = [
    ("Owls hunt.", "Uhu jagt.", "Owls prey."),
    ("Big dog!", "Hund!", "Large dog!"),
    ("my lazy dog", "faul", "idle"),
    ("jumps over", "springt", "leaps"),
]


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    """Two tiny models of opus-mt's kind, with a window of 32 letters, that know the lessons."""
    transformers, torch = extra("transformers", "encoders"), extra("torch", "encoders")
    pieces, folder = extra("sentencepiece", "encoders"), tmp_path_factory.mktemp("marian")
    pieces.SentencePieceTrainer.train(
        sentence_iterator=map(" ".join, LESSONS),
        model_prefix=folder / "letters",
        model_type="char",
        minloglevel=2,
    )
    letters = str(folder / "letters.model")
    known = pieces.SentencePieceProcessor(model_file=letters)
    vocabulary = {known.id_to_piece(n): n for n in range(len(known))} | {"<pad>": len(known)}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    tokenizer = transformers.MarianTokenizer(letters, letters, str(folder / "vocab.json"))
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    config = transformers.MarianConfig(
        **{f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()},
        vocab_size=len(vocabulary),
        d_model=32,
        dropout=0.0,
        scale_embedding=True,
        max_position_embeddings=32,
        pad_token_id=len(known),
        decoder_start_token_id=len(known),
        eos_token_id=known.eos_id(),
        forced_eos_token_id=known.eos_id(),
    )
    torch.manual_seed(0)
    english, foreign, back = map(list, zip(*LESSONS, strict=True))
    for direction, source, target in [("en-xx", english, foreign), ("xx-en", foreign, back)]:
        model = transformers.MarianMTModel(config)
        lessons = tokenizer(source, text_target=target, padding=True, return_tensors="pt")
        optimiser = torch.optim.Adam(model.parameters(), 0.01)
        for _ in range(1000):
            optimiser.zero_grad()
            loss = model(**lessons).loss
            if loss < 0.01:
                break
            loss.backward()
            optimiser.step()
        model.save_pretrained(folder / direction)
        tokenizer.save_pretrained(folder / direction)
    return f"{folder}/{{source}}-{{target}}"


def test_transformers_take_each_sentence_there_and_back(marian):
    texts = ["Owls hunt. Big dog!", "?!", "Big dog!"]
    found = round_trips(Transformers("en", "xx", marian, None), texts)
    assert found == ["Owls prey. Large dog!", "", "Large dog!"]


def test_a_sentence_over_half_the_window_is_translated_in_pieces(marian):
    there = translators._loaded(marian.format(source="en", target="xx"), None)
    assert translators._translated(["my lazy dog jumps over"], *there) == ["faul springt"]


def test_transformers_are_reached_from_a_spec(marian):
    spec = f"back-translated(measure=rouge-2, via=xx, model='{marian}')"
    measure = textsim.measure(spec)
    enlarged = "Big dog! Large dog!", "Owls hunt. Big dog! Owls prey. Large dog!"
    assert measure.similarity("Big dog!", "Owls hunt. Big dog!") == textsim.measure(
        "rouge-2"
    ).similarity(*enlarged)
    textsim.check_measure(measure)
    with pytest.raises(MissingResource, match="en-yy"):
        textsim.measure(spec, via="yy").similarity("owl", "fox")
