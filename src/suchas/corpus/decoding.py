"""Bytes to text: UTF-8, UTF-16 with its byte-order mark, or Windows-1252."""

import io
from typing import IO

from ftfy import guess_bytes

from suchas.corpus.readers import UnknownFormatError

# A stream's buffer has this size, and shows the encoding.
HEAD = 8 << 20


def decode(content: bytes) -> str:
    return guess_bytes(content)[0].removeprefix("\ufeff")


def as_text(stream: io.BufferedReader) -> IO[str]:
    """The stream as text, with every kind of line end as a line feed."""
    head = stream.peek()
    if len(head) >= HEAD:  # it must not end inside a character
        head = head[: next((at for at in range(HEAD - 2, 0, -2) if head[at - 1 : at + 1].isascii()), 0)]
    start, encoding = guess_bytes(head)
    if start.count("\0", 0, 4096) > 8:
        raise UnknownFormatError("it is not text")
    return io.TextIOWrapper(stream, "utf-8-sig" if encoding.startswith("utf-8") else encoding, "replace")
