"""Files that are written whole or not at all, and names that follow from content."""

import hashlib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` if the block ends well."""
    partial = path.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def sealed(path: Path) -> Iterator[Path]:
    """For the cache: written whole, with a checksum beside it."""
    with whole(path) as partial:
        yield partial
        with whole(_seal(path)) as seal:
            seal.write_text(file_digest(partial))


def discard(path: Path) -> None:
    path.unlink(missing_ok=True)
    _seal(path).unlink(missing_ok=True)


def discard_damaged(folder: Path) -> int:
    """Delete what does not match its checksum, so that it is made again. Returns how many files that was."""
    damaged = 0
    for path in [path for path in folder.rglob("*") if path.suffix != ".sum" and path.is_file()]:
        if not _seal(path).exists() or _seal(path).read_bytes() != file_digest(path).encode():
            damaged += not path.name.startswith(".")  # else a run was killed while it wrote this one
            discard(path)
    return damaged


def _seal(path: Path) -> Path:
    return path.with_name(f"{path.name}.sum")


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode("utf-8", "replace"), digest_size=12).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:24]


def hash64(text: str) -> int:
    """A signed 64-bit hash that, unlike `hash`, is the same in every process."""
    return int.from_bytes(hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=8).digest(), signed=True)
