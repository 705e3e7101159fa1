"""PPTX: each slide is a page, with its speaker's notes."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER as Placeholder

from suchas.corpus.limits import package
from suchas.corpus.readers import BULLET
from suchas.model.document import Columns, Document

_FURNITURE = (Placeholder.FOOTER, Placeholder.SLIDE_NUMBER, Placeholder.DATE, Placeholder.HEADER)


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Document]:
    deck, pages = Presentation(package(stream)), []
    for slide in deck.slides:
        notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
        blocks = [*_blocks(slide.shapes), *(notes.text.split("\n") if notes else ())]
        pages.append("\n\n".join(blocks).replace("\v", "\n") + "\n\n\f")
    yield Document("".join(pages), title=deck.core_properties.title or "")


def _blocks(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in shapes:
        role = shape.placeholder_format.type if shape.is_placeholder else None
        if hasattr(shape, "shapes"):
            yield from _blocks(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield from (line for cell in shape.table.iter_cells() for line in cell.text.split("\n"))
        elif shape.has_text_frame and role not in _FURNITURE:
            paragraphs = [paragraph for paragraph in shape.text_frame.paragraphs if paragraph.text.strip()]
            nested = len({paragraph.level for paragraph in paragraphs}) > 1
            for paragraph in paragraphs:
                # Where there are levels, the outer lines lead in to the inner ones.
                in_list = role in (Placeholder.BODY, Placeholder.OBJECT) or paragraph._p.xpath("a:pPr/a:buChar")
                yield (BULLET if (paragraph.level if nested else in_list) else "") + paragraph.text
