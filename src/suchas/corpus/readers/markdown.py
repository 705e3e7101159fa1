"""Markdown: the prose, without code, formulas, markup or addresses."""

import io
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from suchas.corpus.decoding import as_text
from suchas.corpus.readers.markup import html_text
from suchas.corpus.readers.text import pieces
from suchas.model.document import Columns, Document

_FRONT_MATTER = re.compile(r"\A---\n.*?\n(?:---|\.\.\.)\n", re.DOTALL)
_FORMULA = re.compile(r"\$\$[^$]{1,3000}\$\$")
_TITLE = re.compile(r"\s*<h\d>(.*)</h\d>")


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Document]:
    renderer = MarkdownIt("commonmark").enable("table")
    for piece in pieces(as_text(stream)):
        page = renderer.render(_FORMULA.sub("", _FRONT_MATTER.sub("", piece)))
        title = _TITLE.match(page)
        yield Document(html_text(page, skipped=["pre"]), title=html_text(title[1]) if title else "")
