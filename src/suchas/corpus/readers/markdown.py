"""Markdown: the prose, without code, markup or addresses."""

import io
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from suchas.corpus.readers import as_text
from suchas.model.document import Document

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_BREAKS = {"softbreak": "\n", "hardbreak": "\n"}


def read(stream: io.BufferedReader) -> Iterator[Document]:
    tokens = MarkdownIt("commonmark").enable("table").parse(_FRONT_MATTER.sub("", as_text(stream).read()))
    blocks = [
        "".join(
            child.content if child.type in ("text", "code_inline") else _BREAKS.get(child.type, "")
            for child in token.children or ()
        )
        for token in tokens
        if token.type == "inline"
    ]
    yield Document("\n\n".join(blocks), title=blocks[0] if blocks and tokens[0].type == "heading_open" else "")
