"""corpora/general, read as `harvest`, `organize` and `extend` read it."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from suchas.corpus.inputs import find_files
from suchas.corpus.reading import read_corpus
from suchas.corpus.shards import Corpus
from suchas.harvest.membership import Embed
from suchas.project.given import embedder
from suchas.project.settings import Settings
from suchas.project.stating import Stated, read_stated
from suchas.runtime.run import Run

NO_TEXT = Corpus([], 0, 0, 0, "")


@dataclass
class General:
    data: Path
    corpus: Corpus
    stated: Stated
    embed: Embed
    run: Run


@contextmanager
def general() -> Iterator[General]:
    """By the command's arguments: DATA, and a folder that keeps the cache between runs."""
    data, settings = Path(sys.argv[1]), Settings()
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(sys.argv[2] if len(sys.argv) > 2 else scratch)
        with Run(cache) as run, embedder(settings, run) as embed:
            corpus = read_corpus(find_files([str(data / "corpora" / "general")]), run)
            yield General(data, corpus, read_stated(corpus, settings, run), embed, run)
