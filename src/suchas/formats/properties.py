"""The properties of RDF that several formats name. Unlike rdflib's own, they are quick to import."""

import re
from functools import cache

from suchas.model.annotations import Annotation

SKOS = "http://www.w3.org/2004/02/skos/core#"
OBO = "http://www.geneontology.org/formats/oboInOwl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
PREFERRED, HIDDEN, EDITORIAL = f"{SKOS}prefLabel", f"{SKOS}hiddenLabel", f"{SKOS}editorialNote"
XREF, CONSIDER = f"{OBO}hasDbXref", f"{OBO}consider"
DEFINITION_SOURCE = "http://purl.obolibrary.org/obo/IAO_0000119"
OBSOLETE = Annotation("http://www.w3.org/2002/07/owl#deprecated", "true", datatype=f"{XSD}boolean")
_OTHER_LABEL = re.compile(
    r"[#/](?:(?:pref|alt|hidden)Label|label|IAO_0000118|P225"
    r"|(?:has)?(?:(?:scientific|taxon|common|vernacular|alternate)_?name|acronym|abbreviation|(?:exact)?synonym))$",
    re.IGNORECASE,
)
_TAXON = re.compile(r"[A-Z][a-z]+(?: (?:[a-z][a-z.-]*|×))*(?: \(?[A-Z][\w.]*\)?)*")


def is_english(language: str | None) -> bool:
    """A text that names no language is taken to be."""
    return (language or "en").lower().partition("-")[0] in ("en", "eng", "und", "mul", "zxx")


def is_label(said: Annotation) -> bool:
    """In English, or a scientific name, which thesauri give as Latin."""
    is_taxon = said.language.lower() in ("la", "lat") and bool(_TAXON.fullmatch(said.value))
    return not said.is_iri and _names_a_label(said.property) and (is_english(said.language) or is_taxon)


@cache
def _names_a_label(property: str) -> bool:
    return bool(_OTHER_LABEL.search(property))


def foreign_label(text: str, language: str) -> str:
    """What stands for a label that the concept lacks in English. The English word "gift" does not match "Gift [de]"."""
    return f"{text} [{language}]"
