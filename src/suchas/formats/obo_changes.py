"""Changes to an OBO file, made line by line, so that all its other lines stay as they are."""

import re
from collections import defaultdict
from pathlib import Path

from suchas.corpus.decoding import decode
from suchas.formats.changes import Changes
from suchas.formats.obo import obo_id, obsoleting, stanza
from suchas.model.taxonomy import Concept

_STANZA = re.compile(r"^(?=\[\w+\][ \t]*$)", re.MULTILINE)
_ID = re.compile(r"^id:\s*(\S+)", re.MULTILINE)


def write_changed(source: Path, changes: Changes, path: Path, base: str, alone: bool) -> None:
    """The whole of `source` with the changes, or the new stanzas and lines `alone`."""
    added, taken = _lines(changes)
    header, *stanzas = _STANZA.split(decode(source.read_bytes()).replace("\r\n", "\n"))
    parts = ["format-version: 1.4" if alone else header.rstrip()]
    own = {found[1] for text in stanzas if (found := _ID.search(text))}
    gone = [old for old in changes.deprecated if old.id not in own]
    if changes.concepts or gone:
        idspace = f"idspace: {obo_id('c').partition(':')[0]} "
        parts[0] += "" if idspace in parts[0] else f"\n{idspace}{base}"
    for text in stanzas:
        id = found[1] if (found := _ID.search(text)) else ""
        lines = [line for line in text.rstrip().split("\n") if not f"{' '.join(line.split())} ".startswith(taken[id])]
        if added[id] or not alone:
            parts.append("\n".join([*([lines[0], f"id: {id}"] if alone else lines), *added[id]]))
    for concept in changes.concepts:
        concept.instance = False  # most tools for OBO read terms alone
        parts.append("\n".join(stanza(concept)))
    parts += ["\n".join([*stanza(Concept(old.id, old.key, old.label)), *obsoleting(old)]) for old in gone]
    path.write_text("\n\n".join(parts).lstrip() + "\n", "utf-8", newline="\n")


def _lines(changes: Changes) -> tuple[dict[str, list[str]], dict[str, tuple[str, ...]]]:
    """By id: the lines to add, and the beginnings of those to take out."""
    added: dict[str, list[str]] = defaultdict(list)
    taken: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for link in changes.links:
        added[link.narrower.id] += list(stanza(Concept("", "", "", instance=link.narrower.instance, broader=[link])))[
            3:
        ]
    for id, label in changes.labels:
        added[id] += list(stanza(Concept("", "", "", (label,))))[3:]
    for id, name, note in changes.notes:
        added[id] += list(stanza(Concept("", "", "", notes={name: note})))[3:]
        taken[id] += {"definition": ("def:",), "scopeNote": ("comment:",)}.get(name, ())  # a term has one of each
    for id, _, label in changes.names:
        added[id] += list(stanza(Concept("", "", label)))[2:]
        taken[id] += ("name:",)
    for narrower, broader in changes.dropped:
        taken[narrower] += (f"is_a: {broader} ", f"instance_of: {broader} ")
    for old in changes.deprecated:
        added[old.id] += obsoleting(old)
    return added, taken
