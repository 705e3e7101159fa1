"""The two cached per-document stages: a file to parts of text, and a part to sentences.

Both are named by content and read no corpus statistics, so a rebuild does only what is new.
"""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from suchas.corpus.cleaning import paragraphs
from suchas.corpus.english import is_english
from suchas.corpus.readers import read_file
from suchas.corpus.sentences import split_sentences
from suchas.language.tokens import tokenize
from suchas.model.document import Document, Skipped
from suchas.model.errors import UnreadableError
from suchas.runtime.files import digest, file_digest, hash64, whole

# Raise it when a change to reading, cleaning or tokenizing makes cached parts stale.
VERSION = 1
_PART_CHARACTERS = 1_500_000
_NAMED_SKIPS = 1000
_DOCUMENTS = pa.schema(
    {
        "text": pa.string(),
        "id": pa.string(),
        "title": pa.string(),
        "year": pa.int32(),
        "keywords": pa.list_(pa.string()),
    }
)
_SENTENCES = pa.schema(
    {"id": pa.string(), "page": pa.int32(), "text": pa.string(), "words": pa.string(), "hash": pa.int64()}
)
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass
class Parsed:
    """What one file held. `parts` maps the name of each part to its number of words."""

    name: str = ""
    parts: dict[str, int] = field(default_factory=dict)
    documents: int = 0
    bad: int = 0
    foreign: int = 0
    skipped: list[tuple[str, str]] = field(default_factory=list)


def parse(path: Path, folder: Path) -> Parsed:
    """Read one file into parts in `folder`. Whatever is wrong with it is reported, never raised."""
    try:
        name = digest(VERSION, file_digest(path), path.suffixes[-2:])
    except OSError as error:
        return Parsed(bad=1, skipped=[("", error.strerror or "it cannot be opened")])
    manifest = folder / f"{name}.json"
    if manifest.exists():
        parsed = Parsed(**json.loads(manifest.read_text("utf-8")))
        if all(text_path(folder, part).exists() for part in parsed.parts):
            return parsed
    parsed = _parse(path, folder)
    parsed.name = name
    with whole(manifest) as partial:
        partial.write_text(json.dumps(asdict(parsed)), "utf-8")
    return parsed


def _parse(path: Path, folder: Path) -> Parsed:
    parsed, waiting, size, last_id = Parsed(), list[Document](), 0, None
    found = read_file(path)
    while True:
        try:
            item = next(found, None)
        except UnreadableError as error:
            item = Skipped("", str(error))
        except Exception as error:  # parsers fail in their own ways on a damaged file
            item = Skipped("", f"it is damaged ({error})")
        if isinstance(item, Skipped):
            parsed.bad += 1
            if len(parsed.skipped) < _NAMED_SKIPS:
                parsed.skipped.append((item.name, item.reason))
        elif item is not None and not is_english(item.text):
            parsed.foreign += 1
        elif item is not None and item.text.strip():
            parsed.documents += item.id != last_id
            last_id = item.id
            waiting.append(item)
            size += len(item.text)
        if waiting and (item is None or size >= _PART_CHARACTERS):
            parsed.parts[_write(waiting, folder)] = sum(len(document.text.split()) for document in waiting)
            waiting, size = [], 0
        if item is None:
            return parsed


def _write(documents: list[Document], folder: Path) -> str:
    def valid(value: object) -> object:  # JSON can hold half of a surrogate pair, and Parquet cannot
        return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value

    columns = {name: [valid(getattr(document, name)) for document in documents] for name in _DOCUMENTS.names}
    part = digest(VERSION, columns)
    with whole(text_path(folder, part)) as partial:
        pq.write_table(pa.table(columns, _DOCUMENTS), partial, compression="zstd")
    return part


def text_path(folder: Path, part: str) -> Path:
    return folder / f"{part}.text.parquet"


def sentences_path(folder: Path, part: str) -> Path:
    return folder / f"{part}.sentences.parquet"


def split(part: str, folder: Path) -> None:
    """Write a part's sentences: each as the user would find it, as words, and as a hash of its letters."""
    if sentences_path(folder, part).exists():
        return
    rows = []
    documents = pq.read_table(text_path(folder, part), columns=["id", "text"]).to_pydict()
    for name, text in zip(documents["id"], documents["text"], strict=True):
        paged = "\f" in text
        for page, paragraph in paragraphs(text):
            for sentence in split_sentences(paragraph):
                if words := " ".join(tokenize(sentence)):
                    letters = _NOT_LETTERS.sub("", words).lower()
                    rows.append((name, page + 1 if paged else None, sentence, words, hash64(letters)))
    columns = list(zip(*rows, strict=True)) or [()] * len(_SENTENCES)
    with whole(sentences_path(folder, part)) as partial:
        pq.write_table(pa.table(list(map(list, columns)), schema=_SENTENCES), partial, compression="zstd")
