"""OBO 1.4."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import fastobo

from suchas.corpus.decoding import decode
from suchas.formats.assembly import NOTES, Assembly
from suchas.formats.iris import BASE_IRI, OBO_ID, is_iri
from suchas.formats.selection import notes_of, quotes
from suchas.formats.sheets import reading
from suchas.model.errors import SuchasError
from suchas.model.taxonomy import Concept, Taxonomy
from suchas.model.versions import Deprecated

_PREFIX = "TAX"
_INSTANCE = "subset: instance"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_TITLE = "http://purl.org/dc/terms/title"
_COMMENT = "http://www.w3.org/2000/01/rdf-schema#comment"


def read_obo(path: Path) -> Any:
    """The whole file as a `fastobo.doc.OboDoc`.

    fastobo shows no clause of an [Instance], so each comes as a term in the subset "instance".
    """
    with reading(path) as content:
        text = re.sub("\r\n?", "\n", decode(content))
    text = re.sub(r"(?m)^\[Instance\]\s*(id:.*)", rf"[Term]\n\1\n{_INSTANCE}", text).replace(
        "\ninstance_of:", "\nis_a:"
    )
    try:
        return fastobo.loads(text.rstrip() + "\n", threads=1)
    except (SyntaxError, ValueError) as error:
        raise SuchasError(f"{path} cannot be read as OBO: {error}. Mend it there.") from error


def obo_taxonomy(document: Any) -> Taxonomy:
    found, related = Assembly(), []
    for clause in document.header:
        if clause.raw_tag() == "property_value" and str(clause.property_value.relation) == _TITLE:
            found.title = str(clause.property_value.value)
    for frame in document:
        obsolete = any(clause.raw_tag() == "is_obsolete" and clause.raw_value() == "true" for clause in frame)
        if isinstance(frame, fastobo.typedef.TypedefFrame) or (obsolete and not _placed(frame)):
            continue
        concept = found.concept(str(frame.id))
        for clause in frame:
            match clause.raw_tag():
                case "name":
                    concept.label = clause.name.strip()
                case "def":
                    concept.notes["definition"] = clause.definition
                case "comment":
                    concept.notes["scopeNote"] = clause.comment.strip()
                case "synonym" if clause.synonym.scope == "EXACT":
                    concept.other_labels += (clause.synonym.desc,)
                case "is_a":
                    found.link(concept.id, clause.raw_value())
                case "subset":
                    concept.instance |= str(clause) == _INSTANCE
                case "property_value":
                    name, value = str(clause.property_value.relation).removeprefix(_SKOS), clause.property_value.value
                    if name == "related":
                        related.append((concept.id, str(value)))
                    elif name in NOTES:
                        concept.notes[name] = str(value)
    for one, other in related:
        found.relate(one, other)
    return found.taxonomy()


def _placed(frame: Any) -> bool:
    return any(clause.raw_tag() == "is_a" for clause in frame)


def write_obo(taxonomy: Taxonomy, path: Path, base: str = BASE_IRI) -> None:
    lines = ["format-version: 1.4", "default-namespace: taxonomy", f"idspace: {_PREFIX} {base}", "ontology: taxonomy"]
    if taxonomy.title:
        lines.append(f"property_value: {_TITLE} {_quoted(taxonomy.title)} xsd:string")
    for old in taxonomy.deprecated:
        lines += ["", *stanza(Concept(old.id, old.key, old.label)), *obsoleting(old)]
    # Instances come last, since some parsers stop at the first.
    for concept in sorted(taxonomy, key=lambda concept: (concept.instance and not concept.narrower, concept.id)):
        lines += ["", *stanza(concept)]
    path.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


def stanza(concept: Concept) -> Iterator[str]:
    individual, notes = concept.instance and not concept.narrower, notes_of(concept)
    yield "[Instance]" if individual else "[Term]"
    yield f"id: {obo_id(concept.id)}"
    yield f"name: {_escaped(concept.label)}"
    if "definition" in notes:
        yield f"def: {_quoted(notes.pop('definition'))} []"
    if "scopeNote" in notes:
        yield f"comment: {_escaped(notes.pop('scopeNote'))}"
    yield from (f"synonym: {_quoted(label)} EXACT []" for label in concept.other_labels)
    yield from (f"property_value: {_SKOS}{name} {_quoted(note)} xsd:string" for name, note in notes.items())
    yield from (f"property_value: {_SKOS}related {obo_id(other.id)}" for other in concept.related)
    for link in concept.broader:
        yield from (f"property_value: {_COMMENT} {_quoted(sentence)} xsd:string" for sentence in quotes(link))
    for link in concept.broader:
        yield f"{'instance_of' if individual else 'is_a'}: {obo_id(link.broader.id)} ! {_escaped(link.broader.label)}"


def obsoleting(old: Deprecated) -> Iterator[str]:
    yield "is_obsolete: true"
    tag = "replaced_by" if len(old.replacements) == 1 else "consider"
    yield from (f"{tag}: {obo_id(id)}" for id in old.replacements)


def obo_id(id: str) -> str:
    return id if OBO_ID.fullmatch(id) or is_iri(id) else f"{_PREFIX}:{quote(id, safe='')}"


def _escaped(text: str, marks: str = r"[\\!{}]") -> str:
    return re.sub(r"\r\n?|\n", r"\\n", re.sub(marks, r"\\\g<0>", text))


def _quoted(text: str) -> str:
    return '"' + _escaped(text, r'[\\"]') + '"'
