"""WordNet and the measures on it, against NLTK."""

import math
import random
import zipfile
from itertools import product

import numpy as np
import pytest
from nltk.corpus import wordnet as peer
from nltk.translate import meteor_score
from numpy.testing import assert_allclose

import textsim
from tests.support import nltk_peer
from tests.support.nltk_peer import by_information
from textsim.basics.errors import MissingResource
from textsim.resources import folders
from textsim.resources.wordnet import parsing as wordnet_files
from textsim.resources.wordnet.database import wordnet
from textsim.text.languages import porter_stemmer

WORDS = """dog cats car automobile cheese boy girl geese running saw walked glasses think paris
    ferry harbour entity bank music eat devour restrain inhibit quickly xyzzy""".split()  # noqa: SIM905
PAIRS = [(x, y) for x, y in product(WORDS, repeat=2) if x < y]


@pytest.fixture(autouse=True)
def net():
    return wordnet()


def scores(word, pairs=PAIRS, **options):
    measure = textsim.measure("compositional", word=word, **options)
    return textsim.score(measure, *zip(*pairs, strict=True))


def test_senses_are_nltks(net, sts_pairs):
    words = sorted({word for a, _ in sts_pairs[::5] for word in textsim.Text(a).words})
    senses = net.senses([*words, "new york"])
    offsets = net.arrays["offsets"][senses.keys]
    for row, word in enumerate([*words, "new_york"]):
        found = set(offsets[senses.bounds[row] : senses.bounds[row + 1]])
        assert found == {synset.offset() for synset in peer.synsets(word)}, word


@pytest.mark.parametrize(
    ("word", "compare", "unscaled"),
    [
        ("path", lambda s, t: s.path_similarity(t), 1),
        ("leacock-chodorow", lambda s, t: s.lch_similarity(t), math.log(38)),
        ("resnik", nltk_peer.shared_information, 15),
        ("lin", by_information("lin_similarity"), 1),
    ],
)
def test_word_measures(word, compare, unscaled):
    expected = [max(0, nltk_peer.best(compare, x, y)) for x, y in PAIRS]
    assert_allclose(scores(word) * unscaled, expected, atol=1e-9)
    raw = textsim.measure("compositional", word=word).raw("dog", "cats")
    assert raw == pytest.approx(nltk_peer.best(compare, "dog", "cats"))


def test_other_counts_and_one_word_class():
    compare = by_information("lin_similarity", "bnc-add1")
    found = textsim.measure("compositional(word=lin, counts=bnc-add1, pos=verb)").raw(
        "saw", "drill"
    )
    assert found == pytest.approx(nltk_peer.best(compare, "saw", "drill", "v"))


def test_no_count_exceeds_the_maximum_of_resnik(net):
    assert 14 < np.nanmax(net.information("brown-add1")) <= 15


def test_jiang_conrath():
    # NLTK gives 0 for the root, and takes verbs with no shared hypernym to meet at no information.
    pairs = [pair for pair in PAIRS if "entity" not in pair]
    inverse = np.array([nltk_peer.best(by_information("jcn_similarity"), *p, "n") for p in pairs])
    assert_allclose(scores("jiang-conrath", pairs, pos="noun"), inverse / (1 + inverse), atol=1e-9)


def test_wu_palmer_takes_the_best_subsumer():
    def simple(word):
        return all(len(s.hypernym_paths()) == 1 for s in peer.synsets(word, "n"))

    nouns = [
        word for word in random.Random(0).sample(wordnet().lemmas[:117_000], 200) if word.isalpha()
    ]
    pairs = list(product([word for word in nouns if simple(word)][:25], repeat=2))
    expected = [nltk_peer.best(lambda s, t: s.wup_similarity(t), *pair, "n") for pair in pairs]
    assert_allclose(scores("wu-palmer", pairs, pos="noun"), expected, atol=1e-9)
    # Where a sense has two ways up, NLTK may pass over the lowest subsumer, even the sense itself.
    assert peer.synset("cheese.n.01").wup_similarity(peer.synset("cheese.n.01")) < 1
    assert scores("wu-palmer", [("cheese", "cheeses")]) == 1


@pytest.mark.parametrize(
    ("word", "x", "y", "expected"),
    [
        ("path", "big", "large", 1),
        ("path", "happy", "wooden", 0),  # NLTK joins all adjectives under a root, and gives 1/3
        ("li", "owl", "hawk", math.exp(-0.2 * 2) * math.tanh(0.45 * 11)),  # under "bird of prey"
        ("yang-powers", "owl", "hawk", 0.85 * 0.7),
        ("yang-powers", "happy", "unhappy", 0.9),
        ("hirst-st-onge", "happy", "unhappy", 1),
        ("hirst-st-onge", "owl", "raptor", 4 / 16),  # a chain has two links or more: up, up, down
        ("hirst-st-onge", "owl", "bird", 6 / 16),  # two up, the most for a chain
        ("hirst-st-onge", "boat", "motorboat", 1),  # a compound, and one link
        ("hirst-st-onge", "owl", "hawk", 5 / 16),  # one up, a turn, one down
        ("hirst-st-onge", "owl", "democracy", 0),
        ("lesk", "owlet", "eaglet", 1 / 2),  # "young owl", "a young eagle"
    ],
)
def test_by_hand(word, x, y, expected):
    assert scores(word, [(x, y), (y, x)]) == pytest.approx(expected)


def test_mihalcea(sts_pairs):
    texts = [[textsim.Text(text).words for text in pair] for pair in sts_pairs[::150]]
    corpus = [words for pair in texts[::2] for words in pair]

    def idf(word):
        return 1 + math.log((1 + len(corpus)) / (1 + sum(word in words for words in corpus)))

    expected = [
        nltk_peer.mihalcea(*pair, idf, lambda *w: nltk_peer.resnik(*w) / 15) for pair in texts
    ]
    measure = textsim.measure("mihalcea(lemmas=False, drop_stopwords=False)").with_corpus(corpus)
    assert_allclose(textsim.score(measure, *zip(*texts, strict=True)), expected, atol=1e-9)


def test_meteor(sts_pairs, monkeypatch):
    a, b = ([textsim.Text(text).words for text in side] for side in zip(*sts_pairs, strict=True))
    found = textsim.score("meteor", a, b)
    as_it_is = list(map(meteor_score.single_meteor_score, b[::10], a[::10]))
    assert np.isclose(found[::10], as_it_is).mean() > 0.85
    monkeypatch.setattr(meteor_score, "_enum_align_words", nltk_peer.align_on_words)
    assert_allclose(found, list(map(meteor_score.single_meteor_score, b, a)), atol=1e-9)


def test_the_stemmer_gives_nltks_stems(net):
    words = [*net.lemmas[::7], "Owls", "HUNTING", "Cat", "OK"]
    words += [word + ending for word in words[::9] for ending in ("s", "ed", "ing", "ly", "ful")]
    assert list(map(porter_stemmer(), words)) == list(map(nltk_peer.PorterStemmer().stem, words))


def test_projection():
    # One sense each: "owlet" is one link below "owl", which has twelve synsets from itself up.
    assert len(peer.synset("owl.n.01").hypernym_paths()[0]) == 12
    found = textsim.measure("wordnet-projection").similarity("owl", "owlet")
    assert found == pytest.approx(12 / math.sqrt(13 * 14))


def test_substitutes_are_added_for_nouns_alone():
    seen = []
    textsim.measure("substituted", measure=lambda a, b: seen.append(a) or 0).similarity(
        "They think of sofas in a hurry", "x"
    )
    assert seen == ["They think of sofas in a hurry\ncouch lounge"]
    own = textsim.measure("substituted(measure=rouge-1)", substitutes=lambda word: [word[:2]])
    assert own.similarity("owl", "owls") == 0.5
    by_dict = textsim.measure("substituted(measure=rouge-1)", substitutes={"owl": "bird"}.get)
    assert by_dict.similarity("owl", "bird") == 2 / 3


def test_added_words_are_as_common_as_those_they_stand_for():
    measure = textsim.measure("substituted(measure=tfidf)").with_corpus(
        ["car"] * 50 + ["owl", "oak"]
    )
    assert measure.similarity("car owl", "car oak") < 0.2


def test_esa_agrees_with_dkpro(reference):
    # DKPro gives -1 where it knows no word, which is a mark and not a score.
    rows = [row for row in reference("sts2012-train-scores.tsv") if float(row["ESA_WN"]) >= 0]
    found = textsim.score("esa", *([row[side] for row in rows] for side in ("text_a", "text_b")))
    assert len(rows) == 2229
    assert np.corrcoef(found, [float(row["ESA_WN"]) for row in rows])[0, 1] >= 0.85


def test_lins_thesaurus():
    with zipfile.ZipFile(folders.nltk_corpus("lin_thesaurus", "lin-thesaurus")) as archive:
        entry = archive.read("lin_thesaurus/simV.lsp").decode().partition("\n(devour (desc")[2]
    word, score = entry.split("\n")[1].split("\t")
    assert scores("thesaurus", [("devour", word.strip('"')), ("devour", "xyzzy")]).tolist() == [
        pytest.approx(float(score), rel=0.02),
        0,
    ]


def test_an_unzipped_copy_reads_the_same(net, tmp_path):
    expected = list(wordnet_files.lines(net.source, "adv.exc"))
    (tmp_path / "adv.exc").write_text("\n".join(["  1 a licence", *expected]))
    assert list(wordnet_files.lines(tmp_path, "adv.exc")) == expected


def test_what_is_missing_or_damaged_is_named(tmp_path):
    with pytest.raises(MissingResource, match="`textsim fetch it`"):
        folders.nltk_corpus("no_such_corpus", "it")
    (tmp_path / "wordnet.zip").write_bytes(b"PK")
    with pytest.raises(ValueError, match="fetch it again"):
        wordnet_files.compiled(tmp_path / "wordnet.zip")
