"""What a user's measure can offer besides `compare`: batches, state and vectors."""

import zlib
from dataclasses import dataclass, field, replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.metrics.pairwise import cosine_similarity

import textsim
from tests.support.paths import FIXTURES
from tests.support.rewrites import rewrites
from textsim.combine.fingerprints import fingerprint
from textsim.searching.grid import Grid

PAIRS, RATINGS = rewrites(40)
A, B = map(list, zip(*PAIRS, strict=True))
TEXTS = [*A, *B, A[0], "", " ", "?!", "?!"]


def subclass(base, **members):
    return type("Mine", (base,), {"__qualname__": "<locals>.Mine", **members})


@dataclass
class Batched(textsim.Measure):
    sizes: list = field(default_factory=list)

    def prepare(self, text):
        return len(text.string)

    def compare_many(self, xs, ys):
        self.sizes.append(len(xs))
        return np.minimum(xs, ys) / np.maximum(xs, ys)


def test_compare_many_gets_whole_batches_without_equal_or_blank_texts():
    measure = Batched()
    assert list(textsim.score(measure, ["ab", "x", "", "a"], ["a", "x", "y", "abcd"])) == [
        0.5,
        1,
        0,
        0.25,
    ]
    assert measure.sizes == [2]
    textsim.top_k(measure, A, B)
    assert sum(measure.sizes) > 100 * len(measure.sizes)
    assert measure.compare(1, 2) == 0.5
    textsim.check_measure(measure)


@pytest.mark.parametrize("spec", ["rouge-l", "tfidf", "best-sentence"])
def test_built_in_measures_have_the_same_hooks(spec):
    measure = textsim.measure(spec).with_corpus(A)
    xs, ys = ([measure.prepare(textsim.Text(text)) for text in side] for side in (A, B))
    restored = textsim.measure(spec).with_state(measure.state())
    assert_array_equal(restored.compare_many(xs, ys), textsim.score(measure, A, B))


@dataclass(frozen=True)
class Hashed(textsim.VectorMeasure):
    kind: str = "sparse"

    def vectors(self, texts):
        counts = np.zeros((len(texts), 64))
        for row, text in enumerate(texts):
            assert text.string.strip()
            for code in (zlib.crc32(word.encode()) for word in text.words):
                counts[row, code % 64] += -1 if "signed" in self.kind and code & 64 else 1
        return sparse.csr_matrix(counts) if "sparse" in self.kind else counts.astype(np.float32)


every_kind = pytest.mark.parametrize("kind", ["sparse", "signed sparse", "dense", "signed dense"])


@every_kind
def test_a_vector_measure_is_the_cosine(kind):
    measure = Hashed(kind)
    cosines = cosine_similarity(
        *(measure.vectors(list(map(textsim.Text, side))) for side in (A, B))
    )
    assert_allclose(textsim.matrix(measure, A, B), cosines.clip(0), atol=1e-6)
    assert_allclose([measure.raw(A[0], b) for b in B], cosines[0], atol=1e-6)
    assert (cosines.min() < 0) == ("signed" in kind)
    textsim.check_measure(measure)


@every_kind
def test_its_search_is_exact_and_scores_few_pairs(kind, monkeypatch):
    scores = textsim.matrix(Hashed(kind), TEXTS)
    np.fill_diagonal(scores, -1)
    above = [(i, j, scores[i, j]) for i, j in np.argwhere(scores >= 0.6)]
    scored, score = [], Grid.scores
    monkeypatch.setattr(Grid, "scores", lambda *given: scored.extend(given[1]) or score(*given))
    indices, best = textsim.top_k(Hashed(kind), TEXTS, k=3)
    assert_array_equal(indices, np.argsort(-scores, kind="stable")[:, :3])
    assert_array_equal(best, -np.sort(-scores)[:, :3])
    assert textsim.pairs_above(Hashed(kind), TEXTS, threshold=0.6) == above
    repeated = len(TEXTS) - len(set(TEXTS))  # each is scored against itself, in both searches
    assert len(scored) <= (2 * repeated if kind == "sparse" else scores.size / 4)


@dataclass(frozen=True)
class Known(textsim.Measure):
    """The share of a's words that its corpus has."""

    saved: dict = field(default=None, init=False, repr=False)

    @property
    def needs_corpus(self):
        return self.saved is None

    def with_corpus(self, texts):
        words = np.unique([word for text in list(texts)[:3] for word in text.lower().split()])
        odd = {"limits": np.array([np.inf, np.nan]), "counts": {"array": 1}, "n": np.int64(2)}
        return self.with_state({"words": words, **odd})

    def state(self):
        return self.saved

    def with_state(self, state):
        fitted = replace(self)
        vars(fitted)["saved"] = state
        return fitted

    def compare(self, x, y):
        return np.isin(x.words, self.saved["words"]).sum() / max(1, len(x.words))


@pytest.mark.parametrize("spec", ["known", "best-sentence(measure=known())"])
def test_a_users_state_is_saved(own_registry, tmp_path, spec):
    textsim.register("known")(Known)
    combiner = textsim.Combiner([spec, "rouge-1"]).fit(PAIRS, RATINGS)
    combiner.save(tmp_path / "model")
    assert_allclose(textsim.load(tmp_path / "model").predict(PAIRS), combiner.predict(PAIRS))
    textsim.check_measure(spec)


def test_a_stored_state_keeps_opening(own_registry):
    textsim.register("known")(Known)
    model = textsim.load(FIXTURES / "format-1-own-state.textsim")
    assert model.explain("red owl barn bat", "fox").scores == {"known": 0.25}


@pytest.mark.parametrize("state", [{"words": {"owl"}}, {"counts": {1: 2}}, {"x": np.array([None])}])
def test_a_state_that_would_not_come_back_is_refused(own_registry, tmp_path, state):
    odd = textsim.register("odd")(subclass(Known, state=lambda self: state))
    with pytest.raises(textsim.InputError, match="Use only numbers, strings"):
        textsim.Combiner(["odd"]).fit(PAIRS, RATINGS).save(tmp_path / "model")
    with pytest.raises(AssertionError, match="state cannot be saved"):
        textsim.check_measure(odd())


def test_statistics_that_a_subclass_adds_are_not_lost_in_silence(own_registry, tmp_path):
    @textsim.register("more")
    class More(textsim.measures.TfIdf):
        def with_corpus(self, texts):
            return super().with_corpus(texts)

    with pytest.raises(textsim.InputError, match="Define its state"):
        textsim.Combiner(["more"]).fit(PAIRS, RATINGS).save(tmp_path / "model")


@pytest.mark.parametrize(
    ("base", "hooks", "problem"),
    [
        (Batched, {"compare_many": lambda self, xs, ys: []}, "gave 0 scores for 1 pairs"),
        (Batched, {"compare": lambda self, x, y: 0.0}, "using compare in place"),
        (Known, {"state": lambda self: {"words": []}}, "restoring its state turns"),
        (Hashed, {"vectors": lambda self, texts: np.ones(3)}, "a row of finite numbers"),
        (Hashed, {"vectors": lambda self, t: np.full((len(t), 2), np.nan)}, "finite numbers"),
        (Hashed, {"vectors": lambda s, t: [[len(x.string), len(t)] for x in t]}, "in a batch"),
    ],
)
def test_check_measure_tries_each_hook(base, hooks, problem):
    with pytest.raises(AssertionError, match=problem):
        textsim.check_measure(subclass(base, **hooks)())


@pytest.mark.parametrize("base", [Batched, Hashed, textsim.measures.Rouge1])
def test_a_subclass_may_have_any_of_these_attributes(base):
    names = "_scores _work _depth _route _name _compiled _in_python _traits state"
    measure = subclass(base, **dict.fromkeys(names.split(), "mine"))()
    assert_array_equal(textsim.matrix(measure, A, B), textsim.matrix(base(), A, B))
    assert len(textsim.Combiner([measure, "jaro"]).fit(PAIRS, RATINGS).predict(PAIRS)) == 40
    assert str(measure).startswith("Mine")


def test_the_base_classes_take_no_private_name():
    for kind in (textsim.Measure, textsim.VectorMeasure):
        assert not [name for name in dir(kind) if name.startswith("_") and "__" not in name]


def test_a_file_that_a_users_measure_names_is_part_of_its_fingerprint(tmp_path):
    measure = Hashed(str(tmp_path / "words"))
    (tmp_path / "words").write_text("owl")
    before = fingerprint(measure, [])
    (tmp_path / "words").write_text("owl bat")
    assert fingerprint(measure, []) != before
