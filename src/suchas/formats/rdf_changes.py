"""VocabularyChanges to an RDF vocabulary, stated in that vocabulary's own conventions."""

import hashlib
from collections import Counter
from pathlib import Path

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef
from rdflib.term import Node

from suchas.corpus.decoding import decode
from suchas.formats.changes import VocabularyChanges
from suchas.formats.iris import iri
from suchas.formats.properties import is_english
from suchas.formats.rdf import RELATIVE, read_graph, write_graph
from suchas.formats.rdf_concepts import IAO, OBO, XL
from suchas.formats.rdf_links import leads_down
from suchas.formats.selection import notes_of, quotes
from suchas.formats.skos import deprecate, value_of
from suchas.model.annotations import Annotation
from suchas.model.taxonomy import Link, Taxonomy

_SAMPLE = 200
_NAMES = (SKOS.prefLabel, XL.prefLabel, RDFS.label)


def write_changed(
    source: Path, original: Taxonomy, changes: VocabularyChanges, path: Path, base: str, alone: bool
) -> None:
    """Every statement of `source` and the changes, or the new statements `alone`."""
    graph = read_graph(source)
    added, size = _Conventions(graph, original, base).additions(changes), len(graph)
    if not alone:
        _take_out(graph, changes)
    # Turtle can simply go on, which keeps the file's comments and order too.
    appended = not alone and len(graph) == size and source.suffix.lower() == path.suffix.lower() == ".ttl"
    write_graph(added if alone or appended else graph + added, path)
    text = path.read_text("utf-8")
    if path.suffix.lower() != ".nt":  # the one syntax without relative IRIs
        text = text.replace(f"<{RELATIVE}", "<").replace(f'"{RELATIVE}', '"')
    path.write_text(f"{decode(source.read_bytes()).rstrip()}\n\n{text}" if appended else text, "utf-8", newline="\n")


def _take_out(graph: Graph, changes: VocabularyChanges) -> None:
    for narrower, broader in changes.dropped:
        graph.remove((URIRef(narrower), None, URIRef(broader)))
        for predicate in list(filter(leads_down, graph.predicates(URIRef(broader), URIRef(narrower)))):
            graph.remove((URIRef(broader), predicate, URIRef(narrower)))
    for id, old, _ in changes.names:
        for predicate, label in list(graph.predicate_objects(URIRef(id))):
            text = _text(graph, label)
            if predicate in _NAMES and _is_english(text) and str(text).split() == old.split():
                graph.remove((URIRef(id), predicate, label))
                if text is not label and (None, None, label) not in graph:
                    graph.remove((label, None, None))


def _text(graph: Graph, label: Node) -> Node:
    """In SKOS-XL a label is a thing that has one."""
    return label if isinstance(label, Literal) else graph.value(label, XL.literalForm) or label


def _is_english(label: Node) -> bool:
    return isinstance(label, Literal) and is_english(label.language)


class _Conventions:
    """What most of the vocabulary's concepts and links do."""

    def __init__(self, graph: Graph, original: Taxonomy, base: str) -> None:
        self._graph, self._base, self._new = graph, base, Graph(bind_namespaces="core")
        for prefix, namespace in graph.namespaces():
            if not str(namespace).startswith(RELATIVE):
                self._new.bind(prefix, namespace)
        self._new.bind("skos", SKOS, override=False)  # of two prefixes, a writer would take either
        classes = [concept for concept in original if not concept.instance]
        nodes = [URIRef(concept.id) for concept in classes[:: len(classes) // _SAMPLE + 1]]
        links = [
            (URIRef(link.narrower.id), URIRef(link.broader.id)) for link in original.links if not link.narrower.instance
        ]
        links = links[:: len(links) // _SAMPLE + 1]
        self._types = _usual([set(graph.objects(node, RDF.type)) for node in nodes])
        self._schemes = _usual([set(graph.objects(node, SKOS.inScheme)) for node in nodes])
        self._down = _usual([set(graph.predicates(broader, narrower)) for narrower, broader in links])
        skos = SKOS.Concept in self._types or SKOS.narrower in self._down
        self._up = _usual([set(graph.predicates(*link)) for link in links]) or [
            SKOS.broader if skos else RDFS.subClassOf
        ]
        labels = [{(p, _text(graph, o)) for p in _NAMES for o in graph.objects(node, p)} for node in nodes]
        labels = [{(p, text) for p, text in found if _is_english(text)} for found in labels]
        self._names = _usual([{p for p, _ in found} for found in labels]) or [SKOS.prefLabel if skos else RDFS.label]
        tags = Counter(label.language for found in labels for _, label in found if isinstance(label, Literal))
        self._language = tags.most_common(1)[0][0] if tags else "en"
        self._types = self._types or [SKOS.Concept if skos else OWL.Class]
        pairs = ((SKOS.prefLabel, SKOS.altLabel), (XL.prefLabel, XL.altLabel))
        self._synonyms: list[Node] = [other for preferred, other in pairs if preferred in self._names] or [
            self._in_use(OBO.hasExactSynonym, SKOS.altLabel)
        ]
        self._definition = self._in_use(IAO["0000115"], SKOS.definition)

    def _in_use(self, predicate: URIRef, otherwise: URIRef) -> Node:
        return predicate if (None, predicate, None) in self._graph else otherwise

    def additions(self, changes: VocabularyChanges) -> Graph:
        for concept in changes.concepts:
            individual = concept.instance and OWL.Class in self._types and self._up == [RDFS.subClassOf]
            self._declare(concept.id, concept.label, [OWL.NamedIndividual] if individual else self._types)
            for label in concept.other_labels:
                self._say(concept.id, self._synonyms, label)
            for name, note in notes_of(concept).items():
                self._note(concept.id, name, note)
            for annotation in concept.annotations:
                self._annotate(concept.id, annotation)
            if not concept.broader:
                self._put_on_top(self._node(concept.id))
            for link in concept.broader:
                self._link(link, [RDF.type] if individual else self._up)
        for link in changes.links:
            individual = link.narrower.instance and self._up == [RDFS.subClassOf]
            self._link(link, [RDF.type] if individual else self._up)
        for id, label in changes.labels:
            self._say(id, self._synonyms, label)
        for id, name, note in changes.notes:
            self._note(id, name, note)
        for id, annotation in changes.annotations:
            self._annotate(id, annotation)
        for id, _, label in changes.names:
            self._say(id, self._names, label)
        for old in changes.deprecated:
            if ((node := self._node(old.id)), None, None) not in self._graph:
                self._declare(old.id, old.label, self._types)
            deprecate(self._new, node, map(self._node, old.replacements))
        return self._new

    def _declare(self, id: str, label: str, kinds: list[Node]) -> None:
        for kind in kinds:
            self._new.add((self._node(id), RDF.type, kind))
        for scheme in self._schemes:
            self._new.add((self._node(id), SKOS.inScheme, scheme))
        self._say(id, self._names, label)

    def _node(self, id: str) -> URIRef:
        return URIRef(id) if (URIRef(id), None, None) in self._graph else URIRef(iri(id, self._base))

    def _say(self, id: str, predicates: list[Node], text: str) -> None:
        node, literal = self._node(id), Literal(text, self._language)
        for predicate in predicates:
            if str(predicate).startswith(XL):
                label = URIRef(f"{node}-label-{hashlib.sha256(text.encode()).hexdigest()[:8]}")
                self._new.add((node, predicate, label))
                self._new.add((label, RDF.type, XL.Label))
                self._new.add((label, XL.literalForm, literal))
            else:
                self._new.add((node, predicate, literal))

    def _note(self, id: str, name: str, text: str) -> None:
        self._say(id, [self._definition if name == "definition" else SKOS[name]], text)

    def _annotate(self, id: str, annotation: Annotation) -> None:
        self._new.add((self._node(id), URIRef(annotation.property), value_of(annotation)))

    def _put_on_top(self, node: URIRef) -> None:
        for scheme in self._schemes:
            if (None, SKOS.topConceptOf, scheme) in self._graph:
                self._new.add((node, SKOS.topConceptOf, scheme))
            if (scheme, SKOS.hasTopConcept, None) in self._graph:
                self._new.add((scheme, SKOS.hasTopConcept, node))

    def _link(self, link: Link, predicates: list[Node]) -> None:
        narrower, broader = self._node(link.narrower.id), self._node(link.broader.id)
        for predicate in predicates:
            self._new.add((narrower, predicate, broader))
        for predicate in self._down:
            self._new.add((broader, predicate, narrower))
        for quote in quotes(link):
            self._say(link.narrower.id, [RDFS.comment], quote)


def _usual(found: list[set[Node]]) -> list[Node]:
    counts = Counter(node for nodes in found for node in nodes)
    return sorted((node for node, count in counts.items() if count * 2 > len(found)), key=str)
