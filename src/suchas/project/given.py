"""Keys and vectors for terms that the user gives."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from suchas.harvest.membership import Embed
from suchas.language.embeddings import Vectors, find_model
from suchas.language.keys import term_key
from suchas.project.settings import Settings
from suchas.runtime.run import Run
from suchas.terms.vectors import TermVectors


def text_keys(labels: Sequence[str]) -> list[str]:
    """The key under which text has each term. In a list typed in capitals, they mark no abbreviation."""
    shouted = sum(map(str.isupper, labels)) > 0.8 * len(labels)
    return [term_key(label.lower() if shouted else label) or label for label in labels]


def own_keys(keys: Sequence[str], names: Sequence[str]) -> list[str]:
    """Given terms are never merged, so where two have one key ("glass", "glasses") the later has its name too."""
    first = {key: at for at, key in reversed(list(enumerate(keys)))}
    return [key if first[key] == at else f"{key} ({names[at]})" for at, key in enumerate(keys)]


@contextmanager
def embedder(settings: Settings, run: Run) -> Iterator[Embed]:
    """Fails at once if the model cannot be had. With `embeddings` none, what it yields returns None."""
    if (model := find_model(settings.embeddings)) is None:
        yield lambda labels: None
        return
    vectors = TermVectors(model, run)

    def embed(labels: list[str]) -> Vectors:
        vectors.add(labels)
        return vectors[labels]

    yield embed
    vectors.save()
