import pytest

from suchas.corpus.cleaning import paragraphs
from suchas.corpus.files import read_file
from suchas.corpus.inputs import find_files
from suchas.corpus.readers import Failure
from suchas.corpus.reading import read_corpus
from suchas.model.document import Columns, Document, Skipped
from suchas.runtime.run import Run


class Found:
    def __init__(self, items):
        self.documents = [item for item in items if isinstance(item, Document) and item.text.strip()]
        self.skipped = [(item.name, item.reason) for item in items if isinstance(item, Skipped)]
        self.skipped += [(item.name, str(item.error)) for item in items if isinstance(item, Failure)]
        self.paged = [paragraph for document in self.documents for paragraph in paragraphs(document.text)]
        self.paragraphs = [text for _, text in self.paged]


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(tmp_path, save):
    """What one file holds: a path, or a name with its content."""

    def run(name, content=None, **columns):
        path = name if content is None else save(name, content)
        return Found(list(read_file(path, Columns(**columns), tmp_path)))

    return run


@pytest.fixture
def corpus(tmp_path):
    """The corpus of all that was saved, with its sentences as `rows`."""

    def run():
        with Run(tmp_path / "cache") as running:
            found = read_corpus(find_files([str(tmp_path / "in")]), running)
        found.rows = [row for shard in found.shards for row in shard.sentences("text", "words", "page").to_pylist()]
        found.texts = [row["text"] for row in found.rows]
        return found

    return run
