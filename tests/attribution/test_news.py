"""Reading, cleaning, splitting and labelling a corpus of articles."""

import csv
import json
import random
import textwrap
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score

import textsim
from tests.support.news import WORDS, made_up, news_of, sentence, write_news
from textsim.attribution import agreement, clean, label, read_news, split, with_labels
from textsim.files.news.corpus import news_files
from textsim.text.prose import sentence_spans

SOURCE = "Owls hunt at night. They eat mice.\nFew are seen by day."
ARTICLE = "Owl news\n-5 owls hunt by night. They eat mice. They eat mice."


def split_up(text):
    return [text[start:stop] for start, stop in sentence_spans(text)]


@pytest.mark.parametrize(
    "parts",
    [
        ["A headline\n", "By Dr. A. Writer\n", "It rose 3.5 times."],
        ["She said: “It works. ", "We are glad.” ", "“Is it?” he asked. ", "It's the owls' turn."],
        ['A 5" nail fell. ', "It lay there. ", "'Look,' he said. ", "'It's rusty.'"],
        ["Owls hunt.\r\n\r\n", "🦉 Bats fly. ", "Ünd \ud800 so on."],
        ["Il part. ", "« Je reste », dit-elle."],
        ["猫が寝ている。", "犬が走る。"],
    ],
)
def test_sentences(parts):
    assert split_up("".join(parts)) == [part.strip() for part in parts]


@pytest.mark.parametrize("width", [60, 72, 80, 100])
def test_wrapped_lines_give_the_same_sentences(width):
    draw, names = random.Random(width), WORDS + [word.title() for word in WORDS[:40]]
    paragraphs = [[sentence(draw, words=names).replace(" b", " B") for _ in range(5)] for _ in "ab"]
    text = "Title\n\n" + "\n\n".join(textwrap.fill(" ".join(own), width) for own in paragraphs)
    assert [" ".join(s.split()) for s in split_up(text)] == ["Title", *sum(paragraphs, [])]  # noqa: RUF017


@given(st.text("aB1 .?\"'“”‘’\n\r(é。"))
def test_sentences_are_in_order_and_lose_no_word(text):
    spans = sentence_spans(text)
    assert all(one[1] <= other[0] for one, other in pairwise(spans))
    assert all(part == part.strip() != "" for part in split_up(text))
    assert sum(map(str.isalnum, "".join(split_up(text)))) == sum(map(str.isalnum, text))


def test_best_sentence_is_the_maximum_and_saves(tmp_path):
    news = made_up(3)
    pairs = [(s, news.sources_of(a)[0].text) for a in news.articles for s in a.sentences]
    expected = [
        max(textsim.measure("chrf").similarity(a, s) for s in split_up(b)) for a, b in pairs
    ]
    assert (
        textsim.score("best-sentence(measure=chrf)", *zip(*pairs, strict=True)).tolist() == expected
    )
    combiner = textsim.Combiner(["best-sentence"]).fit(pairs, expected)
    combiner.save(tmp_path / "model")
    np.testing.assert_allclose(
        textsim.load(tmp_path / "model").predict(pairs), combiner.predict(pairs)
    )


@pytest.mark.parametrize("ids", ["1; 02", "1, 02", "1 02", "1|02", '["1", "02"]', "['1', '02']"])
def test_tables_as_people_save_them(ids, tmp_path):
    pd.DataFrame({"ID": ["1", "02", "3"], "Text ": SOURCE}).to_csv(tmp_path / "s.csv", sep=";")
    rows = {"id": [7], "Source IDs": [ids], "text": [ARTICLE.replace("\n", "\r\n")]}
    pd.DataFrame(rows).to_csv(tmp_path / "a.csv", index=False, encoding="utf-16")
    (article,) = read_news(tmp_path / "a.csv", tmp_path / "s.csv").articles
    assert (article.id, article.source_ids, article.text) == ("7", ("1", "02"), ARTICLE)


def test_a_study_gives_an_article_its_sources(tmp_path):
    (tmp_path / "s.csv").write_text(
        "id,study_id,text\nx,10.1/(a) b,One.\ny,2,Two.\nz,2,Three.\nw,NA,No.\n"
    )
    (tmp_path / "a.jsonl").write_text('{"id": 1.0, "study_id": 2.0, "text": "Four."}')
    (article,) = read_news(tmp_path / "a.jsonl", tmp_path / "s.csv").articles
    assert (article.id, article.source_ids) == ("1", ("y", "z"))
    assert read_news(tmp_path / "a.jsonl", tmp_path / "s.csv").sources["w"].study_ids == ()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,source_ids,text\na,owl,Hi.", "line 2 .*'owl' is not in .*Did you mean 'owls'"),
        ("id,source_ids,text\na,owls,Hi.\na,owls,Ho.", "line 3 .*that of line 2"),
        ("id,source_ids,text\na,,Hi.", "names no source"),
        ("id,source_ids,text\n,owls,Hi.", "id is missing"),
        ("id,source_ids,story\na,owls,Hi.", "needs a column 'text'"),
        ("id,source_ids,text\n", "only a header"),
    ],
)
def test_a_bad_corpus_is_named(table, message, tmp_path):
    (tmp_path / "s.csv").write_text("id,text\nowls,Owls hunt.\n")
    (tmp_path / "a.csv").write_text(table)
    with pytest.raises(ValueError, match=message):
        read_news(tmp_path / "a.csv", tmp_path / "s.csv")


def test_each_rule_removes_its_article():
    draw, words = random.Random(1), [f"{word}{n}" for word in WORDS for n in range(30)]
    own = [sentence(draw, words=words) for _ in range(10)]

    def fresh(count):
        return [sentence(draw, words=words) for _ in range(count)]

    def reworded(sentences):
        return [" ".join(s.split()[:4] + fresh(1)[0].lower().split()[:3]) + "." for s in sentences]

    good, long = reworded(own), reworded(own * 8)
    texts = {
        "good": good,
        "empty": ["..."],
        "copy": own[::-1],
        "copied sentences": own[:3] + fresh(7),
        "unrelated": fresh(10),
        "unrelated sentences": [
            " ".join(own).replace(".", ",").lower().capitalize() + ".",
            *fresh(9),
        ],
        "duplicate": good + fresh(1),
        "long": long,
    }
    articles = {name: (["s"], " ".join(text)) for name, text in texts.items()}
    articles["twice"] = ["s", "again"], " ".join(reworded(own))
    sources = {"s": " ".join(own), "again": " ".join(own + fresh(1)), "spare": "Unused."}
    found = clean(news_of(articles, sources))
    assert found.removed == {name: name for name in texts.keys() - {"good", "long"}}
    assert found.counts == dict.fromkeys(found.counts, 1) | {"cap": 5}
    kept = [(a.id, a.source_ids, len(a.sentences)) for a in found.news.articles]
    assert kept == [("good", ("s",), 10), ("long", ("s",), 75), ("twice", ("s",), 10)]


@pytest.mark.parametrize("seed", range(10))
def test_no_source_or_study_is_on_two_sides(seed):
    draw, news = random.Random(seed), made_up(60)
    for name, source in news.sources.items():
        news.sources[name] = replace(source, study_ids=(str(draw.randrange(200)),))
    for n in draw.sample(range(120), 10):
        article, other = news.articles[n], f"s{draw.randrange(60)}"
        studies = (str(draw.randrange(200)),)
        news.articles[n] = replace(
            article, source_ids=(*article.source_ids, other), study_ids=studies
        )
    parts = split(news, seed=seed)
    assert sorted(a.id for part in parts for a in part.articles) == sorted(
        a.id for a in news.articles
    )
    assert [len(part.articles) / 120 for part in parts] == pytest.approx(
        [0.7, 0.15, 0.15], abs=0.07
    )
    studies = [{s for d in (*p.articles, *p.sources.values()) for s in d.study_ids} for p in parts]
    for keys in (studies, [set(part.sources) for part in parts]):
        assert all(not one & other for one, other in combinations(keys, 2))


def test_too_few_sources_cannot_be_split():
    assert [len(part.sources) for part in split(made_up(3))] == [1, 1, 1]
    with pytest.raises(ValueError, match=r"needs 3 groups .* there are 2"):
        split(made_up(2))


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_labels_are_scikit_learns(depth, monkeypatch):
    monkeypatch.setattr("textsim.searching.best_in_blocks._AT_A_TIME", 7)
    base = made_up(4)
    articles = {a.id: (a.source_ids, a.text) for a in base.articles}
    articles |= {"two": (["s2", "s0"], "Said said said.\nX\n" + base.sources["s0"].text)}
    articles |= {"none": (["s1"], ""), "lost": (["void"], "Said so.")}
    news = news_of(articles, {s.id: s.text for s in base.sources.values()} | {"void": ""})
    every = [s for d in (*news.articles, *news.sources.values()) for s in d.sentences]
    vectors = TfidfVectorizer(ngram_range=(1, depth), token_pattern=r"\w+").fit(every).transform
    expected = [
        3 * (vectors([own]) @ vectors(["", *others]).T).max()
        for article in news.articles
        for others in [[s for source in news.sources_of(article) for s in source.sentences]]
        for own in article.sentences
    ]
    measure = textsim.measure("tfidf", n=(1, depth))
    for route in (measure, measure.with_corpus(every)):
        np.testing.assert_allclose(label(news, route).labels, expected, atol=1e-12)


def test_insciout_is_cleaned_to_its_known_size(data):
    news = read_news(*news_files(data("insciout")))
    assert news.counts == {"articles": 2570, "sentences": 58436, "sources": 244}
    assert clean(news).news.counts == {"articles": 1162, "sentences": 24118, "sources": 217}


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_the_label_command_writes_what_reads_back(suffix, run, tmp_path):
    news = news_of({"=a": (["s"], ARTICLE)}, {"s": SOURCE})
    paths, output = write_news(tmp_path, news), tmp_path / f"labels.{suffix}"
    shown = run("label", *paths, "-o", output, "--no-clean", "-m", "rouge-1", "--json").out
    run("label", *paths, "-o", output, "--no-clean", "-m", "rouge-1")  # its own may be replaced
    assert json.loads(shown)["labelled"]["sentences"] == 4
    assert with_labels(news, output).labels == pytest.approx([0, 2, 3, 3])
    assert (tmp_path / "labels.html").read_text().count("<img") == 4
    if suffix == "csv":
        row = list(csv.DictReader(output.read_text().splitlines()))[1]
        assert (row["article"], row["text"]) == ("'=a", "'-5 owls hunt by night.")


def test_the_label_command_refuses(fails, tmp_path):
    paths = write_news(tmp_path, news_of({"a": (["s"], SOURCE)}, {"s": SOURCE}))
    assert "(copy 1). Pass --no-clean" in fails("label", *paths, "-o", tmp_path / "labels.csv")
    assert "is an input" in fails("label", *paths, "-o", paths[0])
    assert sorted(tmp_path.iterdir()) == list(paths)
    (tmp_path / "mine.csv").write_text("article,start,end,text,label,blind\n")
    assert "--overwrite" in fails("label", *paths, "-o", tmp_path / "mine.csv", "--no-clean")


def test_agreement_tells_a_repeated_sentence_apart(tmp_path):
    rows = ["article,start,end,text,label", "a,20,24,More,3", "a,9,12,Owl,1", "a,0,4,More,0"]
    for name, count in (("all.csv", 4), ("some.csv", 3)):
        (tmp_path / name).write_text("\n".join(rows[:count]))
    assert agreement(tmp_path / "all.csv", tmp_path / "some.csv")["macro-f1"] == 1


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("article,start,end,label\na,0,8,1\nb,0,1,2", [1, None, None, None]),
        ("Article;Sentence;Grade\na;they eat mice;2,5\na;They eat mice.;3", [None, None, 2.5, 3]),
        ("article,start,end,text,label\na,50,64,They eat mice.,2", [None, None, None, 2]),
        ("article,text,label\na,They eat mice. They eat mice.,1\na,Owl news,", [None, None, 1]),
    ],
)
def test_labels_find_their_sentences(table, expected, tmp_path):
    (tmp_path / "l.csv").write_text(table)
    found = with_labels(news_of({"a": (["s"], ARTICLE)}, {"s": SOURCE}), tmp_path / "l.csv")
    np.testing.assert_array_equal(found.labels, np.array(expected, float))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("article,text,label\na,Owl news,4", "line 2 .*from 0 to 3"),
        ("article,text,label\na,Bat news,1", "line 2 .*is not in the article"),
        ("article,text,label\na,Owl news,1\na,Owl news,2", "line 3 .*another label on line 2"),
        ("article,text,label\nb,Owl news,1", "no label for any"),
        ("a,b,label\nx,y,1", "not a label file"),
    ],
)
def test_bad_labels_are_named(table, message, tmp_path):
    (tmp_path / "l.csv").write_text(table)
    with pytest.raises(ValueError, match=message):
        with_labels(news_of({"a": (["s"], ARTICLE)}, {"s": SOURCE}), tmp_path / "l.csv")


def test_agreement_is_scikit_learns(run, tmp_path):
    one, other = np.random.default_rng(0).integers(4, size=(2, 60))
    other[:30] = one[:30]
    paths = tmp_path / "one.csv", tmp_path / "other.csv"
    for path, labels, rows in zip(
        paths, (one, other), (slice(None), slice(49, None, -1)), strict=True
    ):
        table = {"article": "a", "start": range(60), "end": range(1, 61), "label": labels}
        pd.DataFrame(table)[rows].to_csv(path, index=False)
    one, other = one[:50], other[:50]
    expected = {
        "sentences": 50,
        "spearman": pd.Series(one).corr(pd.Series(other), "spearman"),
        "binary-f1": f1_score(one > 0, other > 0),
        "macro-f1": f1_score(one, other, average="macro"),
    }
    assert agreement(*paths) == pytest.approx(expected)
    (row,) = json.loads(run("agreement", *paths, "--json").out)["rows"]
    assert row["macro-f1"] == pytest.approx(expected["macro-f1"])


SENTENCES = ["Owls hunt.", "Bats fly at dusk.", "Hens lay eggs.", "Owls hunt."]


def label_file(path, columns, shift=0, skip=None, more=()):
    rows = [
        {"article": "a", "start": 20 * n + shift, "text": text, "label": n}
        | {"end": 20 * n + shift + len(text)}
        for n, text in enumerate(SENTENCES)
    ]
    rows = [*(row for n, row in enumerate(rows) if n != skip), *(rows[1] | row for row in more)]
    keys = ["article", "label", *columns.split()]
    path.write_text("".join(json.dumps({key: row[key] for key in keys}) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("columns", ["start end text", "start end", "text"])
def test_agreement_follows_sentences_whose_offsets_have_shifted(tmp_path, columns):
    one = label_file(tmp_path / "1.jsonl", "start end text")
    other = label_file(tmp_path / "2.jsonl", columns, shift=1, more=[{}])
    expected = {"sentences": 4, "spearman": 1, "binary-f1": 1, "macro-f1": 1}
    assert agreement(one, other) == agreement(other, one) == pytest.approx(expected)


def test_agreement_tells_repeated_sentences_apart_and_says_what_it_leaves_out(run, tmp_path):
    one = label_file(tmp_path / "1.jsonl", "start end text")
    other = label_file(tmp_path / "2.jsonl", "start end text", shift=8, skip=0)
    shown = run("agreement", one, other, "--json")
    assert json.loads(shown.out)["rows"][0]["macro-f1"] == 1
    assert "1 of the 4 sentences" in shown.err


@pytest.mark.parametrize("columns", ["start end text", "start end", "text"])
def test_agreement_refuses_two_labels_for_one_sentence(tmp_path, columns):
    one = label_file(tmp_path / "1.jsonl", "start end text")
    other = label_file(tmp_path / "2.jsonl", columns, more=[{"label": 3}])
    with pytest.raises(ValueError, match=r"line 5 .* another label on line 2"):
        agreement(one, other)
