"""A document gives the text that its reader sees, or says what it leaves out."""

import io
from unicodedata import normalize

import docx
import openpyxl
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import textsim
from tests.support.documents import PROSE, WHITE, lines, r, word_file
from textsim.files.documents.folders import read_folder
from textsim.files.documents.formats import document_in
from textsim.files.documents.symbols import in_font
from textsim.files.tables.reading import read_table
from textsim.jobs.folders import read_documents


def test_block_quotations_are_known(tmp_path):
    document = docx.Document()
    document.add_paragraph("own"), document.add_paragraph("borrowed", "Quote")
    document.save(tmp_path / "a.docx")
    (tmp_path / "a.md").write_text("own\n\n> borrowed\n")
    assert [document_in(path).quotations for path in tmp_path.iterdir()] == [["borrowed"]] * 2


def test_pictures_do_not_count_as_read(tmp_path):
    Image.new("L", (2, 2)).save(picture := io.BytesIO(), "png")
    document = docx.Document()
    document.add_paragraph("My essay"), document.add_picture(picture)
    document.save(tmp_path / "photo.docx")
    for name, typed in (("cover.pdf", "My essay on the harbour. " * 6), ("figure.pdf", PROSE * 2)):
        lines(canvas := Canvas(str(tmp_path / name)), typed)
        for _ in range(2):
            canvas.showPage(), canvas.drawInlineImage(Image.new("L", (2, 2)), 0, 0, 500, 700)
        canvas.save()
    documents, unread = read_folder(tmp_path, [])
    assert [(own.path.name, own.reason) for own in unread] == [
        ("cover.pdf", "scanned PDF"),
        ("photo.docx", "pictures"),
    ]
    assert (
        documents[tmp_path / "figure.pdf"]
        .notices[0]
        .startswith("Pages 2, 3 of 3 are mostly pictures")
    )


def test_all_cores_read_what_one_does(tmp_path, monkeypatch):
    from textsim.scoring.execution import processes

    monkeypatch.setattr(processes, "_WORTH_STARTING", 0)
    monkeypatch.setattr(processes, "_here", lambda *given: ())
    for n in range(6):
        word_file(tmp_path / f"{n}.docx", f"<w:p>{r(n)}{r('x', WHITE)}</w:p>")
    (tmp_path / "bad.rtf").write_text("no")
    assert read_documents(tmp_path, [], 2, False) == read_folder(tmp_path, [])


def test_tables_as_their_reader_sees_them(tmp_path):
    book = openpyxl.Workbook()
    for row in (["a", "b"], ["x", "one"], ["y"], ["z", "two"], ["w"]):
        book.active.append(row)
    book.active.merge_cells("B2:B3"), book.save(tmp_path / "a.xlsx")
    assert [row[1] for row in read_table(tmp_path / "a.xlsx").rows] == ["one", "one", "two", ""]
    (tmp_path / "a.tsv").write_bytes(b"a\tb\nold\rquay\tx\nwall\ty\n")
    assert read_table(tmp_path / "a.tsv").rows == [["old", None], ["quay", "x"], ["wall", "y"]]
    (tmp_path / "mac.csv").write_bytes(b'id,text\r1,"Owls\n\nThey hunt.\n\nAt night."\r2,Bats\r')
    rows = read_table(tmp_path / "mac.csv").rows
    assert rows == [["1", "Owls\n\nThey hunt.\n\nAt night."], ["2", "Bats"]]
    text = "Šiandien žąsys grįžo į ežerą, o rytą jų jau nėra.\nPelėda medžioja naktį."
    (tmp_path / "a.txt").write_text(text, encoding="cp1257")
    assert textsim.read(tmp_path / "a.txt") == text


def test_a_logo_does_not_make_a_short_text_a_picture(tmp_path):
    Image.new("L", (2, 2)).save(picture := io.BytesIO(), "png")
    for name, width in (("logo.docx", 50), ("page.docx", 400)):
        document = docx.Document()
        document.add_paragraph(PROSE[:80]), document.add_picture(picture, docx.shared.Pt(width))
        document.save(tmp_path / name)
    assert [own.path.name for own in read_folder(tmp_path, []).unread] == ["page.docx"]


def test_the_symbol_font_agrees_with_reportlab():
    for code in [*range(0x21, 0x7F), *range(0xA0, 0xFF)]:
        # It has older characters for delta and the angle brackets, and none for some glyphs.
        theirs = bytes([code]).decode("symbol", "ignore").replace("∆", "Δ")
        if theirs and theirs < "\ue000" and code not in (0x60, 0xE1, 0xF1):
            assert normalize("NFKC", in_font(chr(0xF000 + code), "Symbol")) == normalize(
                "NFKC", theirs
            )
