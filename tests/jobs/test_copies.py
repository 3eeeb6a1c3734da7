"""What `dedupe` removes by default, and what it must never remove."""

import gzip
import json
import random

import pandas
import pytest

import textsim

SAME = [
    ("Please reset my password today.", "please  reset my PASSWORD today!"),
    ("I don't know where my new card is", "I dont know where my new card is"),
    ("Send the e-mail to all of the staff at once", "Send the email to all of the staff at once"),
    ("A well-known owl", "a well known owl"),
    ("Größe und Farbe stimmen", "GRÖSSE und Farbe stimmen."),
    ("今天天气很好。", "今天天气很好"),
    ("你好，世界！", "你好 世界"),
    ("?", "?"),
    ("my har\xadbour", "my h\u0430rbour"),
    ("She said: “It’s –5…”", "she said it's -5"),
    ("¿Dónde está?", "Do\u0301nde esta\u0301"),
    ("Où est-il ?", "où est-il?"),
    ("Order 1234 was 5kg", "ORDER 1234 WAS 5 KG!"),
    ("Where is order 1042?", "where is order 1042!"),
    ("هل أنت بخير؟", "هل أنت بخير"),
    ("यह सही है।", "यह सही है"),
    ("２ + ３", "2+3"),
    ("Işık kırmızı, ileri değil.", "IŞIK KIRMIZI, İLERİ DEĞİL"),
    ("My iPhone is slow", "my iphone is slow"),
]
LONG = "After a long talk with the whole team, we wrote that {} in the notes for the board."
DIFFERENT = [
    ("C++", "C#"), ("C++", "C"), ("O+", "O-"), ("O", "O-"), ("order 1234", "order 1235"),
    ("-500", "500"), ("1.5", "15"), ("1,5", "1.5"), ("$5", "£5"), ("5%", "5"), ("a < b", "a > b"),
    ("it works", "it never works"), ("it is safe", "it isn't safe"), ("two cars", "cars"),
    ("costs increase", "costs decrease"), ("Paris", "London"), ("Smith", "Smyth"),
    ("vitamin a", "vitamin b"), ("the horse", "the house"), ("👍", "👎"),
    ("Ann paid Bob", "Bob paid Ann"),
    ("hypertension", "hypotension"), ("10 mg", "10 g"), ("2020-01-02", "2020-02-01"),
    ("我同意", "我不同意"),
    ("it is legal", "it is illegal"), ("A-12", "A 12-"), ("3/4", "3.4"),
    ("sugar", "sugar-free"), ("5 mW", "5 MW"), ("fine :)", "fine :("), ("(ready)", "(!ready)"),
    ("jag vill", "jag vill inte"), ("charged", "charged twice"),
    ("-$500", "$500"), ("–5", "5"), ("-€20", "€20"), ("(500)", "500"), ("under 5 kg", "5 kg"),
    ("chloride", "chlorite"), ("(2+3)*4", "2+3*4"), ("-x + 4", "x + 4"), ("x - y", "x y"),
    ("x-y", "xy"), ("5! ways", "5 ways"), ("f'(x)", "f(x)"), ("5' wide", '5" wide'), ("x²", "x2"),
    ("a != b", "a = b"), (".5", "5"), ("1..5", "1.5"), ("6 : 3", "6 , 3"), ("1 2", "12"),
    ("a typical case", "atypical case"), ("5 Mg", "5 mg"), ('f("x")', "f(x)"), ("?", "!?x"),
    ("drei Äpfel", "vier Äpfel"), ("in Maßen", "in Massen"), ("año", "ano"), ("мука", "муки"),
    ("عَلِمَ", "عُلِمَ"), ("का म", "काम"), ("कल", "काल"), ("三百万", "三百亿"), ("はし", "ばし"),
    ("ไม่ดี", "ดี"), ("password", "pasword"), ("the courier", "the courier. Thanks to it"),
    ("kır", "kir"), ("ls -l", "ls -L"), ("a.example/aBcD", "a.example/AbCd"),
]  # fmt: skip


ARTICLE = """The harbour board met on Monday to discuss the state of the north pier.
Divers had found that eleven of its piles were rotten, and that the rest would not last long.
After three hours, the board {} the plan to rebuild it in concrete. Work would start in spring.
Fishermen asked where they should land their catch until then. The chair offered the old slip.
Nobody has used that slip since the cannery closed, and it has neither power nor a crane.
The board meets again next month, when it will also hear from the owners of the ferry."""
TEXT, LINES = ARTICLE.format("approved"), ARTICLE.format("approved").split("\n")
INSTRUCTION = " ".join(LINES)


def is_removed(a, b, one_has_the_other=False):
    """With `against`, a text that stands whole in the other goes too."""
    found = {textsim.dedupe(both).kept == [0] for both in ([a, b], [b, a])}
    across = {textsim.dedupe([x], against=["other", y]).kept == [] for x, y in ((a, b), (b, a))}
    [removed] = found
    assert across == {removed or one_has_the_other}
    return removed


@pytest.mark.parametrize(("a", "b"), SAME)
def test_case_spacing_and_punctuation_do_not_count(a, b):
    assert is_removed(a, b)


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
def test_what_matters_is_kept(a, b):
    for frame in ("{}", LONG, ARTICLE):
        assert not is_removed(frame.format(a), frame.format(b))


@pytest.mark.parametrize(
    "repost",
    [
        f"3 March 2031\n{TEXT}",
        f"LEITH (Coast News) - {TEXT}",
        f"LEITH—{TEXT}",
        f"Updated 3 March 2031 {TEXT}",
        f"{TEXT}\nShare",
        f"{TEXT} All rights reserved.",
        f"The Coast News\n{TEXT.upper()}\n\nSubscribe today!",
        "\n".join([*LINES[:3], "The advertisement", *LINES[3:]]),
        "\n".join([*LINES[:2], *LINES[3:]]),
        "\n".join(["By a reporter", *LINES[:-1]]),
        TEXT[:-47],
        TEXT[:-60] + " […]",
        TEXT.replace("\n", " ")[:-100] + "...",
    ],
    ids=range(13),
)
def test_a_repost_is_removed(repost):
    assert is_removed(TEXT, repost)
    assert 0.7 < textsim.dedupe([TEXT, repost]).scores[1] < 1
    assert textsim.dedupe([TEXT, repost], threshold=1).kept == [0, 1]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (TEXT, ARTICLE.format("rejected")),
        (TEXT, ARTICLE.format("never approved")),
        (TEXT, "It is false that the" + TEXT[3:]),
        (TEXT, "A" + TEXT[3:]),
        (TEXT, "No 2020 study shows that " + TEXT),
        (TEXT, TEXT[:-1] + " only if the weather stays as it is now."),
        (TEXT[:-1], TEXT[:-1] + " or not"),
        (TEXT[:-1], TEXT[:-1] + "boat"),
        (TEXT, "\n".join([LINES[1], LINES[0], *LINES[2:]])),
        (TEXT, "\n".join(LINES[:3])),
        (TEXT, f"{TEXT}\n{TEXT[::-1]}"),
        (f"{TEXT}\nyes", f"{TEXT}\nno"),
        (f"{TEXT}\nyes\nno", f"{TEXT}\nno\nno"),
        (f"In favour\n{TEXT}", f"Against\n{TEXT}"),
        (f"{TEXT}\nPaid\n{TEXT}", f"{TEXT}\nUnpaid\n{TEXT}"),
        (TEXT, TEXT.replace("met on", "met\nnot\non")),
        (LINES[0], f"{LINES[0]} Thanks."),
    ],
    ids=range(17),
)
def test_any_other_change_to_a_long_text_is_kept(a, b):
    shorter, longer = sorted(
        (f" {' '.join(textsim.Text(text).words)} " for text in (a, b)), key=len
    )
    assert not is_removed(a, b, shorter in longer)


@pytest.mark.parametrize("frame", ["{} Review: {}", "{}\n{}", "{1}\n{0}", "{}\n{}\nAnswer:"])
def test_a_template_makes_no_copies(frame):
    reviews = ["", "Good.", "Good. It broke in a week.", "Awful.", "Late.", "Noisy.", "Cracked."]
    rows = [frame.format(INSTRUCTION, review) for review in [*reviews, "Fast.", "Heavy."]]
    assert textsim.dedupe([*rows, rows[3].upper()]).representative == [*range(9), 3]
    if frame.endswith("{}"):
        assert textsim.dedupe(rows[:5]).removed == []


def test_reposts_are_found_beside_edited_versions():
    edited = [ARTICLE.format(word) for word in ("rejected", "put off", "amended")]
    rows = [TEXT, *edited, f"Monday\n{TEXT}", f"{TEXT}\nShare", TEXT[:-60], f"{TEXT}\nSHARE!"]
    assert textsim.dedupe(rows).representative == [0, 1, 2, 3, 0, 0, 0, 0]


def test_each_column_must_be_a_copy():
    rows = [(TEXT, "Who met?"), (TEXT, "Who met? When?"), (f"{TEXT}\nShare", "who met")]
    table = pandas.DataFrame([*rows, ("a b", "c"), ("a", "b c")], columns=["passage", "question"])
    assert textsim.dedupe(table, column=["passage", "question"]).representative == [0, 1, 0, 3, 4]
    found = textsim.dedupe(table[1:], against=table[:1], column=["passage", "question"])
    assert found.removed == [1]


def reposted(text, draw):
    return draw.choice(
        [
            f"{draw.randrange(1, 29)}.03.2031\n{text}",
            f"{draw.randrange(1, 29)} March 2031 | {text}",
            f"{text}\n© Coast News. All rights reserved.",
            text[: int(len(text) * draw.uniform(0.8, 0.93))],
        ]
    )


def edited(text, other, draw):
    """With a few letters of a word replaced by, or preceded by, letters of another text."""
    place = draw.choice([n for n in range(len(text) - 3) if text[n : n + 3].isalpha()])
    letters = "".join(c for c in other if c.isalpha() and c.lower() != text[place + 1].lower())
    return text[: place + 1] + letters[:3] + text[place + draw.choice([1, 2]) :]


def check_reposts_and_edits(articles):
    draw, count = random.Random(0), len(articles)
    assert textsim.dedupe(articles).removed == []
    reposts = [reposted(text, draw) for text in articles]
    edits = [edited(text, articles[n - 1], draw) for n, text in enumerate(articles)]
    found = textsim.dedupe(articles + reposts + edits).representative
    assert sum(found[count + n] == n for n in range(count)) >= 0.95 * count
    assert found[2 * count :] == list(range(2 * count, 3 * count))


@pytest.mark.parametrize("language", ["deu", "rus", "arb", "hin", "zho-CN", "jpn", "tha", "kor"])
def test_news_in_any_language(data, language):
    with gzip.open(data(f"ntrex/{language}.txt.gz"), "rt", encoding="utf-8") as file:
        lines = file.read().splitlines()
    check_reposts_and_edits(["\n".join(lines[n : n + 12]) for n in range(0, 1200, 12)])


def test_press_releases(data):
    with data("insciout/sources.jsonl").open(encoding="utf-8") as file:
        releases = [json.loads(line)["text"] for line in file]
    check_reposts_and_edits([releases[row] for row in textsim.dedupe(releases).kept])
