"""OWL: a class for each concept, and an individual for each instance. A topic is no subclass, and only annotates."""

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef

from suchas.formats.iris import BASE_IRI, iri
from suchas.formats.rdf import new_graph
from suchas.formats.selection import with_deprecated
from suchas.formats.skos import annotate, deprecate
from suchas.model.taxonomy import Taxonomy


def owl_graph(taxonomy: Taxonomy, base: str = BASE_IRI) -> Graph:
    graph, ontology = new_graph(base), URIRef(base.rstrip("/#_"))
    graph.add((ontology, RDF.type, OWL.Ontology))
    if taxonomy.title:
        graph.add((ontology, DCTERMS.title, Literal(taxonomy.title, "en")))
    for concept in with_deprecated(taxonomy):
        node, individual = URIRef(iri(concept.id, base)), concept.instance and not concept.narrower
        graph.add((node, RDF.type, OWL.NamedIndividual if individual else OWL.Class))
        annotate(graph, concept, base, RDFS.label)
        for link in concept.broader:
            up = SKOS.broader if link.topic else RDF.type if individual else RDFS.subClassOf
            graph.add((node, up, URIRef(iri(link.broader.id, base))))
    for old in taxonomy.deprecated:
        deprecate(graph, URIRef(iri(old.id, base)), (URIRef(iri(id, base)) for id in old.replacements))
    # OWL DL wants each property declared that is not built in.
    for predicate in sorted(set(graph.predicates()), key=str):
        if not str(predicate).startswith((str(RDF), str(RDFS), str(OWL))):
            graph.add((predicate, RDF.type, OWL.AnnotationProperty))
    return graph
