"""Block quotations as documents mark them, and shared quotations that lack a citation."""

import textwrap

import docx
import pytest
from docx.shared import Inches
from reportlab.pdfgen.canvas import Canvas

import textsim
from tests.support.essays import essay

QUOTED = " ".join(essay(70, 4))
VERSE = textwrap.wrap(QUOTED, 45)
# What leads up to a block, its paragraphs, and what follows it.
CITED = {
    "verse": ("The poem ends so.", [*VERSE[:-1], f"{VERSE[-1]} (Marsh 5.5.19-28)"], ""),
    "comma": ("Marsh writes,", [f"{QUOTED} (Marsh 179)"], ""),
    "note": ("Her view is plain.", [f"{QUOTED}¹"], ""),
    "next line": ("Her view is plain.", [QUOTED], "(Marsh, 1998, p. 4)"),
    "dash": ("Her view is plain.", [QUOTED, "— Marsh, Owls"], ""),
    "before": ("Marsh (1998) puts it well.", [QUOTED], ""),
}


def write(path, number, lead, block, after):
    own = [" ".join(essay(10 * number + n, 6)) for n in range(4)]
    paragraphs = [(0, own[0]), (0, own[1]), (0, lead), *((1, text) for text in block), (0, after)]
    paragraphs = [both for both in (*paragraphs, (0, own[2]), (0, own[3])) if both[1]]
    if path.suffix == ".docx":
        document = docx.Document()
        for indent, text in paragraphs:
            document.add_paragraph(text).paragraph_format.left_indent = Inches(indent / 2)
        document.save(path)
        return
    lines = [(indent, line) for indent, text in paragraphs for line in textwrap.wrap(text, 80)]
    if path.suffix == ".txt":
        path.write_text("\n".join("    " * indent + line for indent, line in lines), "utf-8")
        return
    canvas = Canvas(str(path))
    for row, (indent, line) in enumerate(lines):
        canvas.drawString(50 + 36 * indent, 800 - 14 * row, line)
    canvas.save()


def scanned(folder, suffix, *parts):
    for number in (1, 2):
        write(folder / f"{number}.{suffix}", number, *parts)
    return textsim.scan(folder, workers=1)


@pytest.mark.parametrize("suffix", ["docx", "txt", "pdf"])
@pytest.mark.parametrize("kind", CITED)
def test_an_indented_and_cited_block_is_a_quotation(tmp_path, suffix, kind):
    found = scanned(tmp_path, suffix, *CITED[kind]).to_dict()
    assert (found["pairs"], found["reworded"], found["uncited"]) == ([], [], [])
    assert [len(own["paths"]) for own in found["quotations"]] == [2]


@pytest.mark.parametrize("suffix", ["docx", "txt", "pdf"])
def test_an_indent_alone_excuses_nobody(tmp_path, suffix):
    assert len(scanned(tmp_path, suffix, "That is all.", [QUOTED], "").pairs) == 1
    found = scanned(tmp_path, suffix, "Marsh writes,", [QUOTED], "")
    assert (found.pairs, len(found.to_dict()["uncited"])) == ([], 1)


def test_verse_in_quotation_marks_needs_its_citation():
    verse = "\n".join(line.capitalize() + "." for line in textwrap.wrap(QUOTED, 70))
    for citation, count in (" (Marsh 4)", 0), ("", 1):
        texts = {str(n): f"{essay(n, 3)[0]}\n\n“{verse}”{citation}" for n in range(2)}
        assert len(textsim.scan(texts).pairs) == count


@pytest.mark.parametrize("is_source", [False, True])
@pytest.mark.parametrize("citation", ["", " (Marsh, 1998)", "²", " as Marsh says [3]."])
def test_a_quotation_is_listed_with_the_file_that_has_its_text(tmp_path, is_source, citation):
    now, old = tmp_path / "now", tmp_path / ("old" if is_source else "now")
    for file, text in {
        now / "a.txt": f"{' '.join(essay(1, 9))}\n\nSo “{QUOTED[:-1]}”{citation}",
        old / "b.txt": f"{QUOTED} {' '.join(essay(2, 9))}",
    }.items():
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, "utf-8")
    found = textsim.scan(now, sources=[old] * is_source, workers=1)
    listed, paths = found.to_dict(), [str(now / "a.txt"), str(old / "b.txt")]
    assert (found.pairs, [own["paths"] for own in listed["quotations"]]) == ([], [paths])
    assert [own["quoted_in"] for own in listed["uncited"]] == [paths[:1]] * (not citation)
    assert ("no citation in a.txt" in " ".join(str(found).split())) == (not citation)
    assert ('id="uncited"' in found.to_html()) == (not citation)
    assert "No two of these texts share" not in found.to_html()


def test_an_author_who_is_named_a_sentence_earlier_is_a_citation():
    for lead, count in ("Marsh (1998) saw it.", 0), ("It is so (Marsh, 1998).", 1):
        texts = {str(n): f"{essay(n, 3)[0]} {lead} She says “{QUOTED}”" for n in range(2)}
        assert len(textsim.scan(texts).to_dict()["uncited"]) == count


def test_text_that_many_sources_have_is_listed_as_set_aside(tmp_path):
    for number in range(9):
        (tmp_path / f"{number}.txt").write_text(f"{essay(number)[0]} {QUOTED}", "utf-8")
    found = textsim.scan({"a": f"{' '.join(essay(20))} {QUOTED}"}, sources=tmp_path, workers=1)
    assert (found.pairs, [len(own["paths"]) for own in found.to_dict()["common"]]) == ([], [10])
    assert "No two of these texts share" not in found.to_html()
