"""The properties of RDF that several formats name. Unlike rdflib's own, they are quick to import."""

from suchas.model.annotations import Annotation

SKOS = "http://www.w3.org/2004/02/skos/core#"
OBO = "http://www.geneontology.org/formats/oboInOwl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
PREFERRED, HIDDEN, EDITORIAL = f"{SKOS}prefLabel", f"{SKOS}hiddenLabel", f"{SKOS}editorialNote"
XREF, CONSIDER = f"{OBO}hasDbXref", f"{OBO}consider"
DEFINITION_SOURCE = "http://purl.obolibrary.org/obo/IAO_0000119"
OBSOLETE = Annotation("http://www.w3.org/2002/07/owl#deprecated", "true", datatype=f"{XSD}boolean")


def is_english(language: str | None) -> bool:
    """A text that names no language is taken to be."""
    return (language or "en").lower().partition("-")[0] in ("en", "eng", "und", "mul", "zxx")


def foreign_label(text: str, language: str) -> str:
    """What stands for a label that the concept lacks in English. The English word "gift" does not match "Gift [de]"."""
    return f"{text} [{language}]"
