"""Store and read the arranged tree."""

import json
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from suchas.model.decisions import Named
from suchas.model.draft import Keys, Outcome, Pair
from suchas.model.taxonomy import Concept
from suchas.store.drafts import lines, read_link
from suchas.store.patches import Patch, Row, difference, replacing, rows_of

# The keys of the concept `:root` and of all that is below it.
BRANCH = """
    WITH RECURSIVE branch (key) AS (
        VALUES (:root) UNION SELECT narrower FROM outcomes JOIN branch ON broader = key WHERE status = 'linked'
    )
"""


@dataclass
class Tree:
    """The rows of the keys `among`, or without those, of the whole tree."""

    concepts: list[Concept]
    outcomes: list[Outcome]  # by their narrower term
    among: Collection[str] | None = None
    title: str = ""
    children: Mapping[str, int] = field(default_factory=dict)
    verdicts: Mapping[Keys, str] = field(default_factory=dict)
    worths: Mapping[Keys, float] = field(default_factory=dict)
    subjects: list[str] = field(default_factory=list)  # the top concepts in their order, for a passing view

    @property
    def links(self) -> list[Pair]:
        return [outcome.pair for outcome in self.outcomes if outcome.status == "linked"]


class Stamp(NamedTuple):
    revision: int  # the last change that the stored tree holds
    edition: int
    title: str
    shape: int  # rises when links or labels change
    counted: int  # the shape for which the concepts' documents were counted


def stamp(db: Connection) -> Stamp:
    return Stamp(*db.execute("SELECT revision, edition, title, shape, counted FROM arrangement").fetchone())


def folded(text: str) -> str:
    """Text as a search compares it: without case, accents or hyphens."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return text.casefold().replace("-", " ")


def concepts_patch(db: Connection, tree: Tree) -> Patch:
    """What turns the stored concepts into those of `tree`. After a verdict that is a few rows."""
    parents, children, among = Counter(link.narrower for link in tree.links), tree.children, tree.among

    def concept_row(c: Concept) -> Row:
        others, related = "\n".join(c.other_labels), "\n".join(other.key for other in c.related)
        said = c.id, c.key, c.label, others, c.definition, c.instance, c.frequency, c.documents, c.size
        notes = json.dumps(c.notes, sort_keys=True) if c.notes else "{}"
        return *said, notes, related, parents[c.key], children[c.key], folded(f"\n{c.label}\n{others}\n")

    local = ((c.key, label) for c in tree.concepts for label in c.local_labels)
    return [
        *difference("concepts", ["id"], rows_of(db, "concepts", "key", among), map(concept_row, tree.concepts)),
        *replacing(db, "local_labels", ["key", "label"], local, among),
    ]


def outcome_rows(tree: Tree) -> Iterator[Row]:
    for outcome in tree.outcomes:
        pair, keys = outcome.pair, outcome.pair.keys
        reviewed = tree.verdicts.get(keys, ""), tree.worths.get(keys, 0.0)
        yield (
            *keys,
            pair.confidence,
            pair.basis,
            pair.documents,
            outcome.reason,
            pair.accepted,
            outcome.status,
            *reviewed,
            pair.topic,
            pair.model,
        )


def load_concepts(db: Connection, among: Collection[str] | None = None) -> list[Concept]:
    """All, or those with these keys. A related concept that is not `among` them has only its key."""
    concepts, related = {}, {}
    for id, key, label, others, definition, instance, *rest in rows_of(db, "concepts", "key", among):
        frequency, documents, size, notes, keys = rest[:5]
        concepts[key] = Concept(id, key, label, lines(others), definition, bool(instance), frequency, documents, size)
        if notes != "{}" or keys:
            concepts[key].notes, related[key] = json.loads(notes), lines(keys)
    for key, keys in related.items():
        concepts[key].related = [concepts.get(other) or Concept("", other, "") for other in keys]
    for key, label, *_ in rows_of(db, "local_labels", "key", among):
        concepts[key].local_labels += (label,)
    return list(concepts.values())


def link_keys(db: Connection) -> set[Keys]:
    return set(db.execute("SELECT narrower, broader FROM outcomes INDEXED BY links WHERE status = 'linked'"))


def load_links(db: Connection) -> list[Pair]:
    query = """
        SELECT narrower, broader, confidence, basis, documents, '', accepted, topic, model
        FROM outcomes WHERE status = 'linked'
    """
    return list(map(read_link, db.execute(query)))


def load_outcomes(db: Connection, narrower: str | None = None) -> list[Outcome]:
    """What became of every pair, or of those of one narrower term."""
    query = "SELECT * FROM outcomes" + (" WHERE narrower = ?" if narrower else "")
    return [Outcome(read_link(row), row[7], row[5]) for row in db.execute(query, [narrower] if narrower else [])]


def load_labels(db: Connection) -> dict[str, str]:
    """The label of every key of the draft and of the decisions."""
    return dict(db.execute("SELECT key, label FROM terms")) | dict(db.execute("SELECT key, label FROM edited_terms"))


def merged_keys(db: Connection) -> dict[str, str]:
    """The key that now stands for each merged one."""
    return dict(db.execute("SELECT key, target FROM edited_terms WHERE target != key"))


def named(db: Connection, key: str) -> Named | None:
    """The term that stands for `key` now, with its label."""
    query = """
        SELECT target, label FROM edited_terms WHERE key = ?1 UNION ALL
        SELECT key, label FROM terms WHERE key = ?1 UNION ALL
        SELECT coalesce(e.target, t.key), coalesce(e.label, t.label)
        FROM aliases a JOIN terms t USING (key) LEFT JOIN edited_terms e USING (key) WHERE alias = ?1
    """
    row = db.execute(query, (key,)).fetchone()
    return Named(*row) if row else None


def outcome_of(db: Connection, narrower: str, broader: str) -> tuple[Outcome, str] | None:
    """With the verdict on it, if any."""
    row = db.execute("SELECT * FROM outcomes WHERE narrower = ? AND broader = ?", (narrower, broader)).fetchone()
    return (Outcome(read_link(row), row[7], row[5]), row[8]) if row else None
