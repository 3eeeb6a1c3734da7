"""`workers=` also bounds the threads that libraries start, and a learner gets only one."""

import pytest
from sklearn.ensemble import HistGradientBoostingRegressor
from threadpoolctl import threadpool_info, threadpool_limits

import textsim
from tests.support.rewrites import rewrites
from textsim.basics.extras import extra
from textsim.resources.native_threads import Bound, within
from textsim.scoring.execution import executor

PAIRS, RATINGS = rewrites(60)


def sizes():
    return {pool["num_threads"] for pool in threadpool_info()}


@pytest.fixture(autouse=True)
def _four_cores(monkeypatch):
    monkeypatch.setattr(executor, "cores", lambda: 4)
    with threadpool_limits(4):
        yield


def watch(monkeypatch, owner, name, look):
    seen, method = set(), getattr(owner, name)

    def watched(self, *given, **options):
        seen.update(look(self))
        return method(self, *given, **options)

    monkeypatch.setattr(owner, name, watched)
    return seen


@pytest.mark.usefixtures("few_trees")
def test_a_learner_trains_and_predicts_on_one_thread(monkeypatch, tmp_path):
    boosting = HistGradientBoostingRegressor
    seen = [watch(monkeypatch, boosting, name, lambda _: sizes()) for name in ("fit", "predict")]
    textsim.fit(PAIRS, RATINGS, ["rouge-1"])
    combiner = textsim.Combiner(["rouge-1"], boosting(max_iter=2)).fit(PAIRS, RATINGS)
    combiner.predict(PAIRS), combiner.save(tmp_path / "model")
    assert seen == [{1}, {1}]


@pytest.mark.usefixtures("few_trees")
def test_workers_bounds_all_the_scoring_of_fit(monkeypatch):
    seen = watch(monkeypatch, executor.Executor, "run", lambda own: {own._size, *sizes()})
    textsim.fit(PAIRS, RATINGS, ["tfidf"], workers=1)
    assert seen == {1}


def test_workers_bounds_a_measures_own_threads():
    assert textsim.score(lambda a, b: 1 / max(sizes()), ["a"], ["b"], workers=1).tolist() == [1]


def test_workers_bounds_torch(monkeypatch):
    torch, library = (extra(name, "encoders") for name in ("torch", "sentence_transformers"))
    before = torch.get_num_threads()
    seen = watch(
        monkeypatch, library.SentenceTransformer, "encode", lambda _: [torch.get_num_threads()]
    )
    textsim.score("sbert", ["A text for one thread."], ["An owl."], workers=1)
    assert (seen, torch.get_num_threads()) == ({1}, before)


def test_a_bound_never_adds_threads_and_ends_with_its_block():
    before = sizes()
    with within(Bound(1)), within(Bound(3)):
        assert sizes() == {1}
    assert sizes() == before
