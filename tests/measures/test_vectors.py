"""Word vectors: their files, the two measures on them, and the search that skips by bounds."""

import bz2
import gzip
import lzma
import math
import pickle
import random
import sys
import tomllib
import tracemalloc
from collections import Counter
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog

import textsim
from tests.support.paths import ROOT, supplied
from textsim.basics.errors import MissingResource
from textsim.basics.extras import MissingExtra, extra
from textsim.measures.base import score_pairs
from textsim.measures.meaning import vectors as measures
from textsim.measures.meaning.vectors import MeanVector, WordMovers
from textsim.measures.routes import Tile
from textsim.resources import vector_files, vectors as loader
from textsim.resources.vector_files import read_vectors
from textsim.resources.vectors import DEFAULT_VECTORS, load_vectors
from textsim.text.batch import Batch, Pairs

SMALL = {"owl": [1.0, 0.5], "Owl": [0.25, -2.0], "größe": [3.0, 4.0], "7": [-1.0, 0.0]}
WORDS = [f"w{number}" for number in range(40)]
TABLE = dict(zip(WORDS, np.random.default_rng(0).normal(size=(40, 7)).astype("f4"), strict=True))
PACKERS = {"": bytes, ".gz": gzip.compress, ".GZ": gzip.compress}
PACKERS |= {".bz2": bz2.compress, ".xz": lzma.compress}
both = pytest.mark.parametrize("kind", [WordMovers, MeanVector])


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTSIM_CACHE", str(tmp_path / "cache"))


def gensim_models():
    if sys.version_info >= vector_files._NO_GENSIM_FROM:
        pytest.importorskip("gensim", reason="needs gensim, which has no wheel for this Python")
    return extra("gensim.models", "vectors")


@pytest.fixture
def no_gensim(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)


def written(entries, form, end=b"\n"):
    """The bytes of a file of these words and vectors. A word may be given as bytes."""
    entries = list(entries)
    lines = (
        [] if form == "glove" else [b"%d %d%s" % (len(entries), len(entries[0][1]), end or b"\n")]
    )
    for word, vector in entries:
        text = " ".join(map(str, vector)).encode()
        numbers = np.array(vector, "<f4").tobytes() if form == "binary" else text
        lines.append((word if isinstance(word, bytes) else word.encode()) + b" " + numbers + end)
    return b"".join(lines)


def keyed(table):
    found = gensim_models().KeyedVectors(len(next(iter(table.values()))))
    found.add_vectors(list(table), list(table.values()))
    return found


def texts(count, seed, words=(*WORDS, "xx", "yy", "zz"), longest=9):
    chance = random.Random(seed)
    return [" ".join(chance.choices(words, k=chance.randint(1, longest))) for _ in range(count)]


def assert_small(source):
    found = load_vectors(source).look_up([*SMALL, "bat"])
    assert found.dtype == np.float32
    assert found.tolist() == [*SMALL.values(), [0, 0]]


@pytest.mark.parametrize("suffix", ["", ".gz"])
@pytest.mark.parametrize("form", ["glove", "text", "binary", "kv"])
def test_each_format_that_gensim_writes_is_told_apart(tmp_path, form, suffix):
    path = tmp_path / f"vectors.{form}{suffix}"
    if form == "kv":
        keyed(SMALL).save(str(path))
    else:
        keyed(SMALL).save_word2vec_format(
            str(path), binary=form == "binary", write_header=form != "glove"
        )
    assert_small(path)


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("form", ["glove", "text", "binary"])
def test_the_common_formats_need_no_gensim(tmp_path, no_gensim, form, suffix):
    path = tmp_path / f"vectors{suffix}"
    path.write_bytes(PACKERS[suffix](written(SMALL.items(), form)))
    assert_small(path)


def assert_read_as_by_gensim(path, form):
    peer = gensim_models().KeyedVectors.load_word2vec_format(
        str(path), binary=form == "binary", no_header=form == "glove", unicode_errors="replace"
    )
    words, matrix = read_vectors(path)
    assert words == list(peer.key_to_index)
    assert matrix.shape == (len(words), peer.vector_size)
    assert matrix.tobytes() == peer.vectors[: len(words)].tobytes()


# Repeated, cut inside a character, equal only once decoded, blank, and longer than a vector.
ODD_WORDS = [
    "owl",
    "owl",
    b"gr\xc3",
    b"gr\xd0",
    "",
    "\x85",
    "a\xa0b",
    "a\tb",
    "a\rb",
    "\u2028",
    "7",
]
ODD_WORDS += ["x" * length for length in range(1, 45)] + ["owl"]


@pytest.mark.parametrize("width", [1, 2, 5])
@pytest.mark.parametrize(
    ("form", "end"),
    [(form, end) for form in ("glove", "text") for end in (b"\n", b" \n", b"\r\n", b" \t\r\n")]
    + [("binary", b""), ("binary", b"\n")],
)
def test_odd_files_are_read_as_by_gensim(tmp_path, form, end, width):
    vectors = np.random.default_rng(width).normal(size=(len(ODD_WORDS), width))
    spaces_and_breaks = np.frombuffer(b" \n \n", "<f4")[0]
    vectors[4:10, 0] = math.nan, -math.inf, -0.0, 1e-42, 1e30, spaces_and_breaks
    content = written(zip(ODD_WORDS, vectors.tolist(), strict=True), form, end)
    variants = [content, content.removesuffix(end)]
    if form != "glove":
        variants.append(content + b"more than the header counts")
    for variant in variants:
        (tmp_path / "vectors").write_bytes(variant)
        assert_read_as_by_gensim(tmp_path / "vectors", form)


@pytest.mark.parametrize(
    ("name", "form"), [("glove50_4k.txt", "text"), ("word2vec-sample-44k.bin.gz", "binary")]
)
def test_published_files_are_read_as_by_gensim(name, form):
    assert_read_as_by_gensim(supplied("TEXTSIM_VECTORS", name), form)


@pytest.mark.parametrize("form", ["glove", "text", "binary"])
def test_reading_holds_little_more_than_the_matrix(tmp_path, form):
    (tmp_path / "vectors").write_bytes(written(((f"w{n}", [0.5] * 300) for n in range(900)), form))
    tracemalloc.start()
    try:
        _, matrix = read_vectors(tmp_path / "vectors")
        assert tracemalloc.get_traced_memory()[1] < 1.4 * matrix.nbytes
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "content"), [("owls.kv", b""), ("owls.bin", vector_files._FASTTEXT_MAGIC)]
)
def test_a_format_of_gensim_names_its_remedy(tmp_path, monkeypatch, no_gensim, name, content):
    (tmp_path / name).write_bytes(content)
    for first_without, remedy in (
        ((4, 0), r"textsim\[vectors\]"),
        ((3, 0), "save_word2vec_format"),
    ):
        monkeypatch.setattr(vector_files, "_NO_GENSIM_FROM", first_without)
        with pytest.raises(MissingExtra, match=remedy):
            load_vectors(tmp_path / name)


def test_the_remedy_follows_the_marker_of_the_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (gensim,) = project["optional-dependencies"]["vectors"]
    assert gensim.endswith("python_version < '{}.{}'".format(*vector_files._NO_GENSIM_FROM))


def test_the_first_of_a_repeated_word_counts(tmp_path):
    (tmp_path / "vectors.txt").write_text("owl 1 2\nNone 3 4\nowl 5 6\nbat 7 8\n")
    found = load_vectors(tmp_path / "vectors.txt").look_up(["owl", "None", "bat"])
    assert found.tolist() == [[1, 2], [3, 4], [7, 8]]


def test_whole_models_of_fasttext_and_gensim(tmp_path):
    models = gensim_models()
    model = models.FastText([["owl", "bat"]], vector_size=4, min_count=1, bucket=20, workers=1)
    models.fasttext.save_facebook_model(model, str(tmp_path / "owls.bin"))
    model.save(str(tmp_path / "owls.model"))
    for source in (tmp_path / "owls.bin", tmp_path / "owls.model", model.wv):
        found = load_vectors(source).look_up(["owl", "owls"])
        assert_allclose(found, [model.wv["owl"], np.zeros(4)], atol=1e-7)


def test_a_word_is_looked_up_as_written_then_folded():
    table = SMALL | {"strasse": [2.0, 2.0], "nan": [math.nan, 1.0]}
    found = load_vectors(table).look_up(["Owl", "OWL", "Größe", "Straße", "nan"])
    assert found.tolist() == [SMALL["Owl"], SMALL["owl"], SMALL["größe"], [2, 2], [0, 0]]
    assert load_vectors(table).look_up([]).shape == (0, 2)


def test_keyed_vectors_are_taken_as_they_are():
    assert_small(keyed(SMALL))


def test_a_file_is_parsed_once_until_it_changes(tmp_path, monkeypatch):
    path = tmp_path / "vectors.txt"
    path.write_bytes(written(SMALL.items(), "text"))
    assert load_vectors(path) is load_vectors(str(path))
    with monkeypatch.context() as later_process:
        later_process.delattr(loader, "read_vectors")
        later_process.setattr(loader, "_from_file", loader._from_file.__wrapped__)
        assert_small(path)
        assert isinstance(load_vectors(path).matrix.base, np.memmap)
    path.write_text("bat 1 2 3\n")
    assert load_vectors(path).look_up(["bat"]).tolist() == [[1, 2, 3]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("empty.txt", b""),
        ("prose.txt", b"Owls hunt at night.\n"),
        ("ragged.txt", b"owl 1 2 3\nbat 1 2\n"),
        ("mislabelled.txt", b"1 2\nowl 0.25 0.5 0.75\n"),
        ("short.txt", b"3 2\nowl 1 2\n"),
        ("short.bin", b"3 2\nowl \0\0\0\0"),
        ("short.gz", gzip.compress(b"owl 1 2\n" * 99, mtime=0)[:-12]),
        ("plain.gz", b"owl 1 2\n"),
        ("plain.bz2", b"owl 1 2\n"),
        ("plain.xz", b"owl 1 2\n" * 9),
        ("no-words.txt", b"0 2\n"),
        ("one-number.txt", b"owl 1 2 3\nbat 1"),
        ("no-number.txt", b"owl 1 2\nbat 1 two\n"),
        ("no-space.bin", b"2 1\nowl \0\0\0\0" + bytes(999)),
        ("checksum.bin.gz", gzip.compress(b"1 1\nowl \0\0\0\0\n", mtime=0)[:-8] + bytes(8)),
        ("prose.kv", b"Owls hunt at night.\n"),
        ("pickle.txt", pickle.dumps(SMALL)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(tmp_path, name, content):
    if name.endswith(".kv"):
        gensim_models()
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=f"Cannot read .*{name} as word vectors"):
        load_vectors(tmp_path / name)


def test_a_binary_file_that_is_cut_anywhere_is_refused(tmp_path):
    whole = written(SMALL.items(), "binary", b"")
    for length in range(len(whole)):
        (tmp_path / "cut.bin").write_bytes(whole[:length])
        with pytest.raises(ValueError, match="Cannot read"):
            read_vectors(tmp_path / "cut.bin")


@pytest.mark.parametrize("place", ["theirs", "ours/gensim-data"])
def test_a_name_is_found_or_names_its_command(tmp_path, monkeypatch, place):
    monkeypatch.setenv("TEXTSIM_DATA", str(tmp_path / "ours"))
    monkeypatch.setenv("GENSIM_DATA_DIR", str(tmp_path / "theirs"))
    measure = MeanVector()
    with pytest.raises(MissingResource, match=f"`textsim fetch {DEFAULT_VECTORS}`"):
        measure.similarity("owl", "7")
    path = tmp_path / place / DEFAULT_VECTORS / f"{DEFAULT_VECTORS}.gz"
    path.parent.mkdir(parents=True)
    path.write_bytes(gzip.compress(written(SMALL.items(), "text")))
    assert measure.raw("größe", "7") == pytest.approx(-0.6)


def test_mistaken_vectors(tmp_path):
    with pytest.raises(FileNotFoundError, match="Did you mean 'glove-twitter-25'"):
        load_vectors("glove-twiter-25")
    with pytest.raises(TypeError, match="vectors must be a path"):
        WordMovers(vectors=None)
    with pytest.raises(ValueError, match="vectors of one length"):
        WordMovers(vectors={"owl": [1], "bat": [1, 2]})
    measure = WordMovers(vectors=tmp_path / "not yet there.txt", drop_stopwords=True)
    assert textsim.measure(str(measure)) == pickle.loads(pickle.dumps(measure)) == measure


@both
@pytest.mark.parametrize("drop_stopwords", [False, True])
def test_the_contract(kind, drop_stopwords):
    words = ["the", "ferry", "leaves", "noon", "It", "owls", "hunt", "no", "a", "кошка"]
    table = dict(zip(words, TABLE.values(), strict=False))
    textsim.check_measure(kind(vectors=table, drop_stopwords=drop_stopwords))


@both
def test_a_score_is_the_same_to_the_bit_in_any_batch_and_direction(kind):
    measure, some = kind(vectors=TABLE), [*texts(25, 1), "", "?"]
    expected = np.array([[measure.similarity(a, b) for b in some] for a in some])
    assert_array_equal(expected, expected.T)
    assert_array_equal(textsim.matrix(measure, some[::-1], some), expected[::-1])


@both
def test_unknown_words(kind):
    measure = kind(vectors=TABLE | {"null": np.zeros(7), "broken": np.full(7, np.inf)})
    for unknown in ("xx", "null", "broken"):
        assert 0 < measure.similarity(f"w1 {unknown}", "w1 yy") < 0.6
        assert measure.similarity(f"{unknown} w1", f"w1 {unknown.upper()}") == pytest.approx(1)
        assert measure.similarity(unknown, "yy") == measure.similarity(unknown, "w1") == 0
    assert measure.similarity("xx yy", "xx zz") > 0


@both
def test_case_and_stop_words(kind):
    assert kind(vectors=SMALL).similarity("Owl 7", "owl 7!") == 1
    assert kind(vectors=SMALL).similarity("Owl größe", "größe owl") < 0.99
    assert kind(vectors=TABLE, drop_stopwords=True).raw("The w1", "w2 of") == pytest.approx(
        kind(vectors=TABLE).raw("w1", "w2")
    )


def plain_transport(a, b):
    """Each word's share, and the cost between each two, with nothing left out."""

    def cost(x, y):
        if x not in TABLE or y not in TABLE:
            return math.sqrt(2) * (x != y)
        return math.dist(*(TABLE[w].astype(float) / math.hypot(*TABLE[w]) for w in (x, y)))

    a, b = Counter(a.split()), Counter(b.split())
    shares = [[count / side.total() for count in side.values()] for side in (a, b)]
    return *shares, np.array([[cost(x, y) for y in b] for x in a])


def plain_distance(a, b):
    supplies, demands, costs = plain_transport(a, b)
    n, m = costs.shape
    sums = np.vstack([np.repeat(np.eye(n), m, axis=1), np.tile(np.eye(m), n)])
    return linprog(costs.ravel(), A_eq=sums, b_eq=supplies + demands).fun


def plain_bound(a, b):
    a, b = a.split(), b.split()
    excess = {word: a.count(word) * len(b) - b.count(word) * len(a) for word in a + b}
    order = [word for word in [*WORDS, "xx", "yy", "zz"] if excess.get(word)]
    if not order:
        return 0.0
    first, second = ([w for w in order if excess[w] * excess[order[0]] * s > 0] for s in (1, -1))
    wide, narrow = (second, first) if len(first) < len(second) else (first, second)
    costs = plain_transport(" ".join(wide), " ".join(narrow))[2]
    nearest = costs.min(axis=1)
    prices = [*nearest, *(costs - nearest[:, None]).min(axis=0)]
    return np.dot(prices, [abs(excess[word]) for word in wide + narrow]) / (len(a) * len(b))


def plain_cosine(a, b):
    def mean(text):
        known = [TABLE[word].astype(float) for word in text if word in TABLE]
        length = np.mean([math.hypot(*vector) for vector in known])
        return [*sum(known), *(length * text.count(word) for word in ("xx", "yy", "zz"))]

    x, y = mean(a.split()), mean(b.split())
    return np.dot(x, y) / math.hypot(*x) / math.hypot(*y)


def test_the_kernels_against_plain_python():
    few = [*WORDS[:9], "xx", "yy", "zz"]  # so that words repeat, and are shared
    a, b = ([f"w{seed} {text}" for text in texts(120, seed, few)] for seed in (2, 3))
    wmd, mean = WordMovers(vectors=TABLE), MeanVector(vectors=TABLE)
    pairs = Pairs(Batch(a + b, False), *np.arange(240).reshape(2, -1))
    scores = score_pairs(wmd, pairs)
    ceilings = wmd._ceilings(Tile(pairs.batch, slice(0, 120), slice(120, 240)), 0).diagonal()
    assert_allclose(1 / scores - 1, list(map(plain_distance, a, b)), rtol=0, atol=1e-8)
    assert_allclose(1 / ceilings - 1, list(map(plain_bound, a, b)), rtol=0, atol=1e-8)
    assert (ceilings >= scores).all()
    cosines = np.array(list(map(plain_cosine, a, b)))
    assert_allclose(list(map(mean.raw, a, b)), cosines, rtol=0, atol=1e-12)
    assert cosines.min() < 0
    assert_allclose(score_pairs(mean, pairs), cosines.clip(0), rtol=0, atol=1e-12)


def test_our_solver_agrees_with_pot_on_texts_of_any_size(monkeypatch):
    a, b = (texts(200, seed, [*WORDS, "xx", "yy", "zz"], longest=90) for seed in (9, 10))
    scores = []
    for pairs_of_words in (0, 10**6):
        monkeypatch.setattr(measures, "_SMALL", pairs_of_words)
        scores.append(textsim.score(WordMovers(vectors=TABLE), a, b))
    assert_allclose(*scores, rtol=0, atol=1e-12)
    assert len(set(scores[0])) > 150


@cache
def google_news():
    path = supplied("TEXTSIM_VECTORS", "word2vec-sample-44k.bin.gz")
    return path, gensim_models().KeyedVectors.load_word2vec_format(path, binary=True)


def test_known_words_score_as_in_gensim(sts_pairs):
    path, peer = google_news()
    known = [[[w for w in text.split() if w in peer] for text in pair] for pair in sts_pairs[::9]]
    pairs = [(a, b) for a, b in known if a and b and str(a).lower() != str(b).lower()]
    pairs.append([[word for pair in pairs[:60] for word in pair[side]] for side in (0, 1)])
    assert len(pairs) > 500
    a, b = zip(*pairs, strict=True)
    scores = textsim.score([WordMovers(vectors=path), MeanVector(vectors=path)], a, b)
    assert_allclose(1 / scores[:, 0] - 1, list(map(peer.wmdistance, a, b)), rtol=0, atol=1e-6)
    assert_allclose(scores[:, 1], np.clip(list(map(peer.n_similarity, a, b)), 0, 1), atol=1e-6)


def test_a_slice_of_glove():
    found = load_vectors(supplied("TEXTSIM_VECTORS", "glove50_4k.txt")).look_up(["The"])
    assert found.shape == (1, 50)
    assert found[0, :2].tolist() == pytest.approx([0.418, 0.24968])


def test_texts_too_large_for_memory_are_refused(monkeypatch):
    monkeypatch.setattr(measures, "_LIMIT", measures._LIMIT._replace(most=8))
    measure = WordMovers(vectors=TABLE)
    assert measure.similarity("w1 w2 w3", "w1 w2 w3") == 1
    assert measure.similarity("w1 w2 w1 w1", "w3 w4 w5 w6") < 1
    with pytest.raises(ValueError, match=r"9 pairs of distinct words.*use mean-vector"):
        measure.similarity("w1 w2 w3", "w4 w5 w6")


@pytest.mark.parametrize("budget", [600_000, 3000])
@pytest.mark.parametrize("itself", [False, True])
def test_a_search_gives_what_the_matrix_does(monkeypatch, itself, budget):
    monkeypatch.setattr("textsim.scoring.execution.chunks._BUDGET", budget)
    measure = WordMovers(vectors=TABLE | {"W1": TABLE["w9"]})
    ties = ["w1 w2", "W1 w2", "w2 w1", "w1 w2", "", "?", "xx", "yy", None, *texts(12, 4, longest=1)]
    queries, corpus = ties + texts(20, 5), None if itself else texts(30, 6) + ties
    options = {"missing": "nan", "workers": 2}
    dense = textsim.matrix(measure, queries, corpus, **options)
    if itself:
        np.fill_diagonal(dense, np.nan)
    for k in (1, 3, 19, 40):
        told = []
        indices, scores = textsim.top_k(
            measure, queries, corpus, k, progress=lambda *n, told=told: told.append(n), **options
        )
        order = np.argsort(-dense, axis=1, kind="stable")[:, :k]
        assert_array_equal(scores, np.take_along_axis(dense, order, axis=1))
        assert_array_equal(indices, np.where(np.isnan(scores), -1, order))
        assert told[-1][0] == told[-1][1]
    for threshold in (0, dense[0, 25], 0.6, 1):
        expected = [(i, j, dense[i, j]) for i, j in np.argwhere(dense >= threshold)]
        assert textsim.pairs_above(measure, queries, corpus, threshold, **options) == expected


def test_a_search_solves_few_pairs(monkeypatch):
    solved, distances = [], WordMovers._distances
    monkeypatch.setattr(
        WordMovers, "_distances", lambda *given: solved.append(len(given[1])) or distances(*given)
    )
    measure, queries, corpus = WordMovers(vectors=TABLE), texts(30, 7), texts(30, 8)
    textsim.top_k(measure, queries, corpus, k=1)
    textsim.pairs_above(measure, queries, corpus, threshold=0.6)
    assert 30 <= sum(solved) < 300


ON_VECTORS = ["wmd", "mean-vector", "compositional(word=vectors)"]


@pytest.mark.parametrize("spec", ON_VECTORS)
def test_keys_of_conceptnet_and_of_tagged_lemmas_are_words(spec):
    def similarity(vectors, a, b, language="en"):
        return textsim.measure(spec, vectors=vectors, language=language).similarity(a, b)

    expected = similarity({"car": [1, 0], "auto": [0.8, 0.6]}, "car", "auto")
    concepts = {"/c/de/auto": [0, 1], "/c/en/car": [1, 0], "/c/en/auto": [0.8, 0.6]}
    concepts["/c/de/wagen"] = [0.6, 0.8]
    assert similarity(concepts, "Car", "auto") == expected > 0.5
    assert similarity(concepts, "Wagen", "Auto", "de") == pytest.approx(expected)
    tagged = {"сова_NOUN": [1, 0], "филин_NOUN": [0.8, 0.6], "сова_PROPN": [0, 1]}
    assert similarity(tagged, "Совы", "филин", "ru") == expected


@pytest.mark.parametrize("spec", ON_VECTORS)
def test_vectors_that_know_almost_no_word_get_one_warning(spec, monkeypatch):
    warnings = []
    monkeypatch.setattr(loader._log, "warning", lambda *message: warnings.append(message))
    loader._warn_once.cache_clear()
    measure = textsim.measure(spec, vectors={"owl": [1, 0], "bat": [0, 1]})
    measure.similarity("owl zorks", "bat quuxes")
    assert not warnings
    for _ in range(2):
        measure.similarity("сова спит", "филин ест")
    assert len(warnings) == 1
