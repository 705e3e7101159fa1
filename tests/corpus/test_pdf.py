import io
import textwrap

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

TEXT = " ".join(f"The keeper of pen {n} feeds large birds such as emus and rheas in the morning." for n in range(24))
LINES = textwrap.wrap(TEXT, 48)


def paper(order, turned=False, numbered=False, **options):
    """Two columns of ten lines a page, with a running head, a footnote and page numbers."""
    content = io.BytesIO()
    canvas = Canvas(content, **options)
    for page, start in enumerate(range(0, len(LINES), 20), 1):
        if turned:
            canvas.setPageSize((842, 595))
            canvas.translate(842, 0)
            canvas.rotate(90)
        canvas.setFont("Times-Roman", 9)
        canvas.drawString(60, 800, f"Journal of Birds, page {page}")
        canvas.drawString(295, 40, str(page))
        canvas.setFont("Times-Roman", 11)
        for at, line in sorted(enumerate(LINES[start : start + 20]), key=lambda placed: order(placed[0])):
            if numbered and at < 10:
                canvas.drawString(20, 750 - 13 * at, str(start + at))
            canvas.drawString(60 + 250 * (at // 10), 750 - 13 * (at % 10), line)
        if page == 1:
            canvas.setFont("Times-Roman", 8)
            canvas.drawString(310, 200, "1 A note at the foot of the page, in small type.")
        canvas.showPage()
    canvas.setPageSize((595, 842))
    canvas.setFont("Times-Bold", 12)
    canvas.drawString(60, 750, "References")
    canvas.setFont("Times-Roman", 10)
    canvas.drawString(60, 730, "Smith, J. 2001. Fish such as cod. Journal of Fish.")
    canvas.save()
    return content.getvalue()


@pytest.mark.parametrize(
    ("order", "options"),
    [(int, {}), (lambda at: at % 10, {}), (lambda at: at < 10, {}), (int, {"turned": True}), (int, {"numbered": True})],
    ids=["by column", "by row", "right first", "turned", "numbered"],
)
def test_columns_come_in_reading_order_without_furniture(save, corpus, order, options):
    save("a.pdf", paper(order, **options))
    rows = corpus().rows
    body = [row for row in rows if "note at the foot" not in row["text"]]
    assert " ".join(row["text"] for row in body) == TEXT
    assert len(body) == 24 == len(rows) - 1
    begun_on_first_page = " ".join(LINES[:20]).count("The")
    assert [row["page"] for row in body[begun_on_first_page - 1 : begun_on_first_page + 1]] == [1, 2]


def test_headings_cells_and_lists(read):
    content = io.BytesIO()
    canvas = Canvas(content)
    for x, y, size, text in [
        (60, 700, 14, "Birds of the South"),
        (60, 684, 11, "We keep a classi-"),
        (60, 671, 11, "fied set of birds such as:"),
        (70, 658, 11, "- emus"),
        (70, 645, 11, "- kiwis"),
        (60, 600, 11, "emu"),
        (200, 600, 11, "tall"),
        (60, 587, 11, "kiwi"),
        (200, 587, 11, "short"),
    ]:
        canvas.setFont("Helvetica", size)
        canvas.drawString(x, y, text)
    canvas.save()
    listed = "We keep a classified set of birds such as: emus and kiwis."
    assert read("a.pdf", content.getvalue()).paragraphs == [
        "Birds of the South",
        listed,
        "emu",
        "tall",
        "kiwi",
        "short",
    ]


def test_a_locked_file_and_a_scan_are_named_as_such(read):
    assert read("a.pdf", paper(int, encrypt="secret")).skipped == [("", "it is locked with a password")]
    content = io.BytesIO()
    canvas = Canvas(content)
    canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 0, 0, 595, 842)
    canvas.save()
    assert read("b.pdf", content.getvalue()).skipped == [("", "it is a scan without text, and needs OCR")]
