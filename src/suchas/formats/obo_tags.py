"""The lines of OBO that are annotations in RDF, such as `xref`, both ways."""

import re
from collections.abc import Iterator

from suchas.formats.iris import OBO_ID, iri, is_iri, obo_id
from suchas.formats.obo_stanzas import Line, escaped, quoted
from suchas.formats.properties import CONSIDER, OBO, OBSOLETE, SKOS, XREF, XSD, is_english
from suchas.model.annotations import Annotation

_PROPERTIES = {
    "xref": XREF,
    "alt_id": f"{OBO}hasAlternativeId",
    "consider": CONSIDER,
    "namespace": f"{OBO}hasOBONamespace",
    "created_by": f"{OBO}created_by",
    "creation_date": f"{OBO}creation_date",
}
_TAGS = {property: tag for tag, property in _PROPERTIES.items()}
_OLD_TAGS = {"xref_analog": "xref", "xref_unknown": "xref", "use_term": "consider"}
_SCOPES = {f"{OBO}has{scope}Synonym": scope.upper() for scope in ("Related", "Broad", "Narrow")}
_REPLACED_BY = "http://purl.org/dc/terms/isReplacedBy"
_SAME_THING = (f"{SKOS}exactMatch", f"{SKOS}closeMatch")


def scope_of(synonym: Line) -> str:
    """One without a scope is only related."""
    given = synonym.quoted[1] if synonym.tag == "synonym" else synonym.tag
    return next((scope for scope in ("EXACT", "BROAD", "NARROW") if given.upper().startswith(scope)), "RELATED")


def annotation_of(line: Line) -> Annotation | None:
    tag, words = _OLD_TAGS.get(line.tag, line.tag), line.value.split()
    if tag.endswith("synonym"):
        return Annotation(f"{OBO}has{scope_of(line).title()}Synonym", line.quoted[0])
    if tag in _PROPERTIES:
        return Annotation(_PROPERTIES[tag], line.text.partition(' "')[0])
    if tag == "is_obsolete" and line.text.lower() == "true":
        return OBSOLETE
    if tag == "replaced_by":
        return Annotation(_REPLACED_BY, iri(line.id, ""), is_iri=True)
    if tag != "property_value" or len(words) < 2 or not (is_iri(line.id) or OBO_ID.fullmatch(line.id)):
        return None
    if not words[1].startswith('"'):
        is_named = is_iri(words[1]) or OBO_ID.fullmatch(words[1])
        return Annotation(iri(line.id, ""), iri(words[1], ""), is_iri=True) if is_named else None
    datatype = re.match(r"xsd:(?!string)(\w+)", line.quoted[1])
    return Annotation(iri(line.id, ""), line.quoted[0], datatype=XSD + datatype[1] if datatype else "")


def reference(text: str) -> str:
    return re.sub(r'[\s",\[\]]', r"\\\g<0>", escaped(text))


def lines_of(annotation: Annotation) -> Iterator[str]:
    property, value = annotation.property, obo_id(annotation.value) if annotation.is_iri else annotation.value
    if not is_english(annotation.language):  # OBO cannot say which language a text is in
        return
    if property in _SAME_THING or _TAGS.get(property) == "xref":
        yield f"xref: {reference(value)}"
    elif property in _TAGS:
        yield f"{_TAGS[property]}: {escaped(value)}"
    if property in _SCOPES:
        yield f"synonym: {quoted(value)} {_SCOPES[property]} []"
    elif property == OBSOLETE.property:
        yield f"is_obsolete: {value.lower()}"
    elif property == _REPLACED_BY:
        yield f"replaced_by: {value}"
    elif property not in _TAGS:
        datatype = annotation.datatype.removeprefix(XSD) if annotation.datatype.startswith(XSD) else "string"
        typed = value if annotation.is_iri else f"{quoted(value)} xsd:{datatype}"
        yield f"property_value: {obo_id(property)} {typed}"
