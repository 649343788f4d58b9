import html
import sys
import textwrap

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF

from spacy_unitsum.inputs.documents import read_document


def as_markdown(title, paragraphs, path):
    body = "\n\n".join(textwrap.fill(p, 70, break_on_hyphens=False) for p in paragraphs)
    body = body.replace("bridge", "**bridge**").replace("river", "[river](https://example.org/a_b)")
    extras = "![A photo](a.png)\n\n```\nx = 1\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"
    path.write_text(f"---\ndate: 2020\n---\n# {title}\n\n{body}[^1]\n\n{extras}\n[^1]: A note.\n")


def as_web_page(title, paragraphs, path):
    body = "".join(f"<p>{html.escape(p)}</p>" for p in paragraphs)
    body = body.replace("bridge", "<em>bridge</em>").replace("river", '<a href="/r">river</a>')
    page = (
        f"<!DOCTYPE html><html><head><title>{title} | News</title><script>go()</script></head>"
        '<body><nav><a href="/">Home</a> <a href="/s">Sport</a></nav>'
        f"<article><h1>{title}</h1><figure><figcaption>A view of the town.</figcaption></figure>"
        f"{body}</article><footer>We use cookies to improve this site.</footer></body></html>"
    )
    path.write_text(page, encoding="utf-16")


def as_word(title, paragraphs, path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "The Daily Example"
    document.add_heading(title)
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.add_table(1, 1).cell(0, 0).text = "A cell."
    document.save(path)


def as_pdf(title, paragraphs, path, leading=6, gap=4, columns=1):
    class Report(FPDF):
        def header(self):
            self.set_font("Times", size=9)
            self.text(10, 8, "The Daily Example")
            self.text(70, 205, str(self.page_no()))

    pdf = Report(format="A5")
    pdf.core_fonts_encoding = "cp1252"
    pdf.add_page()
    pdf.set_font("Times", size=16)
    pdf.multi_cell(0, 10, title, new_x="LMARGIN")
    pdf.set_font("Times", size=12)
    with pdf.text_columns(ncols=columns, gutter=8, line_height=leading / 4.2) as text:
        for paragraph in paragraphs:
            with text.paragraph(bottom_margin=gap) as block:
                block.write(paragraph)
    assert pdf.page_no() > 1
    pdf.output(path)


def as_wrapped_text(title, paragraphs, path):
    text = "\n\n".join(textwrap.fill(p, 31) for p in [title, *paragraphs])
    path.write_text(text, encoding="cp1252", newline="\r\n")


@pytest.mark.parametrize(
    ("name", "write", "options"),
    [
        ("a.md", as_markdown, {}),
        ("a.HTM", as_web_page, {}),
        ("page", as_web_page, {}),
        ("a.docx", as_word, {}),
        ("a.pdf", as_pdf, {}),
        ("double-spaced.pdf", as_pdf, {"leading": 9, "gap": 0}),
        ("columns.pdf", as_pdf, {"columns": 2}),
        ("a.txt", as_wrapped_text, {}),
    ],
)
def test_every_format_gives_the_same_summary(nlp, article, tmp_path, name, write, options):
    title, paragraphs = "A vote on the bridge", [" ".join(p.split()) for p in article.split("\n\n")]
    write(title, paragraphs, tmp_path / name, **options)
    text, plain = read_document(tmp_path / name), "\n\n".join([title, *paragraphs])
    assert text.replace("-\r\n", "-").split() == plain.split()
    assert nlp(text)._.summary == nlp(plain)._.summary


def test_a_list_stays_with_the_line_that_denies_it(nlp, tmp_path):
    source = "These beliefs are mistaken:\n\n1. Bats are blind.\n2. Bulls hate red. Cows do too.\n"
    (tmp_path / "a.md").write_text(source + "\nRain fell.")
    doc = nlp(read_document(tmp_path / "a.md"))
    units = list(doc.spans["units"])
    assert [unit.text for unit in units[1:3]] == ["Bats are blind.", "Bulls hate red."]
    assert [units[0] in unit._.depends_on for unit in units[1:]] == [True, True, True, False]


def test_words_that_were_taken_back_are_left_out(tmp_path):
    (tmp_path / "a.md").write_text("The ferry is ~~safe~~ not safe.")
    document = docx.Document()
    paragraph = document.add_paragraph("The ferry is ")
    for tag, inner, word in [("del", "delText", "safe"), ("ins", "t", "not safe.")]:
        change = f"<w:{tag} {nsdecls('w')}><w:r><w:{inner}>{word}</w:{inner}></w:r></w:{tag}>"
        paragraph._p.append(parse_xml(change))
    document.save(tmp_path / "a.docx")
    assert {read_document(path) for path in tmp_path.iterdir()} == {"The ferry is not safe."}


def test_words_broken_at_the_end_of_a_line_are_mended(tmp_path):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Times")
    pdf.multi_cell(0, 6, "The new infor-\nmation is well-\nknown to us.")
    pdf.output(tmp_path / "a.pdf")
    assert read_document(tmp_path / "a.pdf") == "The new information is well-known to us."


def test_unreadable_documents_name_the_cause(tmp_path, monkeypatch):
    for name in ("scan.pdf", "locked.pdf"):
        pdf = FPDF()
        pdf.add_page()
        pdf.rect(10, 10, 100, 100, "F")
        if name == "locked.pdf":
            pdf.set_encryption("owner", "user")
        pdf.output(tmp_path / name)
    docx.Document().save(tmp_path / "a.docx")
    (tmp_path / "cut.docx").write_bytes((tmp_path / "a.docx").read_bytes()[:999])
    (tmp_path / "app.html").write_text("<html><body><script>go()</script></body></html>")
    (tmp_path / "zeros.txt").write_bytes(bytes(99))
    monkeypatch.setitem(sys.modules, "docx", None)
    for name, cause in {
        "scan.pdf": "Run OCR",
        "locked.pdf": "is locked",
        "a.docx": r"pip install \"spacy-unitsum\[docx\]\"",
        "cut.docx": "Save it as",
        "app.html": "no main text",
        "zeros.txt": "is not text",
    }.items():
        with pytest.raises(ValueError, match=cause):
            read_document(tmp_path / name)
