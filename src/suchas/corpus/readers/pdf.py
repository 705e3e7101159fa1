"""PDF: the lines of each page, with their places."""

import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from statistics import median_low
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from suchas.corpus.limits import seekable
from suchas.corpus.readers import Item
from suchas.corpus.readers.layout import Line, Page, text_of
from suchas.model.document import Columns, Document, Skipped
from suchas.model.errors import UnreadableError

# PDFium joins the lines around a hyphen, and marks the place.
_WORD = re.compile(r"[^\s\ufffe\x02]+[\ufffe\x02]?")
# TeX sets an accent before its letter.
_ACCENTS = dict(zip("´`¨ˆ˜ˇ˚", "\u0301\u0300\u0308\u0302\u0303\u030c\u030a", strict=True))
_LOOSE_ACCENT = re.compile(r"([´¨ˆ˜ˇ˚]|(?<=\w)`)([A-Za-zı])")
_FEW_CHARACTERS = 20  # a stamp or a page number on a scan


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Item]:
    try:
        pdf = pdfium.PdfDocument(seekable(stream))
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableError("it is locked with a password" if locked else "it is damaged, or not a PDF") from error
    pages, scanned = [], 0
    with closing(pdf):
        for number in range(len(pdf)):
            with closing(pdf[number]) as page:
                _, bottom, _, top = page.get_bbox()
                pages.append(Page(_lines(page.get_textpage()), bottom, top))
                bare = sum(len(line.text) for line in pages[-1].lines) < _FEW_CHARACTERS
                scanned += bare and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        title = pdf.get_metadata_value("Title")
    if scanned == len(pages) or not any(page.lines for page in pages):
        raise UnreadableError("it is a scan without text, and needs OCR")
    if scanned * 2 > len(pages):
        yield Skipped(f"{scanned} of its {len(pages)} pages", "they are scans without text, and need OCR")
    yield Document(text_of(pages), title=title)


def _lines(characters: Any) -> list[Line]:
    """Words that follow one another on one level. A wide gap parts two lines, as between columns."""
    text, count, handle = characters.get_text_range(), characters.count_chars(), characters.raw
    if len(text) != count:  # then its indexes are not those of the boxes
        text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, at), 0x10FFFF)) for at in range(count))
    first, last, groups = raw.FS_RECTF(), raw.FS_RECTF(), list[list[Line]]()
    for found in _WORD.finditer(text):
        raw.FPDFText_GetLooseCharBox(handle, found.start(), first)
        raw.FPDFText_GetLooseCharBox(handle, found.end() - 1, last)
        word = Line(found[0], first.left, last.right, first.bottom, max(first.top - first.bottom, 1))
        before = groups[-1][-1] if groups else word
        size = max(word.size, before.size)
        if groups and abs(word.level - before.level) < 0.6 * size and -size < word.left - before.right < 0.9 * size:
            groups[-1].append(word)
        else:
            groups.append([word])
    return [_line(words) for words in groups]


def _line(words: list[Line]) -> Line:
    text = " ".join(word.text for word in words).replace("\ufffe", "-").replace("\x02", "-")
    if not text.isascii():
        text = _LOOSE_ACCENT.sub(lambda mark: mark[2].replace("ı", "i") + _ACCENTS[mark[1]], text)
    level, size = median_low(word.level for word in words), median_low(word.size for word in words)
    return Line(unicodedata.normalize("NFC", text), words[0].left, words[-1].right, level, size)
