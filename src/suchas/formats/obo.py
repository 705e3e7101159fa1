"""OBO: 1.4 is written, and 1.2 is read too."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from suchas.formats.assembly import NOTES, Assembly
from suchas.formats.iris import BASE_IRI, OWN_PREFIX, obo_id
from suchas.formats.obo_stanzas import Line, Stanza, escaped, quoted, stanzas
from suchas.formats.obo_tags import annotation_of, lines_of, reference, scope_of
from suchas.formats.properties import DEFINITION_SOURCE, OBO, SKOS
from suchas.formats.selection import as_concept, notes_of, quotes
from suchas.model.annotations import Annotation
from suchas.model.errors import SuchasError
from suchas.model.taxonomy import Concept, Link, Taxonomy
from suchas.model.versions import Deprecated

INSTANCES = "instance"  # the subset of the terms that are instances
_LINK_TAGS = ("is_a", "instance_of")
_WITHOUT_COLON = re.compile(r"\s*(is_a|instance_of|name) +\S")
_NAME_TYPE = re.compile(r"RELATED \S*(?:scientific|common)[_ ]?name", re.IGNORECASE)
_TITLE = "http://purl.org/dc/terms/title"
_COMMENT = "http://www.w3.org/2000/01/rdf-schema#comment"


def obo_taxonomy(text: str, path: Path) -> Taxonomy:
    found, related = Assembly(), []
    header, *body = stanzas(text)
    found.title = next((line.quoted[0] for line in header.lines if is_title(line)), "")
    for term in (term for term in body if term.kind in ("term", "instance")):
        _check(term, path)
        # With a gci_relation, a link holds only in some species or places.
        broader = [line.id for line in term.tagged(*_LINK_TAGS) if line.id and "gci_relation" not in line.value]
        if not broader and any(line.text.lower() == "true" for line in term.tagged("is_obsolete")):
            found.deprecated.append(_deprecated(term, found.unread))
            continue
        concept = found.concept(term.id)
        concept.instance |= term.kind == "instance" or any(line.id == INSTANCES for line in term.tagged("subset"))
        for line in term.lines:
            _describe(concept, line, found.unread)
        for id in broader:
            found.link(concept.id, id)
        related += [(concept.id, other) for other in map(related_id, term.lines) if other]
    for one, other in related:
        found.relate(one, other)
    found.unread["definitions of relations"] = sum(stanza.kind == "typedef" for stanza in body)
    return found.taxonomy()


def is_title(line: Line) -> bool:
    return line.tag == "property_value" and line.id == _TITLE


def related_id(line: Line) -> str:
    """That of the concept that the line relates its own to, if it is such a line."""
    words = line.value.split() if line.tag == "property_value" else []
    return words[1].strip('"') if len(words) > 1 and words[0] == f"{SKOS}related" else ""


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
        case "subset" if line.id == INSTANCES:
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
        lines.append(title_line(taxonomy.title))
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
    yield from (note_line(name, notes.pop(name), sources) for name in ("definition", "scopeNote") if name in notes)
    yield from map(synonym_line, concept.other_labels)
    yield from (note_line(name, note) for name, note in notes.items())
    yield from (related_line(other.id) for other in concept.related)
    for annotation in (each for each in concept.annotations if each not in sources):
        yield from lines_of(annotation)
    yield from link_lines(concept.broader, individual)


def title_line(title: str) -> str:
    return f"property_value: {_TITLE} {quoted(title)} xsd:string"


def note_line(name: str, text: str, sources: Sequence[Annotation] = ()) -> str:
    if name == "definition":
        return f"def: {quoted(text)} [{', '.join(reference(each.value) for each in sources)}]"
    if name == "scopeNote":
        return f"comment: {escaped(text)}"
    return f"property_value: {SKOS}{name} {quoted(text)} xsd:string"


def synonym_line(label: str) -> str:
    return f"synonym: {quoted(label)} EXACT []"


def related_line(id: str) -> str:
    return f"property_value: {SKOS}related {obo_id(id)}"


def link_lines(links: Sequence[Link], individual: bool) -> Iterator[str]:
    for link in links:
        yield from (f"property_value: {_COMMENT} {quoted(sentence)} xsd:string" for sentence in quotes(link))
    for link in links:
        tag = f"property_value: {SKOS}broader" if link.topic else "instance_of:" if individual else "is_a:"
        yield f"{tag} {obo_id(link.broader.id)} ! {escaped(link.broader.label)}"


def obsoleting(old: Deprecated) -> Iterator[str]:
    yield "is_obsolete: true"
    tag = "replaced_by" if len(old.replacements) == 1 else "consider"
    yield from (f"{tag}: {obo_id(id)}" for id in old.replacements)
