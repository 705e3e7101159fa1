"""corpora/general, read as `harvest`, `organize` and `extend` read it."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from suchas.corpus.inputs import find_files
from suchas.corpus.reading import read_corpus
from suchas.corpus.shards import Corpus
from suchas.pipelines.drafting import Material, embedder, locator
from suchas.pipelines.findings import read_findings
from suchas.pipelines.settings import Settings
from suchas.runtime.run import Run


@contextmanager
def read_general() -> Iterator[tuple[Path, Corpus, Run]]:
    """By the command's arguments: DATA, and a folder that keeps the cache between runs."""
    data, cache = Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None
    with tempfile.TemporaryDirectory() as scratch, Run(Path(cache or scratch), workers=2) as run:
        yield data, read_corpus(find_files([str(data / "corpora" / "general")]), run), run


@contextmanager
def general() -> Iterator[tuple[Path, Material, Run]]:
    settings = Settings()
    with read_general() as (data, corpus, run), embedder(settings, run) as embed:
        yield data, Material(read_findings(corpus, settings, run), embed, locator(corpus.shards, run)), run
