"""VocabularyChanges to an OBO file, made line by line, so that all its other lines stay as they are."""

import re
from collections import defaultdict
from pathlib import Path

from suchas.corpus.decoding import decode
from suchas.formats.changes import VocabularyChanges
from suchas.formats.iris import OWN_PREFIX, obo_id
from suchas.formats.obo import LINK_TAGS, obsoleting, stanza
from suchas.formats.obo_stanzas import Line, stanzas
from suchas.formats.obo_tags import lines_of
from suchas.formats.selection import as_concept
from suchas.model.taxonomy import Concept


def write_changed(source: Path, changes: VocabularyChanges, path: Path, base: str, alone: bool) -> None:
    """The whole of `source` with the changes, or the new stanzas and lines `alone`."""
    text = decode(source.read_bytes())
    end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    header, *body = stanzas(text if text.endswith(("\n", "\r")) else text + end)
    header = stanzas(f"format-version: 1.4{end}")[0] if alone else header
    added, taken = _lines(changes)
    own = {term.id for term in body}
    gone = [old for old in changes.deprecated if old.id not in own]
    prefixes = {obo_id(each.id).partition(":")[0] for each in [*changes.concepts, *map(as_concept, gone)]}
    undeclared = OWN_PREFIX in prefixes - {line.id for line in header.tagged("idspace")}
    parts = _with_added(header.lines, [f"idspace: {OWN_PREFIX} {base}"] if undeclared else [], end)
    new = []
    for term in body:
        id = term.id
        if not alone:
            kept = [line for line in term.lines if _statement(line) not in taken.get(id, ())]
            parts += _with_added(kept, added.pop(id, []), end)
        elif added.get(id):
            new.append([f"[{term.kind.title()}]", f"id: {id}", *added.pop(id)])
    for concept in changes.concepts:
        concept.instance = False  # most tools for OBO read terms alone
        new.append(list(stanza(concept)))
    new += [[*stanza(as_concept(old)), *obsoleting(old)] for old in gone]
    parts += [end.join(["", *lines, ""]) for lines in new]
    path.write_text("".join(parts), "utf-8", newline="")


def _statement(line: Line) -> tuple[str, str]:
    """Its tag and, for a link, where it leads."""
    return line.tag, line.id if line.tag in LINK_TAGS else ""


def _with_added(lines: list[Line], added: list[str], end: str) -> list[str]:
    """They go after the last tagged line, since blank lines and comments after that lead to the next stanza."""
    at = max((at + 1 for at, line in enumerate(lines) if line.tag), default=0)
    sources = [line.source for line in lines]
    return [*sources[:at], *(line + end for line in added), *sources[at:]]


def _lines(changes: VocabularyChanges) -> tuple[dict[str, list[str]], dict[str, set[tuple[str, str]]]]:
    """By id: the lines to add, and the statements to take out."""
    added: dict[str, list[str]] = defaultdict(list)
    taken: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for link in changes.links:
        added[link.narrower.id] += list(stanza(Concept("", "", "", instance=link.narrower.instance, broader=[link])))[
            3:
        ]
    for id, label in changes.labels:
        added[id] += list(stanza(Concept("", "", "", (label,))))[3:]
    for id, name, note in changes.notes:
        added[id] += list(stanza(Concept("", "", "", notes={name: note})))[3:]
        if tag := {"definition": "def", "scopeNote": "comment"}.get(name):  # a term has one of each
            taken[id].add((tag, ""))
    for id, annotation in changes.annotations:
        added[id] += lines_of(annotation)
    for id, _, label in changes.names:
        added[id] += list(stanza(Concept("", "", label)))[2:]
        taken[id].add(("name", ""))
    for narrower, broader in changes.dropped:
        taken[narrower] |= {(tag, broader) for tag in LINK_TAGS}
    for old in changes.deprecated:
        added[old.id] += obsoleting(old)
    return added, taken
