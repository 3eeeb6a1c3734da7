"""The encoder measures, against the libraries that they stand on."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
import tarfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose

import textsim
from textsim.basics.errors import MissingResource
from textsim.basics.extras import extra
from textsim.measures.meaning.encoders import SBERT, USE, BERTScore, CrossEncoder, Entailment
from textsim.resources.encoders import cache as embedding_cache
from textsim.resources.encoders.cache import Coverage, Embedding, embeddings
from textsim.resources.encoders.layers import BEST_LAYERS, best_layer
from textsim.resources.encoders.loading import file_of
from textsim.resources.encoders.models import SentenceEncoder, loaded
from textsim.resources.encoders.passages import pairings
from textsim.resources.encoders.pieces import Piece, fitting
from textsim.resources.encoders.tokens import Tokens
from textsim.resources.lru import LruCache

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
RANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
ON_TORCH = [SBERT(), BERTScore(model=SMALL), CrossEncoder(model=RANKER), Entailment()]
on_torch = pytest.mark.parametrize("measure", ON_TORCH, ids=lambda measure: type(measure).__name__)

A = ["A man plays the flute.", "Owls hunt at night.", "When does the ferry leave?", "Tax rose 3%."]
B = ["Someone is making music.", "Owls hunt after dark", "The ferry leaves at nine.", "A kitten!"]
close = partial(assert_allclose, rtol=0, atol=1e-5)


@pytest.fixture(autouse=True)
def _forgetful():
    embedding_cache.memory.clear()


@pytest.fixture(scope="module")
def peer():
    return extra("sentence_transformers", "encoders").SentenceTransformer(SMALL)


@pytest.fixture(scope="module")
def ranker():
    return extra("sentence_transformers", "encoders").CrossEncoder(RANKER)


@pytest.fixture
def encoded(monkeypatch):
    """How often each text has gone to a sentence encoder."""
    counts, embed = Counter(), SentenceEncoder.embed
    monkeypatch.setattr(SentenceEncoder, "embed", lambda s, t: counts.update(t) or embed(s, t))
    return counts


def python(code):
    return subprocess.run([sys.executable, "-c", code], check=True, stdout=subprocess.PIPE).stdout


def forked(function, *arguments):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply_async(function, arguments).get(timeout=120)  # a hang fails


def test_sbert_gives_the_cosines_of_sentence_transformers(peer):
    expected = peer.similarity(peer.encode(A), peer.encode(B)).numpy()
    assert expected.min() < 0
    close(textsim.matrix("sbert", A, B), expected.clip(0))
    close([[SBERT().raw(a, b) for b in B] for a in A], expected)


def test_sbert_agrees_on_sts(peer, sts_pairs):
    a, b = map(list, zip(*sts_pairs[::80], strict=True))
    expected = peer.similarity_pairwise(peer.encode(a), peer.encode(b)).numpy()
    close(textsim.score("sbert", a, b), expected.clip(0))


def test_cross_encoder_gives_the_logits_of_sentence_transformers(ranker):
    measure, logits = CrossEncoder(model=RANKER), ranker.predict(list(zip(A, B, strict=True)))
    close(textsim.score(measure, A, B), 1 / (1 + np.exp(-logits)))
    assert_allclose(list(map(measure.raw, A, B)), logits, atol=1e-4)


@pytest.mark.parametrize(("layer", "block"), [(None, 1024), (4, 1024), (4, 3)])
def test_bertscore_gives_the_values_of_its_package(layer, block, monkeypatch):
    monkeypatch.setattr("textsim.measures.meaning.encoders._TOKENS_AT_A_TIME", block)
    scorer = extra("bert_score", "test-neural").BERTScorer(model_type=SMALL, num_layers=layer or 6)
    measures = [BERTScore(model=SMALL, layer=layer, score=s) for s in ("precision", "recall", "f")]
    close(textsim.score(measures, A, B).T, [side.numpy() for side in scorer.score(A, B)])
    assert [measure.symmetric for measure in measures] == [False, False, True]


@on_torch
def test_check_measure(measure):
    textsim.check_measure(measure)


@on_torch
def test_a_score_does_not_depend_on_the_batch(measure):
    a, b = [*A, "", "owl 🐙", "owl " * 300], [*B, "owl", "owl 🚜", "An owl."]
    together = textsim.score(measure, a, b)
    embedding_cache.memory.clear()
    close(together, list(map(measure.similarity, a, b)))


@on_torch
def test_what_the_model_cannot_read_is_no_match(measure):
    for a, b in [("🐙", "🚜"), ("🐙", "Owls"), ("", "Owls"), (" ", "\t"), ("\ud800", "\ud801")]:
        assert measure.similarity(a, b) == measure.similarity(b, a) == 0
    assert measure.similarity("🐙", "🐙") == 1
    assert measure.similarity("my pet is 🐙", "my pet is 🚜") <= 3 / 4
    assert measure.similarity("my pet is 🐙", "My pet is 🐙") > 3 / 4
    assert measure.similarity("🐙 eats 🚜", "🚜 eats 🐙") <= 2 / 3


@pytest.mark.parametrize("measure", ON_TORCH[:2], ids=["sbert", "bertscore"])
def test_what_the_tokenizer_drops_is_no_match(measure):
    assert measure.raw("schön", "schon") == pytest.approx(1)
    assert measure.similarity("schön", "schon") == pytest.approx(4 / 5)
    assert measure.similarity("key \ue000", "key \ue001") == pytest.approx(3 / 4)
    assert measure.similarity("Barn  owl", "barn owl") == 1


def test_known_faults_of_the_bare_model(reference):
    cases = [case for case in reference("cases.jsonl") if case["measure"] == "sbert"]
    assert cases
    for case in cases:
        assert SBERT().similarity(case["a"], case["b"]) == case["expected"]


def test_a_long_text_is_the_mean_of_its_pieces(peer):
    # 2 × 180 tokens in a window of 256, and of one length, so that the cut falls between them.
    first, second = " ".join(["the owl can fly"] * 45), " ".join(["oil tax was cut"] * 45)
    x, y, probe = peer.encode([first, second, "Taxes fell."])
    expected = (x + y) @ probe / np.linalg.norm(x + y)
    close(SBERT().similarity(f"{first} {second}", "Taxes fell."), expected)


@pytest.mark.parametrize("measure", ON_TORCH[:2], ids=["sbert", "bertscore"])
def test_text_beyond_the_window_counts(measure):
    start = "The owl can fly. " * 55
    assert measure.similarity(start + "Oil tax was cut. " * 40, start + "I like jam. " * 40) < 0.9


def test_a_long_pair_is_the_mean_of_its_parts(ranker):
    def judged(a, b):
        return ranker.predict([(a, b)])[0]

    measure = CrossEncoder(model=RANKER)
    owl, tax, jam = (
        " ".join([s] * 40) for s in ("an owl can fly", "oil tax is cut", "we all eat jam")
    )
    expected = (judged(owl, owl) + judged(tax, jam)) / 2
    assert measure.raw(f"{owl} {tax}", f"{owl} {jam}") == pytest.approx(expected, abs=1e-4)
    expected = (judged(f"{owl} {owl}", "jam") + judged(f"{tax} {jam}", "jam")) / 2
    assert measure.raw(f"{owl} {owl} {tax} {jam}", "jam") == pytest.approx(expected, abs=1e-4)
    # As a source, the same text scores as its best passage, which is above the mean of its parts.
    source, (_, tokens) = f"{owl} {owl} {tax} {jam}", loaded("CrossEncoder", RANKER, None)
    [reading] = pairings(*(piece for piece, _ in tokens.read(["jam", source])), tokens, 128)
    expected = max(judged("jam", passage.text) for passage in reading.passages)
    assert measure.raw("jam", source) == pytest.approx(expected, abs=1e-4)
    assert expected > (judged("jam", f"{owl} {owl}") + judged("jam", f"{tax} {jam}")) / 2


OTHER = ["Oil tax was cut in the spring, after a long debate.", "The museum has a new roof."]


def amid(text, before, after):
    return " ".join([*OTHER * before, text, *OTHER * after])


# 60 and 60 put the text where equal parts would be cut. 8 and 8 fit the window.
@pytest.mark.parametrize("around", [(0, 70), (30, 40), (70, 0), (60, 60), (8, 8)], ids=str)
def test_a_long_source_scores_as_its_best_passage(around):
    ranker, answer = CrossEncoder(model=RANKER), "The ferry leaves the north pier at nine."
    source, claim = amid(answer, *around), "The ferry departs at nine."
    assert ranker.raw(A[2], source) >= ranker.raw(A[2], answer) - 1e-4
    assert ranker.raw(A[2], source) > ranker.raw(A[2], "The ferry is blue.")
    assert Entailment().similarity(claim, source) > 0.9
    assert Entailment(score="consistency").similarity(claim, source) > 0.9


def test_a_passage_may_be_several_sentences_or_a_part_of_one():
    source = amid("Marie Curie was born in Warsaw. She later moved to Paris.", 20, 20)
    assert Entailment().similarity("Marie Curie moved to Paris.", source) > 0.9
    ranker, source = CrossEncoder(model=RANKER), amid(B[2], 20, 20).replace(".", "")
    assert ranker.raw(A[2], source) > ranker.raw(A[2], "The ferry is blue.")


def test_each_part_of_a_long_text_finds_its_passage():
    text = " ".join(f"Ferry {n} leaves pier {n + 3} at nine." for n in range(45))
    ranker = CrossEncoder(model=RANKER)
    assert (
        ranker.similarity(text, amid(text, 0, 50)) > 0.9 > ranker.similarity(text, amid("", 0, 70))
    )


def test_only_a_passage_on_the_same_subject_contradicts():
    consistency, claim = Entailment(score="consistency"), "Barn owls eat rodents."
    assert consistency.similarity(claim, amid("", 9, 9)) > 0.9
    assert consistency.similarity(claim, amid("Barn owls never eat rodents.", 9, 9)) < 0.1


@given(st.text("ab .\n?🐙", max_size=200), st.text("ab .", min_size=1, max_size=40))
def test_passages_fit_the_window(source, text):
    tokens = small_window()
    (a, _), (b, _) = tokens.read([text, source])
    found = pairings(a, b, tokens, 4)
    assert bool(found) == bool(a.tokens and b.tokens)
    for part, passages, _ in found:
        assert passages
        assert all(part.tokens + tokens.count(own.text) <= 21 for own in passages)
        if len(found) == 1:
            assert set(source) & set("ab") <= set("".join(own.text for own in passages))


@lru_cache
def small_window():
    return Tokens(file_of(SMALL, "tokenizer.json", None).read_text("utf-8"), 24, "")


@given(st.text("ab \n", max_size=80), st.integers(1, 20))
def test_pieces_fit_and_lose_nothing(text, room):
    def count(part):
        return part.count("a") + part.count("b")

    pieces = fitting(Piece(text, count(text)), count, room)
    assert all(0 < piece.tokens == count(piece.text) <= room for piece in pieces)
    assert "".join("".join(piece.text for piece in pieces).split()) == "".join(text.split())


def test_a_distinct_text_is_encoded_once(encoded):
    chunks = []
    textsim.score(
        "sbert", A * 3000, B * 3000, workers=2, progress=lambda *done: chunks.append(done)
    )
    assert len(chunks) > 2
    textsim.top_k("sbert", A, B)
    assert encoded == Counter(A + B)


@on_torch
def test_a_forked_process_can_go_on(measure):
    expected = textsim.score(measure, A, B)
    embedding_cache.memory.clear()
    close(forked(textsim.score, measure, A, B), expected)


def test_a_new_process_scores_from_the_cache_without_the_model(tmp_path):
    measure, a, b = SBERT(cache=tmp_path), [*A, "my pet is 🐙", ""], [*B, "my pet is 🚜", "owl"]
    expected = textsim.score(measure, a, b).tolist()
    printed = python(
        "import sys, textsim, textsim.measures.meaning.encoders\n"
        f"print(textsim.score({str(measure)!r}, {a!a}, {b!a}).tolist(), 'torch' in sys.modules)"
    )
    assert printed.decode().strip() == f"{expected} False"


def test_the_cache_is_keyed_by_model_and_text(tmp_path, monkeypatch, encoded):
    monkeypatch.setenv("TEXTSIM_CACHE", str(tmp_path))
    settings = [(SBERT, {}), *((BERTScore, {"model": SMALL, "layer": n}) for n in (2, 3))]
    cached = [kind(**given, cache=True) for kind, given in settings]
    textsim.score(cached, A[:2], B[:2])
    embedding_cache.memory.clear()
    found = textsim.score(cached, A, B)
    assert encoded == Counter(A + B)
    assert len(list(tmp_path.glob("embeddings-*"))) == 3
    close(found, textsim.score([kind(**given) for kind, given in settings], A, B))


def test_a_changed_folder_is_another_model(tmp_path):
    code = f"from textsim.resources.encoders.loading import *; print(version({str(tmp_path)!r}))"
    (tmp_path / "model.safetensors").write_text("before")
    before = python(code)
    (tmp_path / "embeddings-0.sqlite").touch()
    assert python(code) == before
    (tmp_path / "model.safetensors").write_text("retrained")
    assert python(code) != before


@dataclass(frozen=True)
class Numbers:
    """An encoder that reads a text as a number."""

    def identity(self):
        return "numbers"

    def embed(self, texts):
        return [Embedding(np.full((1, 64), int(text), np.float32), Coverage(1)) for text in texts]


def fill(folder, start):
    for first in range(start, start + 200, 10):
        numbers = range(first, first + 10)
        found = embeddings(Numbers(), list(map(str, numbers)), folder)
        assert [embedding.vectors[0, -1] for embedding in found] == list(numbers)


def test_processes_share_a_cache(tmp_path, monkeypatch):
    with ProcessPoolExecutor(4, multiprocessing.get_context("fork")) as pool:
        list(pool.map(fill, [tmp_path] * 4, [0, 0, 5, 200]))
    monkeypatch.delattr(Numbers, "embed")
    fill(tmp_path, 0)
    fill(tmp_path, 200)


def test_a_cache_that_cannot_be_written_is_a_warning(tmp_path, caplog):
    (tmp_path / "file").touch()
    fill(tmp_path / "file" / "cache", 0)
    assert "writable folder" in caplog.text


def test_a_damaged_cache_is_filled_again(tmp_path, monkeypatch):
    fill(tmp_path, 0)
    next(tmp_path.iterdir()).write_bytes(b"not a database" * 100)
    fill(tmp_path, 1000)
    embedding_cache.memory.clear()
    monkeypatch.delattr(Numbers, "embed")
    fill(tmp_path, 1000)


def test_memory_forgets_what_was_used_longest_ago():
    memory, computed = LruCache(25_000), []
    for keys in ("ab", "a", "c", "ab"):
        found = memory.recall(
            None, keys, lambda new: computed.extend(new) or new, lambda *_: 10_000
        )
        assert found == list(keys)
    assert computed == list("abcb")


def test_making_a_measure_loads_nothing():
    printed = python(
        "import sys, textsim, textsim.measures.meaning.encoders\n"
        "for name in 'sbert', 'use', 'bertscore', 'cross-encoder': textsim.measure(name)\n"
        "print({'torch', 'tensorflow', 'transformers', 'huggingface_hub'} & sys.modules.keys())"
    )
    assert printed.strip() == b"set()"


@pytest.mark.parametrize("kind", [SBERT, USE, BERTScore])
def test_a_spec_rebuilds_the_measure(kind, tmp_path):
    measure = kind(model=tmp_path, cache=tmp_path / "cache")
    assert textsim.measure(str(measure)) == measure


@pytest.mark.parametrize(
    ("spec", "error", "message"),
    [
        ("sbert(model=3)", TypeError, "name or folder"),
        ("sbert(cache=1)", TypeError, "True, False or a folder"),
        ("sbert(device=0)", TypeError, "cuda:0"),
        ("sbert(device=abacus)", ValueError, 'Pass "cpu"'),
        ("use(window=0)", ValueError, "window must be from 1"),
        ("bertscore(score=recal)", ValueError, "Did you mean 'recall'"),
        (f"bertscore(model={SMALL}, layer=7)", ValueError, "has 6 transformer layers"),
        (f"cross-encoder(model={RANKER}, device=abacus)", ValueError, 'Pass "cpu"'),
    ],
)
def test_bad_parameters(spec, error, message):
    with pytest.raises(error, match=message):
        textsim.measure(spec).similarity("owl", "bat")


def test_a_missing_model_names_its_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr(extra("huggingface_hub.constants", "encoders"), "HF_HUB_OFFLINE", True)
    with pytest.raises(MissingResource, match="no folder"):
        SBERT(model=tmp_path / "absent").similarity("owl", "bat")
    for cache in (False, tmp_path):
        with pytest.raises(MissingResource, match="`hf download nobody/nothing`"):
            SBERT(model="nobody/nothing", cache=cache).similarity("owl", "bat")


def test_a_classifier_is_refused(ranker, tmp_path):
    transformers = extra("transformers", "encoders")
    config = transformers.BertConfig(hidden_size=12, num_hidden_layers=1, num_labels=3)
    transformers.BertForSequenceClassification(config).save_pretrained(tmp_path)
    ranker.tokenizer.save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="3 labels"):
        CrossEncoder(model=tmp_path).similarity("owl", "bat")


@pytest.fixture(scope="module")
def saved_models(tmp_path_factory):
    """Models in the forms of the Universal Sentence Encoder, which count "owl", "bat" and "fox"."""
    tf, folder = extra("tensorflow", "use"), tmp_path_factory.mktemp("use")

    def save(name, shaped, as_signature=False):
        def counts(texts):
            words = tf.strings.split(tf.strings.lower(texts))
            found = [
                tf.reduce_sum(tf.cast(words == w, tf.float32), 1) for w in ("owl", "bat", "fox")
            ]
            return shaped(tf.stack(found, 1) * weights)

        model = tf.Module()
        model.weights = weights = tf.Variable([2.0, 2.0, 2.0])
        function = tf.function(counts, input_signature=[tf.TensorSpec([None], tf.string)])
        if not as_signature:
            model.__call__ = function
        tf.saved_model.save(model, str(folder / name), function if as_signature else None)

    save("tensor", lambda vectors: vectors)
    save("dictionary", lambda vectors: {"outputs": vectors})
    save("signature", lambda vectors: {"default": vectors}, as_signature=True)
    save("numbers", lambda vectors: vectors[:, 0])
    return folder


@pytest.mark.parametrize("form", ["tensor", "dictionary", "signature"])
def test_use_takes_each_form_of_model(saved_models, form):
    found = textsim.matrix(
        USE(model=saved_models / form), ["owl owl bat"], ["owl", "bat fox", "hen"]
    )
    close(found, [[2 / 5**0.5, 1 / 10**0.5, 0]])


def test_use_keeps_the_contract(saved_models):
    measure = USE(model=saved_models / "tensor")
    assert measure.raw("owl x", "owl y") == pytest.approx(1)
    assert measure.similarity("owl x", "owl y") == pytest.approx(3 / 4)
    assert measure.similarity("🐙", "🚜") == measure.similarity("\ud800 hen", "owl") == 0
    textsim.check_measure(measure)


def test_use_pools_beyond_its_window(saved_models):
    # Each half gives a unit vector, however many of its words the model knows.
    halves = USE(model=saved_models / "tensor", window=3)
    close(halves.similarity("owl owl owl bat hen hen", "owl"), 1 / 2**0.5)


def test_use_loads_from_an_address(saved_models, tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.add(saved_models / "tensor", ".")
    monkeypatch.setenv("TFHUB_CACHE_DIR", str(tmp_path / "downloads"))
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{site.server_port}"
        try:
            measure = USE(model=f"{address}/model.tar.gz", cache=tmp_path / "cache")
            close(measure.similarity("owl bat", "owl"), 1 / 2**0.5)
            with pytest.raises(MissingResource, match=r"404.*pass that folder"):
                USE(model=f"{address}/absent.tar.gz").similarity("owl", "bat")
        finally:
            site.shutdown()
    assert os.listdir(tmp_path / "cache")


def test_use_says_what_it_cannot_do(saved_models):
    with pytest.raises(ValueError, match="one vector for each string"):
        USE(model=saved_models / "numbers").similarity("owl", "bat")
    with pytest.raises(RuntimeError, match="spawn"):
        forked(USE(model=saved_models / "tensor").similarity, "owl", "bat")


@pytest.mark.parametrize(
    ("measure", "message"),
    [
        (CrossEncoder(model=SMALL), "not trained to score a pair"),
        (SBERT(model=RANKER), "is a cross-encoder"),
        (BERTScore(model=RANKER), "best layer"),
    ],
)
def test_a_model_of_the_wrong_kind_is_an_error(measure, message):
    with pytest.raises(textsim.InputError, match=message):
        measure.similarity("owl", "bat")


def test_the_best_layers_are_those_of_bert_score():
    theirs = extra("bert_score.utils", "test-neural").model2layers
    assert {name: best_layer(name) for name in theirs if best_layer(name)}.items() <= theirs.items()
    assert BEST_LAYERS.keys() <= {name.split("/")[-1] for name in theirs}
    assert (best_layer("microsoft/deberta-xlarge-mnli"), best_layer("bert-base-chinese")) == (40, 8)


@pytest.mark.parametrize("family", ["Bart", "MBart"])
def test_bertscore_takes_the_encoder_of_an_encoder_and_decoder(family, peer, tmp_path):
    library = extra("transformers", "encoders")
    sizes = {"layers": 2, "attention_heads": 2, "ffn_dim": 8}
    sizes = {f"{half}_{key}": n for half in ("encoder", "decoder") for key, n in sizes.items()}
    config = getattr(library, f"{family}Config")(
        vocab_size=len(peer.tokenizer), d_model=8, pad_token_id=0, init_std=0.5, **sizes
    )
    library.set_seed(0)
    getattr(library, f"{family}Model")(config).save_pretrained(tmp_path)
    peer.tokenizer.save_pretrained(tmp_path)
    scorer = extra("bert_score", "test-neural").BERTScorer(model_type=str(tmp_path), num_layers=1)
    ours = BERTScore(model=tmp_path, layer=1)
    close(list(map(ours.raw, A, B)), scorer.score(A, B, batch_size=1)[2])


EXPORTED = "Xenova/all-MiniLM-L6-v2"


def test_onnx_gives_torchs_values_without_torch():
    extra("onnxruntime", "onnx")  # another process cannot ask for a skip
    program = f"""if True:
        import sys, textsim
        sys.modules["torch"] = None
        for quantized in (False, True):
            settings = dict(model={EXPORTED!r}, backend="onnx", quantized=quantized)
            measure = textsim.measure("sbert", **settings)
            print(*textsim.score(measure, {A!r}, {B!r}))
    """
    full, quantized = np.loadtxt(python(program).splitlines())
    close(full, textsim.score("sbert", A, B))
    assert 1e-4 < np.abs(quantized - full).max() < 0.03


LONG = " ".join(["The owl can fly."] * 40 + ["Oil tax was cut."] * 30)


def test_an_export_has_the_window_of_its_original():
    found = SBERT(model=EXPORTED, backend="onnx").raw(LONG, "Taxes fell.")
    close(found, SBERT().raw(LONG, "Taxes fell."))


def modules(network="", pooling="1_Pooling"):
    kinds = {"Transformer": network, "Pooling": pooling}
    return [
        {"idx": n, "name": str(n), "path": path, "type": f"sentence_transformers.models.{kind}"}
        for n, (kind, path) in enumerate(kinds.items())
    ]


def on_both_backends(folder, changes):
    """A model's folder with weights for torch and for ONNX, and these changes to its JSON files."""
    files = {"modules": modules(), "1_Pooling/config": {"embedding_dimension": 384}} | changes
    inner = folder / files["modules"][0]["path"]
    inner.mkdir(parents=True, exist_ok=True)
    (inner / "model.onnx").symlink_to(file_of(EXPORTED, "onnx/model.onnx", None))
    (inner / "model.safetensors").symlink_to(file_of(SMALL, "model.safetensors", None))
    for name in "config", "tokenizer", "tokenizer_config":
        shutil.copyfile(file_of(SMALL, f"{name}.json", None), inner / f"{name}.json")
    for name, content in files.items():
        (path := folder / f"{name}.json").parent.mkdir(exist_ok=True)
        old = json.loads(path.read_bytes()) if path.exists() else None
        path.write_text(json.dumps(old | content if old else content))
    return SBERT(model=folder), SBERT(model=folder, backend="onnx")


CASED = {"tokenizer_config": {"do_lower_case": False}}
BY_FIRST = {"word_embedding_dimension": 384, "pooling_mode_cls_token": True}
SETTINGS = {
    "window": {"sentence_bert_config": {"max_seq_length": 20}},
    "older name": {"sentence_roberta_config": {"max_seq_length": 20}},
    "tokenizer's window": {
        "sentence_bert_config": {"max_seq_length": 99, "tokenizer_args": {"model_max_length": 20}}
    },
    "cased": CASED,
    "lower-cased": CASED | {"sentence_bert_config": {"do_lower_case": True}},
    "pooling folder": {"modules": modules(pooling="pool"), "pool/config": BY_FIRST},
    "list of modes": {"1_Pooling/config": {"embedding_dimension": 384, "pooling_mode": ["cls"]}},
    "network folder": {
        "modules": modules("0_Net"),
        "0_Net/sentence_bert_config": {"max_seq_length": 20},
    },
    "truncated": {"config_sentence_transformers": {"truncate_dim": 32}},
    "prompt": {
        "config_sentence_transformers": {"prompts": {"q": "Query: "}, "default_prompt_name": "q"}
    },
}


@pytest.mark.parametrize("name", SETTINGS)
def test_onnx_follows_the_models_settings_as_torch_does(tmp_path, name):
    measures = list(on_both_backends(tmp_path, SETTINGS[name]))
    close(*textsim.score(measures, [*A, " ".join(A * 2), "Café"], [*B, B[2], "cafe bar"]).T)


def test_onnx_refuses_a_pooling_that_it_lacks(tmp_path):
    changes = {"modules": modules(pooling="pool"), "pool/config": {"pooling_mode": "max"}}
    with pytest.raises(textsim.InputError, match="needs max"):
        on_both_backends(tmp_path, changes)[1].similarity("An owl.", "A bat.")


def test_an_index_drops_onnx_vectors_of_an_earlier_edition(tmp_path, monkeypatch, caplog):
    with monkeypatch.context() as earlier:
        earlier.setattr(SBERT, "_edition", 0)
        textsim.Index(SBERT(model=EXPORTED, backend="onnx"), A).save(tmp_path / "index")
    textsim.load(tmp_path / "index").save(tmp_path / "index")
    assert list(textsim.load(tmp_path / "index")) == A
    assert caplog.text.count("Another version") == 1


def test_onnx_keeps_the_contract_and_reads_beyond_the_window():
    measure = SBERT(model=EXPORTED, backend="onnx", quantized=True)
    textsim.check_measure(measure)
    assert measure.similarity("owl " * 600 + "ferry " * 600, "owl " * 600) < 0.9


@pytest.mark.parametrize("options", [{}, {"model": EXPORTED, "backend": "onnx"}], ids=str)
def test_a_prompt_goes_before_each_text(peer, options):
    x, y = (peer.encode(side, prompt="query: ") for side in (A, B))
    expected = peer.similarity_pairwise(x, y).numpy()
    close(textsim.score(SBERT(prompt="query: ", **options), A, B), expected.clip(0))


def test_a_prompt_goes_before_every_piece_of_a_long_text(peer, monkeypatch):
    seen, run = [], peer.preprocess

    def watched(texts, prompt=None, **rest):
        seen.extend((prompt or "") + text for text in texts)
        return run(texts, prompt=prompt, **rest)

    monkeypatch.setattr(peer, "preprocess", watched)
    SBERT(model=peer, prompt="query: ").similarity(" ".join(A * 60), "An owl.")
    assert len(seen) > 3
    assert all(text.startswith("query: ") for text in seen)
    assert max(len(peer.tokenizer(text)["input_ids"]) for text in seen) <= peer.max_seq_length


def test_a_loaded_model_and_a_revision(peer, tmp_path):
    expected = textsim.score("sbert", A, B)
    close(textsim.score(SBERT(model=peer), A, B), expected)
    close(textsim.score(SBERT(revision="main"), A, B), expected)
    with pytest.raises((textsim.InputError, MissingResource), match="no-such-branch"):
        SBERT(revision="no-such-branch").similarity("An owl.", "A bat.")
    fitted = textsim.Combiner([SBERT(model=peer)]).fit([*zip(A, B, strict=True)], [1, 2, 3, 4.5])
    with pytest.raises(textsim.InputError, match="Give a name or a path"):
        fitted.save(tmp_path / "model.textsim")


def test_writing_over_a_loaded_models_weights_changes_nothing(peer, tmp_path):
    peer.save(str(tmp_path))
    expected = textsim.score(SBERT(model=tmp_path), A, B)
    embedding_cache.memory.clear()
    with (weights := tmp_path / "model.safetensors").open("r+b") as file:
        file.write(bytes(weights.stat().st_size))
    close(textsim.score(SBERT(model=tmp_path), A, B), expected)


def test_a_models_own_code_never_runs(peer, tmp_path):
    peer.save(str(tmp_path))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Own: pass")
    modules = tmp_path / "modules.json"
    modules.write_text(json.dumps([{"idx": 0, "name": "0", "path": "", "type": "own.Own"}]))
    with pytest.raises(textsim.InputError, match="needs its own code"):
        SBERT(model=str(tmp_path)).similarity("An owl.", "A bat.")
    assert not (tmp_path / "ran").exists()
    with pytest.raises((TypeError, textsim.InputError), match="trust_remote_code"):
        textsim.measure("sbert(trust_remote_code=True)")


def test_entailment_gives_the_models_probabilities():
    model = extra("sentence_transformers", "encoders").CrossEncoder(Entailment().model)
    contradiction, entailment, _ = model.predict([*zip(B, A, strict=True)], apply_softmax=True).T
    found = textsim.score(["entailment", "entailment(score=consistency)"], A, B)
    assert_allclose(found.T, [entailment, 1 - contradiction], atol=1e-4)


def test_entailment_tells_a_claim_from_its_denial_deep_in_a_long_source():
    source = "The harbour has a small museum. " * 120 + "The ferry leaves at nine."
    assert Entailment().raw("The ferry departs at nine.", source) > 0.5
    assert Entailment().raw("The ferry does not leave at nine.", source) < -0.5
    assert Entailment().similarity(source, f"{source} It returns at six.") == pytest.approx(1)
    with pytest.raises(textsim.InputError, match="labels entailment and contradiction"):
        Entailment(model=RANKER).similarity("An owl.", "A bat.")
