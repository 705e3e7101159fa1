"""DOCX, as it reads with tracked changes accepted."""

import io
from collections.abc import Iterator

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from suchas.corpus.limits import package
from suchas.corpus.readers import BULLET
from suchas.corpus.readers.markup import Element, name_of
from suchas.model.document import Columns, Document

# A text box is stored twice, the second time as a fallback.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Document]:
    document = docx.Document(package(stream))
    listed = {style.get(qn("w:styleId")) for style in document.styles.element.xpath("w:style[w:pPr/w:numPr]")}
    notes = [link for link in document.part.rels.values() if link.reltype.endswith(("/footnotes", "/endnotes"))]
    roots = [document.element.body, *(parse_xml(link.target_part.blob) for link in notes)]
    text = "".join(_paragraph(paragraph, listed) for root in roots for paragraph in root.iter(qn("w:p")))
    yield Document(text, title=document.core_properties.title or "")


def _paragraph(paragraph: Element, listed: set[str]) -> str:
    style = paragraph.style or ""
    gone = any(name_of(above) in _LEFT_OUT for above in paragraph.iterancestors())
    if gone or style.startswith("TOC") or paragraph.xpath("ancestor::w:tr[w:trPr/w:del]"):
        return ""
    text = "".join(_runs(paragraph))
    item = (style in listed or paragraph.xpath("w:pPr/w:numPr")) and not style.startswith("Heading")
    joined_to_next = paragraph.xpath("w:pPr/w:rPr/w:del | w:pPr/w:rPr/w:moveFrom")
    return (BULLET if item and text.strip() else "") + text + ("" if joined_to_next else "\n\n")


def _runs(element: Element) -> Iterator[str]:
    for child in element:
        name = name_of(child)
        if child.tag == qn("w:t"):
            yield child.text or ""
        elif name in _MARKS:
            yield _MARKS[name]
        elif name not in _LEFT_OUT and name != "p":  # the paragraphs of a text box have their own turn
            yield from _runs(child)
