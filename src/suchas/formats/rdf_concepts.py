"""The taxonomy that an RDF graph states in SKOS or OWL, with all that it says of each concept."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from functools import cache

from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from suchas.formats import properties
from suchas.formats.assembly import NOTES, Assembly
from suchas.formats.iris import obo_id
from suchas.formats.properties import foreign_label, is_english
from suchas.formats.rdf_links import hierarchy, is_link, local_name
from suchas.formats.sheets import tidy
from suchas.model.annotations import Annotation
from suchas.model.taxonomy import Concept, Taxonomy
from suchas.model.versions import Deprecated

XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
IAO = Namespace("http://purl.obolibrary.org/obo/IAO_")
OBO = Namespace(properties.OBO)
_NAMES = list(map(str, (SKOS.prefLabel, RDFS.label, DCTERMS.title)))
_SYNONYMS = list(map(str, (SKOS.altLabel, OBO.hasExactSynonym, OBO.hasSynonym)))
_OTHER_LABEL = re.compile(
    r"[#/](?:(?:pref|alt|hidden)Label|label|IAO_0000118|P225"
    r"|(?:has)?(?:(?:scientific|taxon|common|vernacular|alternate)_?name|acronym|abbreviation|(?:exact)?synonym))$",
    re.IGNORECASE,
)
_TAXON = re.compile(r"[A-Z][a-z]+(?: (?:[a-z][a-z.-]*|×))*(?: \(?[A-Z][\w.]*\)?)*")
_NOTES = {str(SKOS[name]): name for name in NOTES} | dict.fromkeys(
    map(str, (IAO["0000115"], DCTERMS.description)), "definition"
)
_REPLACED = tuple(map(str, (DCTERMS.isReplacedBy, IAO["0100001"])))
_STRUCTURE = frozenset([RDF.type, SKOS.inScheme, SKOS.topConceptOf, SKOS.broaderTransitive, SKOS.narrowerTransitive])


def graph_taxonomy(graph: Graph) -> Taxonomy:
    found = Assembly()
    schemes = list(graph.subjects(RDF.type, SKOS.ConceptScheme)) or list(graph.subjects(RDF.type, OWL.Ontology))
    if len(schemes) == 1:
        said = list(_statements(graph, schemes[0], (), Counter()))
        titles = _english(said, list(map(str, (DCTERMS.title, SKOS.prefLabel, RDFS.label, DC.title))))
        found.title = titles[0].value if titles else ""
    nodes, edges = hierarchy(graph)
    obsolete = {node for node, value in graph.subject_objects(OWL.deprecated) if str(value).lower() in ("true", "1")}
    obsolete = {node for node in obsolete - nodes if not any(map(_is_property, graph.objects(node, RDF.type)))}
    for node in sorted(nodes, key=str):
        _describe(found.concept(str(node)), node, sorted(_statements(graph, node, nodes, found.unread)))
    for node in sorted(obsolete, key=str):
        found.deprecated.append(_deprecated(node, sorted(_statements(graph, node, (), found.unread))))
    for narrower, broader, instance in edges:
        found.link(str(narrower), str(broader)).narrower.instance |= instance
    for one, other in sorted((str(a), str(b)) for a, b in graph.subject_objects(SKOS.related)):
        found.relate(one, other)
    others = {node for node in graph.subjects(RDF.type) if isinstance(node, URIRef)} - nodes - obsolete - {*schemes}
    found.unread["properties, collections and other things that are no concepts"] = sum(
        (node, XL.literalForm, None) not in graph and (node, RDF.type, OWL.AnnotationProperty) not in graph
        for node in others
    )
    return found.taxonomy()


def _is_property(kind: Node) -> bool:
    return str(kind).endswith("Property")


def _statements(graph: Graph, node: Node, concepts: Container[Node], unread: Counter[str]) -> Iterator[Annotation]:
    """All but its links to other `concepts`. A label of SKOS-XL becomes the plain one."""
    for predicate, value in graph.predicate_objects(node):
        property = str(predicate)
        if property.startswith(XL):
            property, value = property.replace(XL, str(SKOS)), graph.value(value, XL.literalForm) or value
        if isinstance(value, Literal):
            if value.strip():
                datatype = "" if str(value.datatype).endswith(("None", "#string")) else str(value.datatype)
                yield Annotation(property, value.strip(), value.language or "", False, datatype)
        elif predicate in _STRUCTURE or (value in concepts and (predicate == SKOS.related or is_link(predicate))):
            continue
        elif not isinstance(value, URIRef):
            unread["nested statements, such as the restrictions of OWL"] += 1
        elif value != OWL.Thing:
            yield Annotation(property, str(value), is_iri=True)


def _english(said: list[Annotation], wanted: list[str]) -> list[Annotation]:
    """By the order of the `wanted` properties, with those that name no language last."""
    found = (each for each in said if each.property in wanted and not each.is_iri and is_english(each.language))
    return sorted(found, key=lambda each: (wanted.index(each.property), each.language or "~", each.value))


def _describe(concept: Concept, node: Node, said: list[Annotation]) -> None:
    names, synonyms = _english(said, _NAMES)[:1], _english(said, _SYNONYMS)
    concept.label = tidy(names[0].value) if names else _label_without_english(node, said)
    others = (tidy(each.value) for each in [*synonyms, *filter(_is_label, said)])
    concept.other_labels = tuple(dict.fromkeys([concept.label, *others]))[1:]
    taken = {*names, *synonyms, *(each for each in said if each.value == obo_id(concept.id) != concept.id)}
    for note in _english(said, list(_NOTES)):
        if concept.notes.setdefault(_NOTES[note.property], note.value) == note.value:
            taken.add(note)
    repeated = {each for each in _english(said, _NAMES) if each.value == concept.label}
    concept.annotations = tuple(each for each in said if each not in taken and each not in repeated)


def _is_label(said: Annotation) -> bool:
    """In English, or a scientific name, which thesauri give as Latin."""
    is_taxon = said.language.lower() in ("la", "lat") and bool(_TAXON.fullmatch(said.value))
    return not said.is_iri and _names_a_label(said.property) and (is_english(said.language) or is_taxon)


@cache
def _names_a_label(property: str) -> bool:
    return bool(_OTHER_LABEL.search(property))


def _label_without_english(node: Node, said: list[Annotation]) -> str:
    """A scientific name; else its name in the IRI, if that is a word of its own; else a label with its language."""
    foreign = [each for property in _NAMES for each in said if each.property == property and not each.is_iri]
    if taxon := next(filter(_is_label, foreign), None):
        return taxon.value
    name = tidy(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", local_name(node)))
    own = _letters(name) not in {_letters(each.value) for each in foreign}
    if not foreign or (own and len(name) > 2 and name.replace(" ", "").isalpha()):
        return name or str(node)
    return foreign_label(tidy(foreign[0].value), foreign[0].language)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def _deprecated(node: Node, said: list[Annotation]) -> Deprecated:
    names = _english(said, _NAMES)[:1]
    label = tidy(names[0].value) if names else _label_without_english(node, said)
    replacements = tuple(each.value for each in said if each.property in _REPLACED)
    rest = (each for each in said if each not in names and each.property not in (*_REPLACED, str(OWL.deprecated)))
    return Deprecated(str(node), str(node), label, replacements, tuple(a for a in rest if a.value != obo_id(str(node))))
