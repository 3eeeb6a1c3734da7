"""Reading documents, and `textsim scan`."""

import json
import textwrap
from itertools import combinations
from pathlib import Path

import docx
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

import textsim
from tests.support.essays import essay
from textsim.alignment import by_words
from textsim.experiments.corpora.readers import read_dataset
from textsim.files.documents.formats import read_document
from textsim.jobs.scan.candidates import candidates
from textsim.jobs.scan.collection import Collection
from textsim.jobs.scan.findings import scan_texts

PROMPT = (
    "Discuss why barn owls hunt at night, and give three examples from your own reading this term."
)
TEXT = "The café’s owl is a well-known sight. It costs £5 & more to see it."


def write_pdf(path, lines, picture=False, **options):
    canvas = Canvas(str(path), **options)
    for number, line in enumerate(lines):
        canvas.drawString(40, 800 - 14 * number, line)
    if picture:
        canvas.drawInlineImage(Image.new("L", (2, 2)), 0, 0)
    canvas.save()


def write_docx(path, paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(path)


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def essays(count):
    return [" ".join(essay(seed)) for seed in range(count)]


def pairs_of(found):
    return [(pair.a, pair.b) for pair in found.pairs]


@pytest.fixture
def scanned(run):
    return lambda *arguments: json.loads(run("scan", *arguments, "--json").out)


def test_every_format_gives_the_words_of_the_plain_text(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("The ca")
    paragraph.add_run("fé’s owl\nis a").bold = True
    row = document.add_table(1, 2).rows[0].cells
    row[0].text, row[1].text = "well-known sight.", "It costs £5 & more to see it."
    document.save(tmp_path / "a.DOCX")
    write_pdf(
        tmp_path / "a.pdf",
        ["The café’s owl is a well-known", "sight. It costs £5 & mo-", "re to see it."],
    )
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-16")
    write(
        tmp_path,
        {
            "a.md": "# The *café’s* owl\n\n- is a [well-known](http://example.org/x) sight.\n\n"
            + TEXT[38:],
            "a.html": "<style>p {}</style><p>The caf&eacute;’s <b>owl</b></p><script>no()</script>"
            "<p>is a well-known<br>sight. It costs &pound;5 &amp; more to see it.",
        },
    )
    found = {path.name: textsim.Text(read_document(path)).words for path in tmp_path.iterdir()}
    assert found == dict.fromkeys(found, textsim.Text(TEXT).words)


def test_each_unread_file_has_its_reason(scanned, tmp_path):
    sentences = essay(0, 12)
    write(tmp_path, {"empty.txt": " \n", "none.docx": "", "bad.pdf": "%PDF-1.4", "bad.docx": "PK"})
    write(tmp_path, {"a.pages": "x", ".hidden/a.txt": TEXT, "~$a.docx": "lock", "Thumbs.db": "x"})
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)) * 9)
    (tmp_path / "locked.docx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(500))
    (tmp_path / "gone.txt").symlink_to("nowhere")
    (tmp_path / "loop").symlink_to(tmp_path)
    write(tmp_path, {"deep.html": "<div>" * 5000 + TEXT})
    write_pdf(tmp_path / "scan.pdf", [], picture=True)
    write_pdf(tmp_path / "marked.pdf", ["Scanned with a phone"], picture=True)
    write_pdf(tmp_path / "locked.pdf", [TEXT], encrypt=StandardEncryption("secret"))
    write_pdf(tmp_path / "one.pdf", textwrap.wrap(" ".join(sentences), 80))
    (tmp_path / "deep" / "er").mkdir(parents=True)
    write_docx(tmp_path / "deep" / "er" / "two.docx", sentences)
    found = scanned(tmp_path)
    assert {Path(own["path"]).name: own["reason"] for own in found["unread"]} == {
        "a.pages": "unsupported type",
        **dict.fromkeys(["empty.txt", "none.docx"], "empty"),
        **dict.fromkeys(["bad.pdf", "bad.docx", "binary.txt", "deep.html"], "damaged"),
        "gone.txt": "cannot be opened",
        "locked.docx": "password, or an old .doc",
        "locked.pdf": "password",
        **dict.fromkeys(["scan.pdf", "marked.pdf"], "scanned PDF"),
    }
    (pair,) = found["pairs"]
    assert (pair["a"], pair["b"]) == (str(tmp_path / "deep/er/two.docx"), str(tmp_path / "one.pdf"))
    assert (pair["coverage"], pair["passages"][0]["score"]) == ({"a": 1, "b": 1}, 1)


@pytest.mark.parametrize("count", [8, 30, 100])
def test_the_prompt_is_discounted_and_a_ring_is_not(count):
    texts = essays(count)
    for number in range(1, 6):
        texts[number] += " " + " ".join(essay(0)[:6])
    found = scan_texts([f"{PROMPT}\n{text}" for text in texts], [], [])
    assert sorted(pairs_of(found)) == list(combinations(range(6), 2))
    assert (found.groups, found.common) == (
        [list(range(6))],
        [(PROMPT[:-1], count, list(range(count)), list(range(count)))],
    )
    assert all(p.a_start > len(PROMPT) for pair in found.pairs for p in pair.passages)


def test_an_ignored_file_and_its_restatement(scanned, tmp_path):
    restated = PROMPT.replace("Discuss", "I discuss").replace("your", "my").replace("three", "3")
    texts = {f"{n}.txt": f"{restated}\n{text}" for n, text in enumerate(essays(3))}
    write(tmp_path, texts | {"prompt.txt": PROMPT})
    assert len(scanned(tmp_path)["pairs"]) == 6
    found = scanned(tmp_path, "--ignore", tmp_path / "prompt.txt")
    assert (found["pairs"], found["read"]["documents"]) == ([], 3)


def test_answers_between_ignored_questions_count():
    questions, answers = essay(0, 4), essay(1, 4)
    sheet = "\n".join(f"{one}\n{other}" for one, other in zip(questions, answers, strict=True))
    (pair,) = scan_texts([sheet, sheet], [], ["\n".join(questions)]).pairs
    assert pair.weight == len(" ".join(answers).split())


@pytest.mark.parametrize(("ring", "count"), [(6, 6), (7, 25), (12, 14)])
def test_a_large_ring_of_whole_copies_is_no_prompt(ring, count):
    texts = [f"{PROMPT} {text}" for text in essays(count)]
    found = scan_texts([texts[0]] * ring + texts[ring:], [texts[0]], [])
    assert sorted(pairs_of(found)) == list(combinations([*range(ring), count], 2))


def test_common_lets_a_shared_paragraph_count(scanned, tmp_path):
    write(tmp_path, {f"{n}.txt": f"{text} {PROMPT}" for n, text in enumerate(essays(8))})
    assert scanned(tmp_path)["pairs"] == []
    assert len(scanned(tmp_path, "--common", 8)["pairs"]) == 28


def test_own_sentences_within_a_passage_are_not_covered_and_order_is_no_matter():
    copied, own = essay(0, 8), essay(1, 8)
    mixed = " ".join(f"{one} {other}" for one, other in zip(copied, own, strict=True))
    covered = scan_texts([mixed, " ".join(copied)], [], []).documents[0].coverage
    assert covered == pytest.approx(len(" ".join(copied).split()) / len(mixed.split()), abs=0.03)
    texts = [" ".join(copied + own + copied), " ".join(copied)]
    assert (
        scan_texts(texts, [], []).pairs[0].weight == scan_texts(texts[::-1], [], []).pairs[0].weight
    )


@pytest.mark.parametrize(
    "before",
    ["<font>" * 300, f'<img src="data:,{"x" * 11_000_000}">', "<p></p></body></html>", "<!-- -->"],
    ids=["unclosed", "image", "ended", "comment"],
)
def test_html_is_read_to_its_end(before, tmp_path):
    assert read_document(write(tmp_path, {"a.html": before + TEXT}) / "a.html") == TEXT


def test_a_prompt_that_two_sources_have_too_is_discounted():
    texts = [f"{PROMPT * (n % 2)} {text}" for n, text in enumerate(essays(29))]
    assert scan_texts(texts[:25], texts[25:], []).pairs == []


def test_sources_count_however_many_copy_them_and_are_not_compared(scanned, tmp_path):
    texts = {f"{n:02}.txt": f"{PROMPT} {text}" for n, text in enumerate(essays(20))}
    copied = " ".join(essay(99, 5))
    texts |= {name: f"{texts[name]} {copied}" for name in list(texts)[:9]}
    write(
        tmp_path,
        texts | {"old/a.txt": f"{PROMPT} {copied}", "old/b.txt": f"{PROMPT} {TEXT} {TEXT}"},
    )
    write(tmp_path, {"old/c.txt": f"{TEXT} {TEXT}"})
    found = scanned(tmp_path, "--sources", tmp_path / "old")
    assert found["read"] == {"documents": 20, "sources": 3}
    assert [(Path(p["b"]).name, p["passages"][0]["b_text"]) for p in found["pairs"]] == [
        ("a.txt", copied)
    ] * 9


def test_coverage_is_over_all_partners_and_rank_is_by_words():
    long, short = essay(50, 300), essay(51, 2)
    texts = [
        " ".join(own) for own in (essay(1)[:4] + essay(2)[:4] + essay(3)[:8], essay(1), essay(2))
    ]
    texts += [" ".join(own) for own in (long + essay(4)[:5], essay(4), short, short)]
    found = scan_texts(texts, [], [])
    assert (pairs_of(found)[0], pairs_of(found)[-1]) == ((3, 4), (5, 6))
    words = [len(" ".join(own).split()) for own in (essay(1)[:4] + essay(2)[:4], [texts[0]])]
    assert found.documents[0].coverage == pytest.approx(words[0] / words[1])


@pytest.mark.parametrize("order", [1, -1])
def test_own_words_between_copies_are_not_covered_in_either_document(order):
    copied = essay(0, 6)
    texts = [" ".join(copied[:3] + essay(1, 3) + copied[3:]), " ".join(copied)]
    (pair,) = scan_texts(texts[::order], [], []).pairs
    assert [passage.score for passage in pair.passages] == [1, 1]


def test_the_index_keeps_every_pair_with_a_run_and_loose_ones():
    texts = [own.split() for own in essays(40)]
    for number in range(0, 20, 2):
        texts[number][50:50] = texts[number + 1][100:108]
    texts[30] += [word for n, word in enumerate(texts[31][:60]) if n % 3]
    collection = Collection.of(list(map(" ".join, texts)))
    expected = [(n, n + 1) for n in [*range(0, 20, 2), 30]]
    assert [pair[:2] for pair in candidates(collection, range(40), range(40))] == expected
    assert [pair[:2] for pair in candidates(collection, range(31), range(31, 40))] == [(30, 31)]
    assert by_words.boxes(collection.document(30), collection.document(31))


def test_real_copies_rank_above_independent_answers_to_the_same_question(data):
    (part,) = read_dataset("wikipedia-rewrite", data("wikipedia-rewrite")).test
    sources = list(dict.fromkeys(part.b))
    found = scan_texts(part.a, sources, [])
    own = {n for n, label in enumerate(part.labels) if label == "non"}
    weights = {p.a: p.weight for p in found.pairs if p.b == 95 + sources.index(part.b[p.a])}
    assert len(own & weights.keys()) <= 1
    innocent = max(weights.get(n, 0) for n in own)
    assert sum(weight > innocent for weight in weights.values()) == 53


def test_the_report_never_replaces_a_document_or_reads_itself(
    run, fails, scanned, tmp_path, monkeypatch
):
    monkeypatch.chdir(write(tmp_path, dict.fromkeys(["a.txt", "b.html"], essays(1)[0])))
    assert "is an input" in fails("scan", ".", "-o", "b.html")
    for _ in range(2):
        assert "Files read: 2." in run("scan", ".").out
    assert (tmp_path / "report.html").exists()
    assert "in .html" in fails("scan", ".", "-o", "report.json")
    assert "There is no folder" in fails("scan", "absent")
    assert "nothing to compare" in fails("scan", "a.txt")
    assert len(scanned("a.txt", "--sources", ".")["pairs"]) == 1


QUOTATION, OWN = " ".join(essay(70, 3)), " ".join(essay(71, 3))
ENTRIES = """Darwin, C. (1859). On the Origin of Species by Natural Selection. London: Murray.
Lack, D. (1947). Darwin's Finches, an Essay on Evolution. Cambridge: Cambridge University Press."""
MLA = """Darwin, Charles. On the Origin of Species by Means of
Natural Selection. John Murray, 1859.
Lack, David. Darwin's Finches. Cambridge University Press, 1947."""


@pytest.mark.parametrize(
    "shared",
    [
        *(f"{a}{QUOTATION}{b}" for a, b in ['""', "“”", "‘’", "''", "„“", "«»", "»«"]),
        f'As Marsh (1998, p. 4) wrote, "{QUOTATION}" (Marsh, 1998, p. 4).',
        f"He put it so:\n\n    {QUOTATION} (Marsh, 1998, p. 4)\n\n",
        f"\n> {QUOTATION}\n",
        f"As Marsh (1998) has it:\n\n\t{QUOTATION}\n\n",
        f"“{QUOTATION}\n\n“{OWN}”",
        f"‘{OWN} The weavers’ rows {QUOTATION}’",
        f"\n\n{ENTRIES}",
        f"\n\nWorks Cited\n{MLA}",
        f"\n\n7. Literaturverzeichnis\n\n{MLA}\n\n",
    ],
)
def test_quotations_and_references_are_shown_apart(shared):
    texts = {str(n): f"{text} {shared}" for n, text in enumerate(essays(3))}
    found = textsim.scan(texts)
    assert (found.pairs, found.reworded) == ([], [])
    assert found.to_dict()["quotations"][0]["paths"] == ["0", "1", "2"]
    assert len(textsim.scan(texts, count_quotations=True).pairs) == 3


@pytest.mark.parametrize(
    "frame",
    [
        'A 12" record. {} A 7" one.',
        "In the '80s, {} said the students' union.",
        "\nTitle:\n{}\nIt is so (Wood, 2014).",
        "\n\nBackground:\n\n{} (Wood, 2014).\n\n",
        "As Wood (2014) has it:\n\n{}\n\n",
        "\n\nBackground:\n\n    {}\n\n",
        'A stray "mark.\n{}\nIt is 12" wide.',
        'A stray " mark.\n\n{}\n\nAnd "another".',
        "\n\nSources\n\nIt was in the year of 1859 that it was to be as it is, {}",
        f"\n\nReferences\n{ENTRIES}\n\nAppendix\n\n{{}}",
    ],
)
def test_what_is_not_marked_still_counts(frame):
    a, b = essays(2)
    (pair,) = textsim.scan({"a": f"{a} {frame.format(OWN)}", "b": f"{b} {OWN}"}).pairs
    assert pair.weight > 0.8 * len(OWN.split())


def test_a_sources_own_quotation_marks_excuse_nobody(tmp_path):
    write(tmp_path, {"old.txt": f'He said: "{QUOTATION}"'})
    found = textsim.scan({"marked": f'So "{QUOTATION}"', "bare": QUOTATION}, sources=tmp_path)
    assert [pair.a for pair in found.pairs] == ["bare"]
    assert "mostly quotation (99%)" in found.notices["marked"][0]


@pytest.mark.parametrize(("holders", "key"), [(6, "widespread"), (8, "common")])
def test_a_pasted_prompt_is_named_once_and_ranks_below_a_real_copy(run, tmp_path, holders, key):
    texts = [f"{' '.join(essay(80, 8)) * (n < holders)} {t}" for n, t in enumerate(essays(30))]
    texts[29] += " " + " ".join(essay(28)[:3])
    write(tmp_path / "in", {f"{n:02}.txt": text for n, text in enumerate(texts)})
    found = textsim.scan(tmp_path / "in")
    assert found.pairs[0][:2] == ("28.txt", "29.txt")
    [text] = found.to_dict()[key]
    assert [Path(path).name for path in text["paths"]] == [f"{n:02}.txt" for n in range(holders)]
    printed = run("scan", tmp_path / "in", "-o", tmp_path / "page.html").out
    assert f"0{holders - 1}.txt. " in printed
    assert ("--ignore" if key == "widespread" else "--common") in printed


def test_a_subfolder_may_be_one_author(scanned, tmp_path):
    a, b, c = essays(3)
    drafts = {f"one/v{n}/draft.txt": f"{a} {OWN}" for n in range(8)}
    write(tmp_path, drafts | {"two/final.txt": f"{b} {OWN}", "loose.txt": c})
    found = scanned(tmp_path, "--by-folder")
    assert [Path(pair["b"]).name for pair in found["pairs"]] == ["final.txt"] * 8
    assert found["common"] == []


def test_a_document_with_next_to_no_text_is_not_called_clean():
    found = textsim.scan(dict(enumerate([*essays(3), "See the attached photo."])))
    assert list(found.notices) == ["3"]


def test_long_documents_are_aligned_around_their_hits():
    a, b = essay(0, 2000), essay(1, 2000)
    edited = [word for n, word in enumerate(" ".join(b[50:60]).split()) if n % 3]
    texts = [" ".join([*a[:900], *b[1000:1200], *a[900:], *edited]), " ".join(b)]
    [candidate] = candidates(Collection.of(texts), range(2), range(2))
    assert len(candidate.in_a()) < len(texts[0].split()) / 4
    (pair,) = scan_texts(texts, [], []).pairs
    assert pair.passages == textsim.align(*texts)
    assert len(pair.passages) == 2
