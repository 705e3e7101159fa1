"""The background knowledge that the settings name."""

from functools import lru_cache
from pathlib import Path

from suchas.formats.reading import read_taxonomy
from suchas.knowledge.facts import MOST_CONCEPTS, Facts, facts_of, wordnet
from suchas.model.errors import SuchasError
from suchas.pipelines.settings import Settings
from suchas.runtime.files import file_digest, readable_name


def load_knowledge(settings: Settings) -> list[Facts]:
    """Files add to WordNet, unless "none" is given too."""
    words = {name.lower() for name in settings.knowledge}
    shipped = [wordnet()] if "wordnet" in words or "none" not in words else []
    return shipped + [_read(*file) for file in knowledge_files(settings)]


def knowledge_files(settings: Settings) -> list[tuple[Path, str]]:
    """Each with the digest of its content."""
    paths = [Path(name).expanduser() for name in settings.knowledge if name.lower() not in ("wordnet", "none")]
    for path in paths:
        if not path.is_file():
            raise SuchasError(f"--knowledge {path}: there is no such file. Give wordnet, none, or a vocabulary's file.")
    return [(path, file_digest(path)) for path in paths]


@lru_cache(maxsize=4)
def _read(path: Path, digest: str) -> Facts:
    vocabulary = read_taxonomy(path)
    if len(vocabulary) > MOST_CONCEPTS:
        raise SuchasError(
            f"--knowledge {path} has {len(vocabulary):,} concepts, and the limit is {MOST_CONCEPTS:,}. Give a branch."
        )
    return facts_of(vocabulary, readable_name(path.name))
