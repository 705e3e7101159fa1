"""PDF: the lines of each page, with their places."""

import io
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from statistics import median_low, mode
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from suchas.corpus.limits import seekable
from suchas.corpus.readers import Item
from suchas.corpus.readers.layout import Line, Page, text_of
from suchas.model.document import Columns, Document, Skipped
from suchas.model.errors import UnreadableError

Box = tuple[float, float, float, float]  # left, bottom, right, top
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
                characters = page.get_textpage()
                turns = _quarter_turns(characters)
                _, bottom, _, top = _upright(page.get_bbox(), turns)
                pages.append(Page(_lines(characters, turns), bottom, top))
                bare = sum(len(line.text) for line in pages[-1].lines) < _FEW_CHARACTERS
                scanned += bare and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        title = pdf.get_metadata_value("Title")
    if scanned == len(pages) or not any(page.lines for page in pages):
        raise UnreadableError("it is a scan without text, and needs OCR")
    if scanned * 2 > len(pages):
        yield Skipped(f"{scanned} of its {len(pages)} pages", "they are scans without text, and need OCR")
    yield Document(text_of(pages), title=title)


def _quarter_turns(characters: Any) -> int:
    """How far most of a page's text is turned clockwise, as on a landscape page."""
    places = range(0, count := characters.count_chars(), count // 15 + 1)
    angles: list[float] = [raw.FPDFText_GetCharAngle(characters.raw, at) for at in places]
    return mode([round(angle * 2 / math.pi) % 4 for angle in angles] or [0])


def _upright(box: Box, turns: int) -> Box:
    for _ in range(turns):
        left, bottom, right, top = box
        box = (-top, left, -bottom, right)
    return box


def _lines(characters: Any, turns: int) -> list[Line]:
    """Words that follow one another on one level. A wide gap parts two lines, as between columns."""
    text, count, handle = characters.get_text_range(), characters.count_chars(), characters.raw
    if len(text) != count:  # then its indexes are not those of the boxes
        text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, at), 0x10FFFF)) for at in range(count))
    rectangle, groups = raw.FS_RECTF(), list[list[Line]]()

    def box(at: int) -> Box:
        raw.FPDFText_GetLooseCharBox(handle, at, rectangle)
        return _upright((rectangle.left, rectangle.bottom, rectangle.right, rectangle.top), turns)

    for found in _WORD.finditer(text):
        left, bottom, _, top = box(found.start())
        word = Line(found[0], left, box(found.end() - 1)[2], bottom, max(top - bottom, 1))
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
