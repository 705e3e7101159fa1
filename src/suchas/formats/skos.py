"""SKOS."""

from pathlib import Path

from rdflib import RDF, RDFS, SKOS, Graph, Literal, Namespace

from suchas.model.taxonomy import Taxonomy

BASE_IRI = "https://example.org/taxonomy/"


def write_skos(taxonomy: Taxonomy, path: Path) -> None:
    graph, base = Graph(), Namespace(BASE_IRI)
    graph.bind("", base)
    scheme = base["scheme"]
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))
    graph.add((scheme, RDFS.label, Literal(taxonomy.title or "Taxonomy", "en")))
    for concept in taxonomy:
        node = base[concept.id]
        graph.add((node, RDF.type, SKOS.Concept))
        graph.add((node, SKOS.inScheme, scheme))
        graph.add((node, SKOS.prefLabel, Literal(concept.label, "en")))
        for label in concept.other_labels:
            graph.add((node, SKOS.altLabel, Literal(label, "en")))
        for link in concept.broader:
            graph.add((node, SKOS.broader, base[link.broader.id]))
            graph.add((base[link.broader.id], SKOS.narrower, node))
        if not concept.broader:
            graph.add((node, SKOS.topConceptOf, scheme))
            graph.add((scheme, SKOS.hasTopConcept, node))
    graph.serialize(path, "turtle")
