"""Releases, and the taxonomy as it was before the last build: copies of the stored tree."""

import json
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from suchas.model.draft import Pair, Term
from suchas.model.versions import Release
from suchas.store.decisions import now
from suchas.store.drafts import lines
from suchas.store.patches import Row

BEFORE_BUILD = 0  # the number of the copy that each build replaces
_LAST = "(SELECT max(number) FROM releases WHERE number > 0)"


class Parent(NamedTuple):
    key: str
    label: str
    worth: float  # of a verdict on the link to it


class Placed(NamedTuple):
    key: str
    label: str
    supported: bool
    parents: dict[str, Parent]  # by the id that stands for each now


def save(db: Connection, name: str, author: str = "", base_iri: str = "") -> None:
    """Copy the stored tree. Without a name, it replaces the copy from before the last build."""
    (number,) = db.execute(f"SELECT coalesce({_LAST}, 0) + 1").fetchone() if name else (BEFORE_BUILD,)
    for table in ("released_concepts", "released_links"):
        db.execute(f"DELETE FROM {table} WHERE release = ?", (number,))
    columns = "id, key, label, other_labels, instance, key NOT IN unsupported"
    concepts = db.execute(f"INSERT INTO released_concepts SELECT ?, {columns} FROM concepts", (number,)).rowcount
    linked = "narrower, broader, basis FROM outcomes WHERE status = 'linked'"
    links = db.execute(f"INSERT INTO released_links SELECT ?, {linked}", (number,)).rowcount
    row = number, name, now(), author, concepts, links, base_iri
    db.execute("INSERT OR REPLACE INTO releases VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def load(db: Connection) -> list[Release]:
    """The newest release first, and the copy from before the last build last."""
    return [Release(*row) for row in db.execute("SELECT * FROM releases ORDER BY number DESC")]


def last(db: Connection) -> Release | None:
    return next((release for release in load(db) if release.name), None)


def last_terms(db: Connection) -> dict[str, Term]:
    """The concepts of the last release, by id."""
    query = f"SELECT id, key, label, other_labels, instance FROM released_concepts WHERE release = {_LAST}"
    return {
        id: Term(key, label, variants=lines(others), instance=bool(instance))
        for id, key, label, others, instance in db.execute(query)
    }


def last_links(db: Connection) -> list[Pair]:
    """The links of the last release, with no confidence."""
    query = f"SELECT narrower, broader, basis FROM released_links WHERE release = {_LAST}"
    return [Pair(narrower, broader, 0.0, basis) for narrower, broader, basis in db.execute(query)]


def gone(db: Connection) -> list[tuple[str, str, str]]:
    """The id, key and label of each concept that any release had and the tree has not."""
    query = """
        SELECT id, key, label, max(release) FROM released_concepts
        WHERE release > 0 AND id NOT IN (SELECT id FROM concepts) GROUP BY id
    """
    return [row[:3] for row in db.execute(query)]


def current_keys(db: Connection) -> dict[str, str]:
    """For each released key that the draft has only as an alias, the key of its term."""
    query = """
        SELECT alias, key FROM aliases WHERE alias NOT IN (SELECT key FROM terms) AND EXISTS (
            SELECT 1 FROM releases CROSS JOIN released_concepts r ON r.release = number AND r.key = alias
        )
    """
    return dict(db.execute(query))


def compared(db: Connection, release: int) -> tuple[dict[str, Placed], dict[str, Placed]]:
    """By id, the concepts that may differ: as the release had them, and as they are now."""
    keys = {key for (key,) in db.execute("SELECT key FROM unsupported")}
    for columns, stored, copied in (
        ("key, id, label", "concepts NOT INDEXED", "released_concepts"),
        ("narrower, broader", "outcomes INDEXED BY links WHERE status = 'linked'", "released_links"),
    ):
        # As one string each, the rows come many times as fast.
        joined = f"SELECT group_concat({columns.replace(',', ' || char(31) ||')}, char(30)) FROM"
        both = db.execute(f"SELECT ({joined} {stored}), ({joined} {copied} WHERE release = ?)", [release]).fetchone()
        one, other = (set((text or "").split("\x1e")) for text in both)
        keys |= {row.partition("\x1f")[0] for row in one ^ other}
    before = """
        SELECT low.id, low.key, low.label, low.supported, coalesce(target, high.id), high.key, high.label, 0
        FROM json_each(?1) chosen CROSS JOIN released_concepts low ON (low.release, low.key) = (?2, chosen.value)
        LEFT JOIN released_links l ON (l.release, l.narrower) = (?2, low.key)
        LEFT JOIN released_concepts high ON (high.release, high.key) = (?2, l.broader)
        LEFT JOIN redirects ON redirects.id = high.id
    """
    after = """
        SELECT low.id, low.key, low.label, low.key NOT IN unsupported, high.id, high.key, high.label, worth
        FROM json_each(?1) chosen CROSS JOIN concepts low ON low.key = chosen.value
        LEFT JOIN outcomes ON narrower = low.key AND status = 'linked' LEFT JOIN concepts high ON high.key = broader
    """
    chosen = json.dumps(sorted(keys))
    return _placed(db.execute(before, (chosen, release))), _placed(db.execute(after, [chosen]))


def _placed(rows: Iterable[Row]) -> dict[str, Placed]:
    found: dict[str, Placed] = {}
    for id, key, label, supported, parent, *about in rows:
        concept = found.get(id) or found.setdefault(id, Placed(key, label, bool(supported), {}))
        if parent not in (None, id):
            concept.parents[parent] = Parent(*about)
    return found
