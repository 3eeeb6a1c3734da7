"""A document gives the text that its reader sees, or says what it leaves out."""

import io
import textwrap
import zipfile

import docx
import openpyxl
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import textsim
from tests.support.essays import essay
from textsim.files.documents.folders import read_folder
from textsim.files.documents.formats import document_in
from textsim.files.tables.reading import read_table
from textsim.workflows.folders import read_documents

PROSE = " ".join(essay(0, 8))
WHITE, DARK = '<w:color w:val="FFFFFF"/>', '<w:shd w:val="clear" w:fill="202060"/>'
RAISED = '<w:vertAlign w:val="superscript"/>'


def r(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(path, body):
    document = docx.Document()
    document.styles.add_style("Secret", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.hidden = True
    page = Part(PackURI("/word/part.html"), "text/html", b"<p>old quay</p>", document.part.package)
    link = document.part.relate_to(page, docx.opc.constants.RELATIONSHIP_TYPE.A_F_CHUNK)
    for element in parse_xml(f"<w:body {nsdecls('w', 'r')}>{body.format(link)}</w:body>"):
        document.element.body.sectPr.addprevious(element)
    document.save(path)
    return path


def check(path, text, is_hiding):
    document = document_in(path)
    assert " ".join(document.text.split()) == text
    assert ["Hidden or white" in notice for notice in document.notices] == [True] * is_hiding


@pytest.mark.parametrize(
    ("runs", "text", "is_hiding"),
    [
        (r("old") + r("i", WHITE) + r("quay"), "old quay", True),
        (r("ol") + r("x", "<w:vanish/>") + r("d", '<w:vanish w:val="0"/>'), "old", True),
        (r("ol") + r("x", '<w:rStyle w:val="Secret"/>') + r("d"), "old", True),
        (r("ol") + r("x", '<w:sz w:val="2"/>') + r("d"), "old", True),
        (r("old ") + r("quay", WHITE + DARK), "old quay", False),
        (f"<w:pPr>{DARK}</w:pPr>{r('old', WHITE)}", "old", False),
        (f'<w:fldSimple w:instr="X">{r("old")}</w:fldSimple>', "old", False),
        (
            f"<w:r><w:instrText>PAGE</w:instrText></w:r><w:sdt><w:sdtContent>{r('old')}</w:sdtContent></w:sdt>",
            "old",
            False,
        ),
        (
            f"<w:ins>{r('old')}</w:ins><w:del><w:r><w:delText>x</w:delText></w:r></w:del>",
            "old",
            False,
        ),
        (
            f"<w:r><w:ruby><w:rt>{r('ふる')}</w:rt><w:rubyBase>{r('古')}</w:rubyBase></w:ruby></w:r>",
            "古",
            False,
        ),
        (r("old") + '<w:r><w:br w:type="page"/></w:r>' + r("quay"), "old quay", False),
        (r("19") + r("th", RAISED) + r(" quay") + r("2", RAISED), "19th quay 2", False),
        ('</w:p><w:altChunk r:id="{}"/><w:p>', "old quay", False),
    ],
)
def test_word(tmp_path, runs, text, is_hiding):
    check(word_file(tmp_path / "a.docx", f"<w:p>{runs}</w:p>"), text, is_hiding)


@pytest.mark.parametrize(
    ("body", "text", "is_hiding"),
    [
        ('old<t:span t:style-name="W">i</t:span>quay', "old quay", True),
        (
            'ol<t:span t:style-name="H">x</t:span>d<t:s/>quay<t:line-break/>wall',
            "old quay wall",
            True,
        ),
        (
            "old<t:note><t:note-citation>1</t:note-citation>"
            "<t:note-body><t:p>note</t:p></t:note-body></t:note> quay",
            "old quay note",
            False,
        ),
        ("old <t:annotation><t:p>comment</t:p></t:annotation>quay", "old quay", False),
    ],
)
def test_open_document(tmp_path, body, text, is_hiding):
    styles = '<t:style t:name="W"><t:text-properties t:color="#ffffff"/></t:style>'
    styles += '<t:style t:name="H"><t:text-properties t:display="none"/></t:style>'
    with zipfile.ZipFile(tmp_path / "a.odt", "w") as package:
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        package.writestr(
            "content.xml", f'<t:x xmlns:t="t">{styles}<t:body><t:p>{body}</t:p></t:body></t:x>'
        )
    check(tmp_path / "a.odt", text, is_hiding)


@pytest.mark.parametrize(
    ("body", "text", "is_hiding"),
    [
        (r"caf\'e9 \u1087?\u1088?\par\b old\b0  quay", "café пр old quay", False),
        (r"ol{\v x}d\cf2 i\cf1 quay", "old quay", True),
        (r"{\cf2\highlight1 old} 19{\super th}", "old 19th", False),
    ],
)
def test_rich_text(tmp_path, body, text, is_hiding):
    colours = r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}"
    (tmp_path / "a.rtf").write_text(rf"{{\rtf1\ansi\ansicpg1252{colours}{body}}}")
    check(tmp_path / "a.rtf", text, is_hiding)


@pytest.mark.parametrize(
    ("body", "text", "is_hiding"),
    [
        (
            "<nav>Home</nav><article>old<footer>note</footer></article><footer>Cookies</footer>",
            "old note",
            False,
        ),
        (
            "old<span style='color: #FFF'>i</span>qu<b style='display:none'>x</b>ay",
            "old quay",
            True,
        ),
        (
            "<p style='background:navy'><font color=white>old</font> 19<sup>th</sup>",
            "old 19th",
            False,
        ),
        ("<ruby>古<rt>ふる</rt></ruby><!-- x -->い<div hidden>Menu</div>", "古い", False),
    ],
)
def test_html(tmp_path, body, text, is_hiding):
    (tmp_path / "a.html").write_text(body, encoding="utf-8")
    check(tmp_path / "a.html", text, is_hiding)


def test_a_tag_that_markdown_only_mentions_hides_nothing(tmp_path):
    (tmp_path / "a.md").write_text("A <script> runs.\n\nOld quay.")
    check(tmp_path / "a.md", "A <script> runs. Old quay.", False)


def test_block_quotations_are_known(tmp_path):
    document = docx.Document()
    document.add_paragraph("own"), document.add_paragraph("borrowed", "Quote")
    document.save(tmp_path / "a.docx")
    (tmp_path / "a.md").write_text("own\n\n> borrowed\n")
    assert [document_in(path).quotations for path in tmp_path.iterdir()] == [["borrowed"]] * 2


def lines(canvas, text, **options):
    for number, line in enumerate(textwrap.wrap(text, 50)):
        canvas.drawString(40, 780 - 14 * number, line, **options)


def test_a_pdfs_form_spacing_accents_and_white_text(tmp_path):
    def pdf(name, draw):
        draw(canvas := Canvas(str(tmp_path / name)))
        canvas.showPage(), canvas.save()
        return tmp_path / name

    def white(canvas, behind):
        canvas.setFillGray(behind), canvas.rect(0, 600, 500, 40, 0, 1)
        canvas.setFillGray(0), lines(canvas, "old")
        canvas.setFillGray(1), canvas.drawString(40, 615, "quay")

    check(
        pdf("form.pdf", lambda c: c.acroForm.textfield(value="old quay", x=40, y=40)),
        "old quay",
        False,
    )
    check(pdf("spaced.pdf", lambda c: lines(c, PROSE, charSpace=3)), PROSE, False)
    check(pdf("tex.pdf", lambda c: lines(c, "cit´e o`u ´ete don´t")), "cité où éte don´t", False)
    check(pdf("white.pdf", lambda c: white(c, 1)), "old", True)
    check(pdf("banner.pdf", lambda c: white(c, 0.2)), "old quay", False)
    check(pdf("capitals.pdf", lambda c: lines(c, PROSE.upper())), PROSE.upper(), False)
    order = {letter: chr(66 + n) for n, letter in enumerate(dict.fromkeys(PROSE.replace(" ", "")))}
    with pytest.raises(textsim.InputError, match="unreadable fonts"):
        textsim.read(pdf("unmapped.pdf", lambda c: lines(c, PROSE.translate(str.maketrans(order)))))


@pytest.mark.parametrize(
    ("direction", "text"),
    [
        (
            "rtl",
            "لا تنام البومة في الليل لأن الفئران تخرج إلى الحقول، وفي الصباح تعود إلى الإسطبل. "
            * 3,
        ),
        ("rtl", "في عام 1999 دفع Barn Owl Trust نحو 3.5 مليون (تقريبا) للمزارعين."),
        ("rtl", "הינשוף צד בלילה, ובבוקר הוא חוזר אל האסם הישן שליד הנהר. " * 3),
        ("ltr", "The words שלום עליכם are a greeting."),
    ],
)
def test_right_to_left_text_that_chromium_printed(page, tmp_path, direction, text):
    page.set_content(f"<h1>Title</h1><p dir={direction}>{text}</p>")
    page.pdf(path=tmp_path / "a.pdf")
    check(tmp_path / "a.pdf", f"Title {text.strip()}", False)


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
    assert read_table(tmp_path / "a.tsv").rows == [["old quay", "x"], ["wall", "y"]]
    (tmp_path / "mac.csv").write_bytes(b'id,text\r1,"Owls\n\nThey hunt.\n\nAt night."\r2,Bats\r')
    rows = read_table(tmp_path / "mac.csv").rows
    assert rows == [["1", "Owls\n\nThey hunt.\n\nAt night."], ["2", "Bats"]]
    text = "Šiandien žąsys grįžo į ežerą, o rytą jų jau nėra.\nPelėda medžioja naktį."
    (tmp_path / "a.txt").write_text(text, encoding="cp1257")
    assert textsim.read(tmp_path / "a.txt") == text
