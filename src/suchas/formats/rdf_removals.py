"""Taking the statements out of an RDF vocabulary that its changes have made untrue."""

from collections.abc import Iterable

from rdflib import OWL, RDF, RDFS, SKOS, Graph, URIRef
from rdflib.term import Node

from suchas.formats.changes import Revision, VocabularyChanges
from suchas.formats.properties import DEFINITION_SOURCE, is_english, is_label
from suchas.formats.rdf_concepts import NOTE_PROPERTIES, Text, names_of, texts_of, titles_of
from suchas.formats.rdf_links import is_link, leads_down
from suchas.formats.sheets import tidy


def take_out(graph: Graph, changes: VocabularyChanges) -> None:
    if changes.title:
        _remove_texts(graph, titles_of(graph))
    for revision in changes.revisions:
        node = URIRef(revision.old.id)
        _take_words(graph, node, revision)
        _take_links(graph, node, revision)
        for other in revision.lost_related:
            _remove(graph, node, SKOS.related, URIRef(other))


def _take_words(graph: Graph, node: URIRef, revision: Revision) -> None:
    if revision.is_renamed:
        _remove_texts(graph, names_of(graph, node))
    if lost := revision.lost_labels:
        texts = texts_of(graph, node)
        _remove_texts(graph, [text for text in texts if is_label(text.said) and tidy(text.said.value) in lost])
    for name in revision.notes.keys() & revision.old.notes.keys():
        texts = [text for text in texts_of(graph, node) if NOTE_PROPERTIES.get(text.said.property) == name]
        texts = [text for text in texts if is_english(text.said.language)]
        # A description beside a definition is another text, and stays.
        stating = {text.predicate for text in texts if text.said.value == revision.old.notes[name]}
        _remove_texts(graph, [text for text in texts if text.predicate in stating])
        if name == "definition":
            for source in list(graph.objects(node, URIRef(DEFINITION_SOURCE))):
                _remove(graph, node, URIRef(DEFINITION_SOURCE), source)


def _take_links(graph: Graph, node: URIRef, revision: Revision) -> None:
    for parent in map(URIRef, revision.lost_parents):
        for predicate in list(graph.predicates(node, parent)):
            if predicate == RDF.type or (is_link(predicate) and not leads_down(predicate)):
                _remove(graph, node, predicate, parent)
        for predicate in list(filter(leads_down, graph.predicates(parent, node))):
            _remove(graph, parent, predicate, node)
    if revision.lost_parents:
        untrue = revision.lost_parents if revision.is_recast else revision.lost_parents & revision.lost_ancestors
        _dissolve_intersections(graph, node, set(map(URIRef, untrue)))
    if (node, SKOS.broaderTransitive, None) in graph or (None, SKOS.narrowerTransitive, node) in graph:
        for ancestor in map(URIRef, revision.lost_ancestors):
            _remove(graph, node, SKOS.broaderTransitive, ancestor)
            _remove(graph, ancestor, SKOS.narrowerTransitive, node)
    if revision.is_recast:
        for kind in (OWL.Class, RDFS.Class) if revision.new.instance else (OWL.NamedIndividual,):
            graph.remove((node, RDF.type, kind))
    for link in revision.gained_links:
        # Under a concept of another scheme, it is still at the top of its own.
        schemes: list[Node | None] = list(graph.objects(URIRef(link.broader.id), SKOS.inScheme))
        for scheme in schemes or [None]:
            graph.remove((node, SKOS.topConceptOf, scheme))
            graph.remove((scheme, SKOS.hasTopConcept, node))


def _dissolve_intersections(graph: Graph, node: URIRef, parents: set[URIRef]) -> None:
    """What was "a pizza that has cheese" and is no pizza still has cheese, but is no longer all that has it."""
    for predicate in (OWL.equivalentClass, RDFS.subClassOf):
        for expression in list(graph.objects(node, predicate)):
            listed = None if isinstance(expression, URIRef) else graph.value(expression, OWL.intersectionOf)
            members = set(graph.items(listed)) if listed else set()
            if members & parents:
                for member in members - parents:
                    graph.add((node, RDFS.subClassOf, member))
                _remove(graph, node, predicate, expression)
                _forget(graph, expression)


def _remove_texts(graph: Graph, texts: Iterable[Text]) -> None:
    """A thing that holds the text goes too, unless it has the text in another language or another concept uses it."""
    for text in texts:
        if text.holding and len(set(graph.objects(text.value, text.holding))) > 1:
            graph.remove((text.value, text.holding, text.literal))
            continue
        _remove(graph, text.subject, text.predicate, text.value)
        if text.holding and (None, None, text.value) not in graph:
            graph.remove((text.value, None, None))


def _remove(graph: Graph, subject: Node, predicate: Node, value: Node) -> None:
    """With the annotations of the statement, from which a reader of OWL would bring it back."""
    graph.remove((subject, predicate, value))
    for axiom in list(graph.subjects(OWL.annotatedSource, subject)):
        if (axiom, OWL.annotatedProperty, predicate) in graph and (axiom, OWL.annotatedTarget, value) in graph:
            graph.remove((axiom, None, None))


def _forget(graph: Graph, blank: Node) -> None:
    """A blank node that nothing points to any more, with those that only it led to."""
    waiting = [blank]
    for node in waiting:
        if not isinstance(node, URIRef) and (None, None, node) not in graph:
            waiting += graph.objects(node)
            graph.remove((node, None, None))
