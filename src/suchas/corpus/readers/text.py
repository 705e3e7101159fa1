"""Plain text."""

import io
from collections.abc import Iterator

from suchas.corpus.readers import as_text
from suchas.model.document import Document

_PIECE = 1 << 20


def read(stream: io.BufferedReader) -> Iterator[Document]:
    """A long file comes in pieces, cut between paragraphs or sentences, so that memory stays bounded."""
    text, rest = as_text(stream), ""
    while len(piece := rest + text.read(_PIECE)) >= _PIECE:
        cuts = (piece.rfind(mark, _PIECE // 2) + 1 for mark in ("\n\n", ".\n", ". ", " "))
        cut = next(filter(None, cuts), len(piece))
        yield Document(piece[:cut])
        rest = piece[cut:]
    yield Document(piece)
