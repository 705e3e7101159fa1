"""A taxonomy put together from what a file states."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from suchas.model.draft import Basis
from suchas.model.errors import SuchasError
from suchas.model.taxonomy import Concept, Link, Taxonomy
from suchas.model.versions import Deprecated

# The SKOS properties that `Concept.notes` may hold.
NOTES = ("definition", "scopeNote", "note", "example", "editorialNote", "historyNote", "changeNote")
MOST_ANCESTORS = 2000


@dataclass
class Assembly:
    """Keeps every link once, even one that closes a cycle. A concept's key is its id."""

    title: str = ""
    concepts: dict[str, Concept] = field(default_factory=dict)
    links: dict[tuple[str, str], Link] = field(default_factory=dict)
    deprecated: list[Deprecated] = field(default_factory=list)
    unread: Counter[str] = field(default_factory=Counter)

    def concept(self, id: str) -> Concept:
        """Its label is its id until the file gives another."""
        if id not in self.concepts:
            self.concepts[id] = Concept(id, id, id)
        return self.concepts[id]

    def link(
        self, narrower: str, broader: str, confidence: float = 1.0, basis: Any = "imported", documents: int = 0
    ) -> Link:
        basis = basis if basis in get_args(Basis) else "imported"
        link = Link(self.concept(narrower), self.concept(broader), confidence, basis, documents, basis == "imported")
        return self.links.setdefault((narrower, broader), link)

    def describe(self, id: str, other_labels: Iterable[str], definition: str) -> None:
        concept = self.concept(id)
        labels = dict.fromkeys([concept.label, *concept.other_labels, *other_labels])
        concept.other_labels = tuple(labels)[1:]
        if definition:
            concept.notes.setdefault("definition", definition)

    def relate(self, one: str, other: str) -> None:
        if one != other and one in self.concepts and other in self.concepts:
            first, second = self.concepts[one], self.concepts[other]
            if second not in first.related:
                first.related.append(second)
                second.related.append(first)

    def taxonomy(self) -> Taxonomy:
        taxonomy = sized(list(self.concepts.values()), list(self.links.values()), self.title)
        taxonomy.deprecated, taxonomy.unread = self.deprecated, self.unread
        return taxonomy


def is_given_id(id: str, label: str) -> bool:
    """The concepts of an outline, and of some tables, have only their labels or paths for ids."""
    return id != label and not id.endswith(f" > {label}")


def sized(concepts: list[Concept], links: list[Link], title: str) -> Taxonomy:
    """A taxonomy of concepts that belong to none yet, and whose sizes are still to be counted."""
    for link in links:
        link.narrower.broader.append(link)
    sizes: Counter[Concept] = Counter()
    for concept in concepts:
        if len(above := concept.ancestors()) > MOST_ANCESTORS:
            raise SuchasError(
                f'"{concept.label}" has more than {MOST_ANCESTORS:,} concepts above it, which is the limit. '
                'Check that the file\'s links mean "is a kind of".'
            )
        sizes.update(above)
    for concept in concepts:
        concept.size, concept.broader = sizes[concept], []
    return Taxonomy(concepts, links, title)
