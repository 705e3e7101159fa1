"""Very small corpora, as files: a few passages, a page of a manual, or the model-written pages in written/."""

import json
import random
import tarfile
from collections.abc import Iterable
from pathlib import Path

Files = dict[str, bytes]  # by name
_WRITTEN = Path(__file__).with_name("written")
PAGES = sorted(path.stem for path in _WRITTEN.glob("*.md"))  # their fields
_PAGE_BYTES = range(3_000, 40_000)


def pages_of(field: str) -> Files:
    pages = (_WRITTEN / f"{field}.md").read_text("utf-8").split("\n%%%\n")
    return {f"{number}.md": page.lstrip().encode() for number, page in enumerate(pages, 1)}


def as_records(passages: Iterable[str]) -> Files:
    return {"passages.jsonl": "".join(json.dumps({"text": text}) + "\n" for text in passages).encode()}


def some_pages(source: Path, count: int) -> list[Files]:
    """Each by itself, from an archive or a pattern of files."""
    if source.suffix == ".gz":
        with tarfile.open(source) as archive:
            files = {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}
    else:
        files = {path.name: path.read_bytes() for path in source.parent.glob(source.name)}
    names = sorted(name for name, content in files.items() if len(content) in _PAGE_BYTES)
    return [{Path(name).name: files[name]} for name in random.Random(0).sample(names, min(count, len(names)))]
