import io
import zipfile

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

# A heading, a list after "such as:" and a closing sentence, in each format.
EXPECTED = ["Birds", "We keep birds such as: emus and kiwis.", "they walk."]
HTML = "<h1>Birds</h1><p>We keep <b>b</b>irds such as:</p><ul><li><p>emus</p></li><li>kiwis</li></ul><p>they walk.</p>"
BODY = "<p>We keep birds such as:<list><{0}><p>emus</p></{0}><{0}>kiwis</{0}></list></p><p>they walk.</p>"
WIKI = (
    "{{Infobox|a=b}}\n== Birds ==\nWe keep [[bird]]s&lt;ref&gt;A book&lt;/ref&gt; such as:\n"
    "* '''emus'''\n* [[Kiwi|kiwis]]\nthey walk.[[File:a.png|A [[b]]]]"
)
SOURCES = {
    "a.html": f"<html><head><title>Zoo</title><script>x()</script></head><body><nav>Home</nav>"
    f'<div id="Menu"><a href="/">Shop</a></div><form>{HTML}</form><!-- no --></body>',
    "a.md": "---\nauthor: Jo\n---\n# Birds\nWe keep [birds](b.md)\n"
    "such as:\n- *emus*\n- kiwis\n\n```\ncode\n```\nthey walk.",
    "a.tex": "\\documentclass{article}\\begin{document}\\section*{Birds}\\label{b}\n"
    "We keep % never\n\\emph{birds}~\\citep[p.~3]{x} "
    "such as:\\begin{itemize}\\item emus\n\\item kiwis\\end{itemize}\\[x=1\\] they walk.\\end{document}",
    "a.nxml": f"<article><body><sec><label>1</label><title>Birds</title>{BODY.format('list-item')}</sec></body>"
    "<back><ref-list><ref>A book</ref></ref-list></back></article>",
    "a.tei.xml": f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>'
    f"<head>Birds</head>{BODY.format('item')}</body></text></TEI>",
    "a.adoc": "== Birds\nWe keep xref:b.adoc[birds]\nsuch as:\n\n* _emus_\n* kiwis\n\n----\ncode\n----\nthey walk.",
    "a.rst": "Birds\n=====\nWe keep :term:`birds <bird>` such as:\n\n- *emus*\n- kiwis\n\n::\n\n  code\n\nthey walk.",
    "wiki.xml": f"<mediawiki><page><title>Zoo</title><ns>0</ns><revision><text>{WIKI}</text></revision></page>"
    "<page><title>Talk:Zoo</title><ns>1</ns><revision><text>Chat.</text></revision></page></mediawiki>",
}


def saved(document):
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


@pytest.mark.parametrize("name", SOURCES)
def test_markup(read, name):
    assert read(name, SOURCES[name]).paragraphs == EXPECTED


def test_a_long_page_gives_its_article(read):
    prose = [
        f"The emu number {n} is a tall bird that walks a long way to find the water that it needs." for n in range(20)
    ]
    menu = "".join(f'<li><a href="/{n}">Menu {n}</a></li>' for n in range(20))
    article = HTML + "".join(f"<p>{text}</p>" for text in prose) + "<table><tr><td>emu</td><td>tall</td></tr></table>"
    page = (
        f'<html><body><div class="menu"><ul>{menu}</ul></div>'
        f"<article>{article}</article><footer>Legal</footer></body></html>"
    )
    assert read("a.html", page).paragraphs == [*EXPECTED, *prose, "emu", "tall"]


def test_word_with_tracked_changes(read):
    document = docx.Document()
    document.add_heading("Birds")
    lead = document.add_paragraph("We keep ")
    for tag, inner, text in [("del", "delText", "fish"), ("moveFrom", "t", "cats"), ("ins", "t", "birds")]:
        lead._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r><w:{inner}>{text}</w:{inner}></w:r></w:{tag}>"))
    lead._p.insert(0, parse_xml(f"<w:pPr {nsdecls('w')}><w:rPr><w:del/></w:rPr></w:pPr>"))
    document.add_paragraph(" such as:")
    for item in ("emus", "kiwis"):
        document.add_paragraph(item, "List Bullet")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "they walk.", "a cell"
    assert read("a.docx", saved(document)).paragraphs == [*EXPECTED, "a cell"]
    assert read("no-extension", saved(document)).paragraphs == [*EXPECTED, "a cell"]


def test_slides_are_pages(read):
    deck = pptx.Presentation()
    first, second = (deck.slides.add_slide(deck.slide_layouts[1]) for _ in range(2))
    first.shapes.title.text = "Birds"
    first.placeholders[1].text = "We keep birds such as:\nemus\nkiwis"
    second.notes_slide.notes_text_frame.text = "they walk."
    assert read("a.pptx", saved(deck)).paged == list(zip([1, 1, 2], EXPECTED, strict=True))


def test_epub_in_the_order_of_its_spine(read):
    content = io.BytesIO()
    items = "".join(f'<item id="{n}" href="{n}%20.xhtml" media-type="application/xhtml+xml"/>' for n in "ab")
    with zipfile.ZipFile(content, "w") as book:
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="d/c.opf"/></container>')
        book.writestr(
            "d/c.opf", f'<package><manifest>{items}</manifest><itemref idref="b"/><itemref idref="a"/></package>'
        )
        book.writestr("d/a .xhtml", "<html><body><p>The end.</p></body></html>")
        book.writestr("d/b .xhtml", f'<?xml version="1.0"?><html><head><title/></head><body>{HTML}</body></html>')
    assert read("a.epub", content.getvalue()).paragraphs == [*EXPECTED, "The end."]


def test_warc_gives_the_pages_that_were_found(read):
    content = io.BytesIO()
    writer = WARCWriter(content, gzip=True)
    for status, media in [("200 OK", "text/html"), ("404 Not Found", "text/html"), ("200 OK", "image/png")]:
        headers = StatusAndHeaders(status, [("Content-Type", media)], "HTTP/1.1")
        payload = io.BytesIO(HTML.encode())
        writer.write_record(
            writer.create_warc_record("https://example.org/", "response", payload, http_headers=headers)
        )
    found = read("a.warc.gz", content.getvalue())
    assert (found.paragraphs, found.documents[0].id) == (EXPECTED, "https://example.org/")


def test_xml_reads_no_external_entity(read, save):
    secret = save("secret.txt", "SECRET")
    doctype = f'<!DOCTYPE article SYSTEM "jats.dtd" [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    cited = '<sup><xref ref-type="bibr">1</xref>,<xref ref-type="bibr">2</xref></sup>'
    found = read("a.xml", f"{doctype}<article><body><p>A caf&eacute;&x; opens{cited} now.</p></body></article>")
    assert found.paragraphs == ["A café opens[1,2] now."]


@pytest.mark.parametrize(
    "name",
    [
        "a.pdf",
        "a.docx",
        "a.pptx",
        "a.epub",
        "a.xlsx",
        "a.parquet",
        "a.xml",
        "a.json",
        "a.zip",
        "a.tar",
        "a.ris",
        "a.warc",
        "a.txt",
        "a.doc",
        "a.odt",
        "a.rtf",
        "a.dita",
        "a.adoc",
        "a.rst",
    ],
)
def test_a_file_that_is_not_what_it_says_is_skipped_with_a_reason(read, name):
    found = read(name, b"\0\1\2 not that" * 100)
    assert not found.documents
    assert len(found.skipped) == 1
