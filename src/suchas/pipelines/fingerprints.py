"""What a result depends on besides its text and its settings."""

from importlib.metadata import version

from suchas.candidates.network import WEIGHTS
from suchas.judge.boosting import MODELS
from suchas.knowledge.facts import WORDNET
from suchas.language import embeddings, word_classes
from suchas.language.tagger import tagger_name
from suchas.pipelines.settings import Settings
from suchas.runtime.files import digest, file_digest


def program_digest(settings: Settings) -> str:
    """Of this version of suchas and of every model that it runs, so that a changed model is noticed under any name."""
    shipped = sorted(map(file_digest, [*MODELS.iterdir(), WEIGHTS, WORDNET, word_classes.TABLE]))
    return digest(version("suchas"), shipped, tagger_name(settings.model), embeddings.DIGEST)
