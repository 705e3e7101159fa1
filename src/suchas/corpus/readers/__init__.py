"""One reader a format. A reader takes a binary stream and yields documents, and what it skipped."""

import gzip
import importlib
import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

import zstandard

from suchas.model.document import Document, Skipped
from suchas.model.errors import UnreadableError

_READERS = {".txt": "text", ".md": "markdown", ".markdown": "markdown", ".jsonl": "jsonl", ".ndjson": "jsonl"}


def read_file(path: Path) -> Iterator[Document | Skipped]:
    suffixes = [suffix.lower() for suffix in path.suffixes]
    packing = suffixes.pop() if suffixes and suffixes[-1] in (".gz", ".zst") else ""
    if not suffixes or suffixes[-1] not in _READERS:
        raise UnreadableError(f"not a format that suchas reads ({', '.join(_READERS)})")
    reader = importlib.import_module(f"{__name__}.{_READERS[suffixes[-1]]}")
    with _open(path, packing) as stream:
        yield from reader.read(stream)


def _open(path: Path, packing: str) -> io.BufferedReader:
    opened = {".gz": gzip.open, ".zst": zstandard.open, "": open}[packing](path, "rb")  # type: ignore[operator]
    return io.BufferedReader(cast(io.RawIOBase, opened), 1 << 20)


def as_text(stream: io.BufferedReader) -> IO[str]:
    """The stream as text, in the encoding that its first megabyte shows."""
    from charset_normalizer import from_bytes

    start = stream.peek()
    guess = from_bytes(start[: start.rfind(b"\n") + 1] if len(start) >> 20 and b"\0" not in start else start).best()
    if guess is None:
        raise UnreadableError("it is not text in any known encoding")
    encoding = "utf-8-sig" if guess.encoding in ("ascii", "utf_8") else guess.encoding
    return io.TextIOWrapper(stream, encoding=encoding, errors="replace")
