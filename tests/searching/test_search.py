"""Every route of a search against scoring each pair, to the last bit."""

import csv
import io
import random
import subprocess
import sys
import tracemalloc
from functools import partial
from itertools import product
from types import NoneType

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import textsim
from textsim.measures.base import Measure, traits_of
from textsim.measures.registry import batch_measure
from textsim.measures.traits import Indexed
from textsim.scoring import memory
from textsim.scoring.execution import chunks
from textsim.scoring.rows import score_rows
from textsim.searching import inverted as index
from textsim.text.inputs import many_texts

WORDS = ["the", "The", "of", "a", "owl", "owls", "größe", "GRÖSSE", *(f"w{n}" for n in range(40))]
VECTORS = dict(zip(WORDS[:30], np.random.default_rng(0).normal(size=(30, 4)), strict=True))
ODD = ["", "", " ", "?", "?", "!", "owl", "Owl!", "the", "the", "größe", "GRÖSSE", "é", "é", None]
INDEXED = [
    *(f"ngram-{kind}(n=2)" for kind in ("jaccard", "containment", "dice", "overlap", "cosine")),
    "ngram-jaccard",
    "ngram-jaccard(n=(1, 3), unit=lemma)",
    "ngram-dice(n=2, unit=char, drop_stopwords=True)",
    "ngram-cosine(n=1, binary=True)",
    "stopword-ngrams(n=2)",
    "tfidf",
    "tfidf(n=(1, 2), drop_stopwords=True)",
    "char-ngrams",
    "weighted-overlap",
    "rouge-1",
    "rouge-1(score=recall)",
    "rouge-2(score=precision, unit=token)",
    "rouge-1(tokenizer=rouge)",
    "bm25",
    "bm25(k1=0, unit=stem)",
    "normalized(spaces=True)",
]
BY_RAPIDFUZZ = [
    *("levenshtein", "damerau-levenshtein", "jaro", "jaro-winkler", "lcs", "lcs(normalize=max)"),
    *("levenshtein(unit=word, drop_stopwords=True)", "jaro(unit=stem)"),
    *("token-set-ratio", "partial-ratio", "normalized(measure=token-sort-ratio)"),
]
OTHERS = ["lcs(normalize=a)", "rouge-l", "mtld", "chrf"]
BY_CEILINGS = [
    textsim.measure("mean-vector", vectors=VECTORS),
    "sbert",
]


def texts(count, seed):
    """Few words, with Zipf's frequencies, so that many scores tie and many keys are skipped."""
    draw, weights = random.Random(seed), [1 / (1 + n) for n in range(len(WORDS))]
    return [" ".join(draw.choices(WORDS, weights, k=draw.randrange(1, 9))) for _ in range(count)]


def pair_by_pair(measure, a, b):
    pairs = zip(*product(a, a if b is None else b), strict=True)
    x, y = (many_texts(list(side), "texts", "nan") for side in pairs)
    scores = score_rows([batch_measure(measure)], x, y, False, {})
    scores[x.missing + y.missing] = np.nan
    return scores.reshape(len(a), -1)


def check_every_route(measure, a, b, dense=None):
    options = {"missing": "nan", "workers": 2}
    dense = pair_by_pair(measure, a, b) if dense is None else dense.copy()
    assert_array_equal(textsim.matrix(measure, a, b, **options), dense)
    if b is None:
        np.fill_diagonal(dense, np.nan)
    for k in (1, 4, dense.shape[1]):
        order = np.argsort(-dense, axis=1, kind="stable")[:, :k]
        indices, scores = textsim.top_k(measure, a, b, k, **options)
        assert_array_equal(scores, np.take_along_axis(dense, order, axis=1))
        assert_array_equal(indices, np.where(np.isnan(scores), -1, order))
    for threshold in (0, 0.2, 1 / 3, 0.5, 0.8, 1):
        expected = [(i, j, dense[i, j]) for i, j in np.argwhere(dense >= threshold - 1e-12)]
        assert textsim.pairs_above(measure, a, b, threshold, **options) == expected


@pytest.mark.parametrize("spec", [*INDEXED, *BY_RAPIDFUZZ, *OTHERS, *BY_CEILINGS], ids=str)
@pytest.mark.parametrize("itself", [True, False])
def test_every_route_gives_the_scores_of_pairs(monkeypatch, spec, itself):
    a, b = texts(45, 1) + ODD + texts(10, 1), None if itself else ODD[::-1] + texts(70, 2)
    measure = textsim.measure(spec).with_corpus(texts(50, 3))
    dense = pair_by_pair(measure, a, b)
    check_every_route(measure, a, b, dense)
    monkeypatch.setattr(
        chunks, "_BUDGET", {NoneType: 6000, Indexed: 4}.get(type(traits_of(measure).route), 100)
    )
    check_every_route(measure, a, b, dense)


@pytest.mark.parametrize("spec", ["ngram-jaccard(n=1)", "tfidf", "levenshtein(unit=word)"])
def test_equal_strings_with_other_tokens_score_one(spec):
    given = [["new york", "owl"], ["new", "york", "owl"], "new york owl", ["owl"], [], ""]
    check_every_route(textsim.measure(spec).with_corpus(given), given, None)


@pytest.mark.parametrize("spec", ["tfidf", "char-ngrams", "ngram-jaccard(n=1)", "rouge-2"])
def test_real_sentences(sts_pairs, spec):
    a, b = zip(*sts_pairs[::12], strict=True)
    check_every_route(textsim.measure(spec).with_corpus(b), a[::3], b)


@pytest.mark.parametrize("spec", ["tfidf", "bm25", "rouge-1(score=recall)", "ngram-jaccard(n=1)"])
@pytest.mark.parametrize("common", [2, 12])
def test_lines_from_templates(monkeypatch, spec, common):
    monkeypatch.setattr(index, "_COMMON", common)
    draw, templates = random.Random(0), ["order {} is late", "order {} is in", "is {} late {}"]
    lines = [
        draw.choice(templates).format(draw.randrange(90), draw.randrange(3)) for _ in range(120)
    ]
    measure = textsim.measure(spec).with_corpus(lines)
    check_every_route(measure, lines, None)
    check_every_route(measure, lines[::3], lines[10:])


def test_copies_are_compared_once():
    compared = []

    class Counting(Measure):
        def compare(self, x, y):
            compared.append((x, y))
            return 0.5

    indices, _ = textsim.top_k(Counting(), ["owl", "bat"] * 500, k=500)
    assert indices[0].tolist() == [*range(2, 1000, 2), 1]
    assert len(compared) == 2


def test_more_ties_than_the_index_has_room_for():
    indices, _ = textsim.top_k("ngram-jaccard(n=1)", ["red fox"] * 600, k=2)
    assert indices.tolist() == [[1, 2], [0, 2], *[[0, 1]] * 598]
    assert len(textsim.pairs_above("ngram-jaccard(n=1)", ["red fox"] * 400)) == 400 * 399


@pytest.mark.parametrize(
    "spec", [*INDEXED[:1], "levenshtein", BY_CEILINGS[0], "word-count"], ids=str
)
def test_a_search_never_holds_the_matrix(spec):
    many = texts(3000, 4)
    textsim.top_k(spec, many[:50], k=2)  # compiling takes memory too
    tracemalloc.start()
    textsim.top_k(spec, many, k=2, workers=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(many) ** 2 / 2


def test_products_of_embeddings_spare_most_pairs(monkeypatch):
    measure, counts = BY_CEILINGS[0], []
    compare = type(measure)._compare
    monkeypatch.setattr(
        type(measure), "_compare", lambda *given: counts.append(len(given[1])) or compare(*given)
    )
    textsim.top_k(measure, texts(100, 5), texts(1000, 6), k=3)
    assert 300 <= sum(counts) < 5000


class Counted(Measure):
    def __init__(self):
        self.pairs = []

    def compare(self, x, y):
        self.pairs.append((x.string, y.string))
        return 1 / (1 + abs(len(x.string) - len(y.string)))


@pytest.mark.parametrize("itself", [True, False])
def test_candidates_are_ranked_again(itself):
    a, b, costly = [*texts(30, 7), None], None if itself else [None, *texts(60, 8)], Counted()
    options = {"candidates": "rouge-1", "shortlist": 6, "missing": "nan"}
    indices, scores = textsim.top_k(costly, a, b, k=2, **options)
    assert len(costly.pairs) <= 30 * 6
    dense = textsim.matrix(costly, a, b, missing="nan")
    listed = textsim.top_k("rouge-1", a, b, k=6, missing="nan")[0][:-1]
    ranked = [sorted(own, key=lambda j, i=i: (-dense[i, j], j))[:2] for i, own in enumerate(listed)]
    assert indices.tolist() == [*ranked, [-1, -1]]
    assert_array_equal(scores[:-1], np.take_along_axis(dense[:-1], indices[:-1], 1))
    above = [(i, j, dense[i, j]) for i, own in enumerate(listed) for j in sorted(own)]
    assert textsim.pairs_above(costly, a, b, 0.3, **options) == [c for c in above if c[2] >= 0.3]


def test_a_shortlist_of_everything_is_exact_and_takes_its_own_corpus():
    a, b = texts(10, 9), texts(50, 10)
    found = textsim.top_k(textsim.similarity, a, b, k=3, candidates="tfidf")
    assert_array_equal(found, textsim.top_k(textsim.similarity, a, b, k=3))
    assert textsim.top_k("chrf", a, [], k=1, candidates="tfidf")[0].tolist() == [[-1]] * 10


@pytest.mark.parametrize(
    ("options", "message"),
    [({"shortlist": 20}, "candidates="), ({"candidates": "rouge-1", "shortlist": 9}, "from 10")],
)
def test_a_shortlist_that_cannot_work(options, message):
    with pytest.raises(ValueError, match=message):
        textsim.top_k("chrf", ["owl"], ["bat"], **options)


QUERIES, CORPUS = ["red fox", "barn owl"], ["a barn owl", "red hen", "red fox", "=owl"]


def found_by(run, *arguments):
    header, *rows = csv.reader(io.StringIO(run("search", *arguments).out))
    assert header == ["query", "rank", "match", "score", "query_text", "match_text"]
    return rows


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "queries.txt").write_text("\n".join(QUERIES) + "\n")
    (tmp_path / "corpus.txt").write_text("\n".join(CORPUS))
    return tmp_path


def test_the_command_gives_what_the_library_does(run, files):
    indices, scores = textsim.top_k(
        textsim.measure("hybrid").with_corpus(CORPUS), QUERIES, CORPUS, 2
    )
    rows = found_by(run, "queries.txt", "corpus.txt", "-k", 2)
    assert [int(row[2]) - 1 for row in rows] == indices.ravel().tolist()
    assert [float(row[3]) for row in rows] == scores.ravel().tolist()
    assert rows[0] == ["1", "1", "3", "1.0", "red fox", "red fox"]
    assert rows[3][:3] + rows[3][5:] == ["2", "2", "4", "'=owl"]


def test_a_threshold_lists_all_best_first_or_cuts_the_best(run, files):
    given = "queries.txt", "corpus.txt", "-m", "rouge-1", "--threshold", 0.5
    assert [row[:3] for row in found_by(run, *given)] == list(
        map(list, ["113", "122", "211", "224"])
    )
    assert [row[2] for row in found_by(run, *given, "-k", 1)] == ["3", "1"]
    assert found_by(run, *given, "--candidates", "tfidf", "--shortlist", 1) == found_by(
        run, *given, "-k", 1
    )


@pytest.mark.parametrize("again", [[], ["./corpus.txt"]])
def test_one_file_is_searched_without_each_text_itself(run, files, again):
    rows = found_by(run, "corpus.txt", *again, "-m", "rouge-1", "--threshold", 0.5)
    assert [row[0] + row[2] for row in rows] == ["14", "23", "32", "41"]


def test_tables_and_folders_name_their_texts(run, files):
    (files / "table.csv").write_text("ID,year,title\n007,1999,A red fox.\nNA,2001,\n")
    (files / "folder" / "old").mkdir(parents=True)
    (files / "folder" / "old" / "fox.md").write_text("# A *red* fox.")
    (files / "folder" / "owl.txt").write_text("An owl.")
    assert found_by(run, "table.csv", "folder", "--model", "built-in", "-k", 1) == [
        ["007", "1", "old/fox.md", "1.0", "A red fox.", "A red fox."]
    ]


def test_two_columns_of_one_table(run, fails, files):
    (files / "table.csv").write_text("x,y\nRed fox.,Barn owl.\nBarn owl!,Red fox!\n")
    assert "Name it with --a" in fails("search", "table.csv")
    rows = found_by(run, "table.csv", "--a", "x", "--b", "y", "--threshold", 0.9)
    assert [row[0] + row[2] for row in rows] == ["12", "21"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "corpus.txt"], "is an input"),
        (["-m", "chrf", "--model", "built-in"], "either a measure or a model"),
        (["--shortlist", 5], "--candidates"),
        (["--candidates", "tfdif"], "Did you mean 'tfidf'"),
    ],
)
def test_mistakes_in_a_search(fails, files, arguments, message):
    assert message in fails("search", "queries.txt", "corpus.txt", *arguments)


def test_a_plain_file_beside_a_table_loses_no_line(run, files):
    (files / "table.csv").write_text("n;text\n1;red fox\n")
    rows = found_by(run, "queries.txt", "table.csv", "--delimiter", ";")
    assert [row[4] for row in rows] == QUERIES
    assert found_by(run, "table.csv", "--a", "text", "--b", 2) == []


def test_a_first_name_is_not_taken_for_a_header(run, files):
    (files / "names.csv").write_text("Acme Ltd\nAcme Limited\nZenith\n")
    assert "Line 1 of names.csv is read as a row" in run("search", "names.csv").err
    assert len(found_by(run, "names.csv")) == 6
    assert len(found_by(run, "names.csv", "--no-header")) == 6


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(textsim.matrix, "chrf"), "A matrix of 1,000 by 1,000 .* Use top_k"),
        (partial(textsim.top_k, "chrf", k=10**9), "1,000,000,000 matches .* fewer"),
        (partial(textsim.pairs_above, "rouge-1"), "Raise the threshold"),
    ],
)
def test_a_result_beyond_the_memory_is_refused(monkeypatch, call, message):
    assert memory.available_memory() > 10**8
    monkeypatch.setattr(memory, "available_memory", lambda: 10**6)
    monkeypatch.setattr(memory, "_TOO_SMALL_TO_CHECK", 0)
    with pytest.raises(ValueError, match=message):
        call(["owl"] * 1000)


def test_too_many_pairs_are_refused_under_a_limit_on_memory():
    program = """import resource, textsim
resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
textsim.pairs_above("rouge-1", ["red fox"] * 8000)"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "Raise the threshold" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/pod/box", {"pod/memory.max": "2000000000", "pod/box/memory.max": "max"}),
        ("3:cpu:/x\n2:memory:/docker/x", {"memory/memory.limit_in_bytes": "2000000000"}),
    ],
)
def test_a_containers_limit_counts(tmp_path, monkeypatch, groups, files):
    for name, content in (files | {"cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(memory, "_PROCESS", tmp_path)
    monkeypatch.setattr(memory, "_CGROUPS", tmp_path)
    with pytest.raises(ValueError, match=r"3\.2 GB of memory, but only 2\.0 GB is available"):
        textsim.matrix("rouge-1", ["owl"] * 20_000)
