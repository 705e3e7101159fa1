"""How a taxonomy differs from the vocabulary that it began as."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from suchas.model.annotations import Annotation
from suchas.model.taxonomy import Concept, Link
from suchas.model.versions import Deprecated


@dataclass
class VocabularyChanges:
    """Concepts have their ids in the vocabulary. The last three come only from a person's decisions."""

    concepts: list[Concept] = field(default_factory=list)  # new, with their links
    links: list[Link] = field(default_factory=list)  # new, of existing concepts
    labels: list[tuple[str, str]] = field(default_factory=list)  # id, and a further label
    notes: list[tuple[str, str, str]] = field(default_factory=list)  # id, SKOS property, text
    annotations: list[tuple[str, Annotation]] = field(default_factory=list)  # those that mark a proposal
    names: list[tuple[str, str, str]] = field(default_factory=list)  # id, old label, new label
    dropped: list[tuple[str, str]] = field(default_factory=list)  # the ids of a link's ends
    deprecated: Sequence[Deprecated] = ()  # of the vocabulary, or proposed and released
