"""Small questions to the stored tree, each answered from an index, so that nothing has to load the whole of it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from suchas.store.drafts import lines
from suchas.store.trees import folded

_NODE = "c.id, c.key, c.label, c.size, c.children, c.instance, c.documents"
_ORDER = "c.size DESC, c.documents DESC, c.key"
_PAIR = "o.confidence, o.basis, o.documents, o.accepted, o.verdict"


@dataclass
class Node:
    """A concept in brief. `size` counts all the concepts below it, and `children` those directly below."""

    id: str
    key: str
    label: str
    size: int
    children: int
    instance: bool
    documents: int


@dataclass
class Neighbour:
    """A concept, with the link that leads to it. A top concept has none, and so no confidence."""

    concept: Node
    confidence: float | None = None
    basis: str = ""
    documents: int = 0
    accepted: bool = False
    verdict: str = ""


@dataclass
class Hit:
    concept: Node
    matched: str  # the other label that matched, if it was not the preferred one
    parent: str


@dataclass
class Details:
    other_labels: list[str]
    quoted_definition: str
    notes: dict[str, str]
    related: list[Node]


def _node(row: Sequence[Any]) -> Node:
    return Node(row[0], row[1], row[2], row[3], row[4], bool(row[5]), row[6])


def _neighbour(row: Sequence[Any]) -> Neighbour:
    return Neighbour(_node(row), row[7], row[8], row[9], bool(row[10]), row[11])


def concept_by_id(db: Connection, id: str) -> Node | None:
    row = db.execute(f"SELECT {_NODE} FROM concepts c WHERE id = ?", (id,)).fetchone()
    return _node(row) if row else None


def concept_by_key(db: Connection, key: str) -> Node | None:
    row = db.execute(f"SELECT {_NODE} FROM concepts c WHERE key = ?", (key,)).fetchone()
    return _node(row) if row else None


def details(db: Connection, key: str) -> Details:
    query = "SELECT other_labels, definition, notes, related FROM concepts WHERE key = ?"
    others, definition, notes, related = db.execute(query, (key,)).fetchone()
    nodes = filter(None, (concept_by_key(db, other) for other in lines(related)))
    return Details(list(lines(others)), definition, json.loads(notes), list(nodes))


def top(db: Connection, offset: int, limit: int) -> list[Neighbour]:
    query = f"SELECT {_NODE} FROM concepts c WHERE parents = 0 ORDER BY {_ORDER} LIMIT ? OFFSET ?"
    return [Neighbour(_node(row)) for row in db.execute(query, (limit, offset))]


def children(db: Connection, key: str, offset: int, limit: int) -> list[Neighbour]:
    query = f"""
        SELECT {_NODE}, {_PAIR} FROM outcomes o JOIN concepts c ON c.key = o.narrower
        WHERE o.broader = ? AND o.status = 'linked' ORDER BY {_ORDER} LIMIT ? OFFSET ?
    """
    return list(map(_neighbour, db.execute(query, (key, limit, offset))))


def parents(db: Connection, key: str) -> list[Neighbour]:
    query = f"""
        SELECT {_NODE}, {_PAIR} FROM outcomes o JOIN concepts c ON c.key = o.broader
        WHERE o.narrower = ? AND o.status = 'linked' ORDER BY o.confidence DESC, c.key
    """
    return list(map(_neighbour, db.execute(query, (key,))))


def paths(db: Connection, concept: Node, most: int) -> list[list[Node]]:
    """The ways from the top down to a concept, without it; that of the surest links first."""
    found: list[list[Node]] = []
    waiting = [[concept]]
    while waiting and len(found) < most:
        path = waiting.pop()
        above = parents(db, path[0].key)
        waiting += [[parent.concept, *path] for parent in reversed(above)]
        if not above:
            found.append(path[:-1])
    return found


def parent_keys(db: Connection, key: str) -> list[tuple[str, int]]:
    """Each with whether the link is accepted."""
    return db.execute(
        "SELECT broader, accepted FROM outcomes WHERE narrower = ? AND status = 'linked'", (key,)
    ).fetchall()


def ancestor_keys(db: Connection, key: str) -> set[str]:
    """The key, and every key above it."""
    query = """
        WITH RECURSIVE above (key) AS (
            VALUES (?) UNION SELECT broader FROM outcomes JOIN above ON narrower = key WHERE status = 'linked'
        ) SELECT key FROM above
    """
    return {found for (found,) in db.execute(query, (key,))}


BRANCH = """
    WITH RECURSIVE branch (key) AS (
        VALUES (:root) UNION SELECT narrower FROM outcomes JOIN branch ON broader = key WHERE status = 'linked'
    )
"""


def links_into_branch(db: Connection, key: str) -> list[tuple[str, str]]:
    """The links from each concept of the branch to its parents, inside the branch or not."""
    query = f"{BRANCH} SELECT narrower, broader FROM branch JOIN outcomes ON narrower = key WHERE status = 'linked'"
    return db.execute(query, {"root": key}).fetchall()


def search(db: Connection, text: str, limit: int) -> list[Hit]:
    """Whole labels first, then those that begin with the text, those with a word that does, and the rest."""
    words = folded(text).split()[:12]
    if not words:
        return []
    query = f"""
        SELECT {_NODE}, other_labels FROM concepts c WHERE {" AND ".join(["instr(search, ?)"] * len(words))}
        ORDER BY NOT instr(search, ?), NOT instr(search, ?), NOT instr(search, ?), c.size + c.documents DESC, c.key
        LIMIT ?
    """
    phrase, hits = " ".join(words), []
    for row in db.execute(query, (*words, f"\n{phrase}\n", f"\n{phrase}", f" {phrase}", limit)):
        node = _node(row)
        matching = [label for label in (node.label, *lines(row[7])) if all(word in folded(label) for word in words)]
        best = min(matching, key=lambda label: folded(label) != phrase, default=node.label)
        above = parents(db, node.key)
        hits.append(Hit(node, "" if best == node.label else best, above[0].concept.label if above else ""))
    return hits


def key_labelled(db: Connection, label: str) -> str | None:
    """The concept with that label in any case: an exact preferred label first, then the most frequent."""
    query = "SELECT key, label, other_labels FROM concepts WHERE instr(search, ?) ORDER BY frequency DESC, key"
    rows = db.execute(query, [f"\n{folded(label)}\n"]).fetchall()
    best = min(rows, key=lambda row: (row[1] != label, label not in lines(row[2])), default=None)
    return best[0] if best else None


def first_label(db: Connection, key: str) -> str | None:
    """The label that the run gave a key; or that of a concept which has outlived its term."""
    query = "SELECT label FROM terms WHERE key = ?1 UNION ALL SELECT label FROM concepts WHERE key = ?1"
    row = db.execute(query, (key,)).fetchone()
    return row[0] if row else None


def is_term(db: Connection, key: str) -> bool:
    return db.execute("SELECT 1 FROM terms WHERE key = ?", (key,)).fetchone() is not None


def other_labels(db: Connection, key: str) -> tuple[str, ...]:
    query = "SELECT other_labels FROM concepts WHERE key = ?1 UNION ALL SELECT variants FROM terms WHERE key = ?1"
    row = db.execute(query, (key,)).fetchone()
    return lines(row[0]) if row else ()


def nearest(db: Connection, text: str, count: int = 5) -> list[str]:
    from rapidfuzz import fuzz, process

    labels = [label for (label,) in db.execute("SELECT label FROM concepts")]
    found = process.extract(text, labels, scorer=fuzz.ratio, processor=str.casefold, limit=count, score_cutoff=55)
    return [label for label, _, _ in found]
