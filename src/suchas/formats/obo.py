"""OBO: 1.4 is written, and 1.2 is read too."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from suchas.formats.assembly import NOTES, Assembly
from suchas.formats.iris import BASE_IRI, OWN_PREFIX, obo_id
from suchas.formats.obo_stanzas import Line, Stanza, escaped, quoted, stanzas
from suchas.formats.obo_tags import annotation_of, lines_of, reference, scope_of
from suchas.formats.properties import DEFINITION_SOURCE, OBO, SKOS
from suchas.formats.selection import as_concept, notes_of, quotes
from suchas.model.annotations import Annotation
from suchas.model.errors import SuchasError
from suchas.model.taxonomy import Concept, Taxonomy
from suchas.model.versions import Deprecated

LINK_TAGS = ("is_a", "instance_of")
_WITHOUT_COLON = re.compile(r"\s*(is_a|instance_of|name) +\S")
_NAME_TYPE = re.compile(r"RELATED \S*(?:scientific|common)[_ ]?name", re.IGNORECASE)
_TITLE = "http://purl.org/dc/terms/title"
_COMMENT = "http://www.w3.org/2000/01/rdf-schema#comment"


def obo_taxonomy(text: str, path: Path) -> Taxonomy:
    found, related = Assembly(), []
    header, *body = stanzas(text)
    found.title = next((line.quoted[0] for line in header.tagged("property_value") if line.id == _TITLE), "")
    for term in (term for term in body if term.kind in ("term", "instance")):
        _check(term, path)
        # With a gci_relation, a link holds only in some species or places.
        broader = [line.id for line in term.tagged(*LINK_TAGS) if line.id and "gci_relation" not in line.value]
        if not broader and any(line.text.lower() == "true" for line in term.tagged("is_obsolete")):
            found.deprecated.append(_deprecated(term, found.unread))
            continue
        concept = found.concept(term.id)
        concept.instance |= term.kind == "instance" or any(line.id == "instance" for line in term.tagged("subset"))
        for line in term.lines:
            _describe(concept, line, found.unread)
        for id in broader:
            found.link(concept.id, id)
        values = (line.value.split() for line in term.tagged("property_value") if line.id == f"{SKOS}related")
        related += [(concept.id, value[1].strip('"')) for value in values if len(value) > 1]
    for one, other in related:
        found.relate(one, other)
    found.unread["definitions of relations"] = sum(stanza.kind == "typedef" for stanza in body)
    return found.taxonomy()


def _check(term: Stanza, path: Path) -> None:
    """Only what would cost a concept, its name or a link is a fault."""
    if not term.id:
        raise SuchasError(
            f"{path} cannot be read as OBO: the stanza at line {term.lines[0].number} has no id. Add one."
        )
    for line in term.tagged(""):
        if tag := _WITHOUT_COLON.match(line.source):
            raise SuchasError(f"{path} cannot be read as OBO: line {line.number} has no colon after {tag[1]}. Add one.")
    if len(ids := term.tagged("id")) > 1:
        raise SuchasError(f"{path} cannot be read as OBO: line {ids[1].number} is a second id. Put [Term] above it.")


def _describe(concept: Concept, line: Line, unread: Counter[str]) -> None:
    if line.tag == "synonym" and line.sources:
        unread["sources of synonyms"] += 1
    match line.tag:
        case "name":
            concept.label = line.text or concept.label
        case "def":
            concept.notes["definition"] = line.quoted[0]
            concept.annotations += tuple(Annotation(DEFINITION_SOURCE, source) for source in line.sources)
        case "comment":
            concept.notes["scopeNote"] = line.text
        case "synonym" | "exact_synonym" if scope_of(line) == "EXACT":
            concept.other_labels += (line.quoted[0],)
        case "property_value" if (name := line.id.removeprefix(SKOS)) in NOTES and name not in concept.notes:
            concept.notes[name] = line.quoted[0]
        case "" | "id" | "is_a" | "instance_of" if "gci_relation" not in line.value:
            pass
        case "property_value" if line.id == f"{SKOS}related":
            pass
        case _ if annotation := annotation_of(line):
            concept.annotations += (annotation,)
            concept.other_labels += (annotation.value,) * bool(_NAME_TYPE.match(line.quoted[1]))
        case _:
            unread[f"lines of the tag {line.tag}"] += 1


def _deprecated(term: Stanza, unread: Counter[str]) -> Deprecated:
    concept = Concept(term.id, term.id, term.id)
    for line in term.lines:
        if line.tag not in ("is_obsolete", "replaced_by"):
            _describe(concept, line, unread)
    said = [Annotation(SKOS + name, note) for name, note in concept.notes.items()]
    said += [Annotation(f"{OBO}hasExactSynonym", label) for label in concept.other_labels]
    replacements = tuple(line.id for line in term.tagged("replaced_by"))
    return Deprecated(term.id, term.id, concept.label, replacements, (*said, *concept.annotations))


def write_obo(taxonomy: Taxonomy, path: Path, base: str = BASE_IRI) -> None:
    lines = [
        "format-version: 1.4",
        "default-namespace: taxonomy",
        f"idspace: {OWN_PREFIX} {base}",
        "ontology: taxonomy",
    ]
    if taxonomy.title:
        lines.append(f"property_value: {_TITLE} {quoted(taxonomy.title)} xsd:string")
    for old in taxonomy.deprecated:
        lines += ["", *stanza(as_concept(old)), *obsoleting(old)]
    # Instances come last, since some parsers stop at the first.
    for concept in sorted(taxonomy, key=lambda concept: (concept.instance and not concept.narrower, concept.id)):
        lines += ["", *stanza(concept)]
    path.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


def stanza(concept: Concept) -> Iterator[str]:
    individual, notes = concept.instance and not concept.narrower, notes_of(concept)
    yield "[Instance]" if individual else "[Term]"
    yield f"id: {obo_id(concept.id)}"
    yield f"name: {escaped(concept.label)}"
    sources = [each for each in concept.annotations if each.property == DEFINITION_SOURCE and "definition" in notes]
    if "definition" in notes:
        yield f"def: {quoted(notes.pop('definition'))} [{', '.join(reference(each.value) for each in sources)}]"
    if "scopeNote" in notes:
        yield f"comment: {escaped(notes.pop('scopeNote'))}"
    yield from (f"synonym: {quoted(label)} EXACT []" for label in concept.other_labels)
    yield from (f"property_value: {SKOS}{name} {quoted(note)} xsd:string" for name, note in notes.items())
    yield from (f"property_value: {SKOS}related {obo_id(other.id)}" for other in concept.related)
    for annotation in (each for each in concept.annotations if each not in sources):
        yield from lines_of(annotation)
    for link in concept.broader:
        yield from (f"property_value: {_COMMENT} {quoted(sentence)} xsd:string" for sentence in quotes(link))
    for link in concept.broader:
        yield f"{'instance_of' if individual else 'is_a'}: {obo_id(link.broader.id)} ! {escaped(link.broader.label)}"


def obsoleting(old: Deprecated) -> Iterator[str]:
    yield "is_obsolete: true"
    tag = "replaced_by" if len(old.replacements) == 1 else "consider"
    yield from (f"{tag}: {obo_id(id)}" for id in old.replacements)
