"""The pages of `scan` and `compare --html`, in a browser."""

import re

import pypdfium2
import pytest

import textsim
from tests.alignment.test_rewording import REWORDED, SOURCE, A, B
from tests.support.essays import essay
from textsim.reports import viewer

MARKUP = "😀</script></div><img src=x onerror=alert(1)> <script>alert(2)</script>"
FIRST, SECOND = " ".join(essay(90, 5)), " ".join(essay(91, 3))


def own(seed, sentences=40):
    return " ".join(essay(seed, sentences))


TEXTS = {f"clean-{n}": own(n, 5) for n in range(40)} | {
    "<img src=x>": f"{MARKUP} {own(50)} {FIRST} {own(51)} {SECOND}",
    "Émile": f"{own(52, 400)} {SECOND} {own(53)} {FIRST}",
    "third": f"{own(54, 3)} {FIRST}",
    "reworder": A,
    "reworded": B,
}


@pytest.fixture
def show(page, tmp_path):
    def opened(result, place=""):
        (tmp_path / "page.html").write_text(result.to_html(), encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri() + place)

    return opened


@pytest.fixture(scope="module")
def scan():
    return textsim.scan(TEXTS)


def printed(page):
    pages = pypdfium2.PdfDocument(page.pdf())
    return " ".join(" ".join(own.get_textpage().get_text_bounded() for own in pages).split())


def in_view(page, selector):
    return page.locator(selector).evaluate_all(
        """nodes => nodes.map(node => {
            const {x, y, width, height} = node.getBoundingClientRect();
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })"""
    )


def test_every_document_is_listed_found_and_sorted(page, show, scan):
    show(scan)
    names = page.locator("#documents tbody tr:visible td:first-child")
    assert (names.count(), page.locator("img").count()) == (45, 0)
    page.get_by_role("button", name="Words").click()
    assert names.first.inner_text() == "Émile"
    page.fill("#find", "emile")
    assert names.all_inner_texts() == ["Émile"]
    assert page.locator("#pairs tbody tr:visible").count() == 2
    page.fill("#least", "80")
    assert page.locator("#pairs tbody tr:visible").count() == 1
    assert (page.locator("#distribution circle").count(), page.locator("#groups line").count()) == (
        3,
        3,
    )


@pytest.mark.parametrize("width", [1200, 360])
def test_a_pair_opens_at_its_first_passage_and_keeps_its_names_in_view(page, show, scan, width):
    page.set_viewport_size({"width": width, "height": 700})
    show(scan)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.locator("#pairs a").first.click()
    page.wait_for_selector(".sides")
    for text, go_on in ((FIRST, "ArrowRight"), (SECOND, "n"), (FIRST, "p")):
        assert page.locator("mark.current").all_text_contents() == [text, text]
        assert in_view(page, ".label.current, .sides h3") == [True] * 4
        page.keyboard.press(go_on)
    page.locator(".sides mark").first.click()
    assert in_view(page, ".label.current, .sides h3") == [True] * 4
    assert page.locator(".sides .text").first.text_content() == TEXTS["<img src=x>"]
    for _ in range(2):
        page.locator(".skipped").first.click()
    assert page.locator(".sides .text").last.text_content() == TEXTS["Émile"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_pair_or_a_student_prints_alone_and_the_lists_print_whole(page, show, scan):
    show(scan)
    assert all(f"clean-{n} " in printed(page) for n in (0, 25, 39))
    page.locator("#documents").get_by_text("third").click()
    page.wait_for_selector(".facts")
    assert page.locator("#view tbody tr").count() == 2
    text = printed(page)
    assert "clean-" not in text
    assert all(part in text for part in ("% of them are in shared", "who wrote first", FIRST[-30:]))
    page.locator("#view tbody a").first.click()
    page.wait_for_selector(".sides")
    text = printed(page)
    assert "clean-" not in text
    assert all(part in text for part in ("% in shared passages", "who wrote first", "third"))


def test_a_rewording_is_lined_up(page, show, scan):
    show(scan)
    page.locator("#reworded a").first.click()
    page.wait_for_selector(".lined")
    assert page.locator(".lined td").all_inner_texts()[2:4] == [REWORDED[1], SOURCE[1]]


def test_a_full_page_keeps_the_passages(page, show, scan, monkeypatch):
    monkeypatch.setattr(viewer, "_MOST_CHARACTERS", 0)
    show(scan, "#pair-1")
    assert page.locator("mark.current").all_text_contents() == [FIRST, FIRST]
    assert len(page.content()) < len(TEXTS["Émile"]) * 2.5


def test_compare_shows_what_changed_within_a_passage(page, show):
    lease = "Under this lease the {} shall pay {}500 each month, and the {} shall mend the roof."
    a, b = lease.format("tenant", "-", "landlord"), lease.format("landlord", "+", "tenant")
    show(textsim.compare(f"{MARKUP} {a}\nنص عربي.", b))
    changed = [
        " ".join(side.locator(".changed").all_text_contents())
        for side in page.locator(".text").all()
    ]
    assert changed == ["tenant - landlord", "landlord + tenant"]
    assert "edited" in page.locator("option").inner_text()
    assert page.locator(".scores b").all_text_contents() == ["Content", "Structure", "Style"]
    gaps = page.locator(".text").first.evaluate(
        """box => {
            const range = new Range(), last = box.lastChild.firstChild;
            range.setStartBefore(box.lastChild.previousSibling); // the paragraph's label
            range.setEnd(last, last.length);
            const outer = box.getBoundingClientRect(), line = range.getBoundingClientRect();
            return [line.left - outer.left, outer.right - line.right];
        }"""
    )
    assert gaps[0] > 10 * gaps[1]  # the Arabic paragraph stands on the right


def test_changes_in_a_long_passage_and_moved_sentences(page, show):
    sentences = essay(0, 600)
    edited = [*sentences[:9], "Added.", *sentences[9:300], sentences[301], sentences[300]]
    show(
        textsim.compare(
            " ".join([*edited, *sentences[302:590], "More.", *sentences[590:]]), " ".join(sentences)
        )
    )
    assert page.locator(".text .changed").all_text_contents() in (
        ["Added.", "More."],
        ["Added.", ". More"],
    )


def test_the_page_does_not_replace_an_input(run, fails, tmp_path):
    run("compare", "--text", A, B, "--html", page := tmp_path / "page.html")
    assert "Possibly reworded: 1." in page.read_text(encoding="utf-8")
    assert "is an input" in fails("compare", page, page, "--html", page)


NAMES = {
    "first_last.docx": ["First Last", "Last, First", "LastFirst", "lastfirst", "first_last.docx"],
    "AdaKing.pdf": ["King, Ada", "ada king", "kingada"],
    "hoppergrace_123_essay.docx": ["Grace Hopper", "GraceHopper"],
    "Turing/Alan/draft.txt": ["Alan Turing", "turing\\alan"],
    "Zoe\u0308-O’Neill.txt": ["O'Neill, Zoë", "ZOE ONEILL"],
    "soren_walesa.txt": ["Wałęsa, Søren"],
    "Işık Strauß.txt": ["STRAUSS ISIK", "İşik"],
    "ΟΔΥΣΣΕΑΣ_Пётр.txt": ["петр Οδυσσέας", "οδυσ"],
    "小明_王.txt": ["王小明", "王 小明"],
    "김민준.txt": ["민준 김", "\u1100\u1175\u11b7"],
    "مُحَمَّد_علي.txt": ["علي، محمد"],
    "राम.txt": ["राम"],
    "रमा.txt": ["रमा"],
    "first_other.docx": ["Other, First"],
}


def test_a_name_is_found_however_it_is_written(page, show):
    show(textsim.scan({name: own(n, 5) for n, name in enumerate(NAMES)}))
    for name, ways in NAMES.items():
        for typed in ways:
            page.fill("#find", typed)
            assert page.locator("#documents tr:visible bdi").all_text_contents() == [name], typed


def test_every_list_is_narrowed_to_the_name(page, show, tmp_path):
    (folder := tmp_path / "essays").mkdir()
    for n in range(20):  # five texts, which four essays each have
        (folder / f"pupil_{n:02}.txt").write_text(f"{own(n, 20)} {own(100 + n // 4, 5)}")
    (folder / "broken.docx").write_text("No document.")
    (folder / "short.txt").write_text("Hi.")
    show(textsim.scan(folder))
    entries = page.locator("#overview :is(tr, ul > li, p):has(bdi):visible")
    assert all(page.locator(f"{part} bdi").count() for part in ("#unread", "#notices", "#groups"))
    for n in range(0, 20, 4):
        page.fill("#find", f"{n:02}, Pupil")
        assert all(f"pupil_{n:02}" in text for text in entries.all_text_contents())
        assert page.locator("#widespread blockquote:visible").count() == 1
        assert page.locator("#widespread tbody tr:visible").count() == 3
    assert "The filter hides 4 of 5." in page.locator("#widespread").inner_text()
    page.fill("#find", "")
    assert page.locator(".hides:visible, details[open]").count() == 0


@pytest.mark.parametrize("view", ["#pair-1", "#document-1", "compare"])
def test_the_key_has_the_looks_of_the_marks(page, show, view):
    parts = [own(n, 4) for n in range(6)]
    a = "\n\n".join([A, *(f"{own(20 + n, 9)} {part}" for n, part in enumerate(parts))])
    b = "\n\n".join([B, *(f"{own(30 + n, 9)} {part}" for n, part in enumerate(parts[::-1]))])
    a = a.replace(parts[2], parts[2].replace(" the ", " my "))
    if view == "compare":
        show(textsim.compare(a, b))
    else:
        show(textsim.scan({"a": a, "b": b}), view)
    looks = """nodes => nodes.map(node => {
        const style = getComputedStyle(node);
        return [style.backgroundColor, style.color, style.textDecoration, style.opacity].join();
    })"""
    for media, scheme in (("screen", "light"), ("screen", "dark"), ("print", "dark")):
        page.emulate_media(media=media, color_scheme=scheme)
        key = page.locator(".key :is(mark, span:not(.keys))").evaluate_all(looks)
        marks = page.locator(".text :is(mark, span):is(.shared, .reworded, .alone)")
        assert len(set(marks.evaluate_all(looks))) > 1
        assert set(marks.evaluate_all(looks)) <= set(key)
        assert len(set(key)) == len(key)


OLD = [own(200 + n, 6) for n in range(60)]
ADDED = [own(300 + n, 6) for n in range(50)]
NEW = [
    f"Now {OLD[0]}",
    *OLD[1:5],
    *ADDED,
    *OLD[5:10],
    *OLD[11:20],
    OLD[20].replace(" the ", " THE ", 1),
    *OLD[21:30],
    *OLD[31:50],
    OLD[10],
    *OLD[50:],
]


@pytest.fixture(scope="module")
def revised():
    return textsim.compare("\n\n".join(NEW), "\n\n".join(OLD), "rouge-1")


@pytest.mark.parametrize("width", [1200, 360])
def test_changes_are_counted_and_stepped_through(page, show, revised, width):
    page.set_viewport_size({"width": width, "height": 700})
    show(revised)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert "Changes: 5." in page.locator("h2").inner_text()
    expected = [("Now", ""), (ADDED[0], ""), ("THE", "the"), ("", OLD[30]), (OLD[10], OLD[10])]
    for number, texts in enumerate(expected, 1):
        page.keyboard.press("ArrowRight")
        assert page.locator("output").inner_text() == f"Change {number} of 5"
        for side, text in zip(page.locator(".text").all(), texts, strict=True):
            assert "".join(side.locator(".current").all_text_contents())[:300] == text[:300]
        assert in_view(page, ".label.current") == [True, True]
    page.get_by_label("Previous change").click()
    assert page.locator("output").inner_text() == "Change 4 of 5"


CLAUSES = [f"{n}. The tenant shall pay {7 * n} pounds on the first day." for n in range(600)]


@pytest.mark.parametrize(
    ("new", "old", "marked"),
    [
        (["The ferry is not late."], ["The ferry is late."], ["not"]),
        (["It  is\n“late”."], ['It is "late".'], []),
        (CLAUSES, CLAUSES[:200] + CLAUSES[201:], [CLAUSES[200]]),
        (
            ["Go. The dog and cat ran. The cat sat on my mat."],
            ["Hi. The cat sat on my rug."],
            ["Go. The dog and cat ran", "mat"],
        ),
    ],
)
def test_an_edit_is_one_change(page, show, new, old, marked):
    show(textsim.compare("\n".join(new), "\n".join(old), "rouge-1"))
    assert f"Changes: {len(marked)}." in page.locator("h2").inner_text()
    assert page.locator(".text").first.locator(".changed, .alone").all_text_contents() == marked


def test_unrelated_texts_have_no_changes(page, show):
    show(textsim.compare(own(1), own(2), "rouge-1"))
    assert "Changes" not in page.locator("h2").inner_text()
    assert page.locator(".text :is(.label, .alone)").count() == 0


def test_the_texts_scroll_together(page, show, revised):
    show(revised)
    heights = """async ([words, side]) => {
        const boxes = [...document.querySelectorAll(".text")];
        const height = box => {
            const node = [...box.children].find(own => own.textContent.includes(words)).firstChild;
            const range = new Range(), at = node.data.indexOf(words);
            range.setStart(node, at), range.setEnd(node, at + 1);
            return range.getBoundingClientRect().top - box.getBoundingClientRect().top;
        };
        boxes[side].scrollTop += height(boxes[side]) - 60;
        for (const _ of "abc") await new Promise(requestAnimationFrame);
        return boxes.map(height);
    }"""
    for paragraph, side in ((25, 0), (40, 1), (7, 0), (10, 1), (55, 0)):
        found = page.evaluate(heights, [OLD[paragraph][100:140], side])
        assert found == pytest.approx([60, 60], abs=30)  # within a line
    page.get_by_label("Scroll together").uncheck()
    assert page.evaluate(heights, [OLD[2][:40], 0])[1] < -1000


def test_the_whole_new_text_is_printed_with_its_changes(page, show, revised):
    show(revised)
    assert page.locator(".skipped").count() == 1
    text = printed(page)
    assert set(" ".join([*NEW, OLD[30]]).split()) <= set(re.sub(r"∆?\d", " ", text).split())
    assert "Changes: 5." in text
    assert all(text.count(f"∆{number}") == 2 for number in range(1, 6))
