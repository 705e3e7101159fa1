"""Releases, and the taxonomy as it was before the last build: copies of the stored tree."""

import json
from collections.abc import Set
from sqlite3 import Connection

from suchas.model.draft import Pair, Term
from suchas.model.versions import Release
from suchas.store.database import now
from suchas.store.drafts import lines

BEFORE_BUILD = 0  # the number of the copy that each build replaces
_LAST = "(SELECT max(number) FROM releases WHERE number > 0)"
_VOUCHED = f"""(accepted OR basis = 'imported' OR (narrower, broader) IN (
    SELECT narrower, broader FROM released_links WHERE release = {_LAST} AND NOT waiting
))"""


def save(db: Connection, name: str, author: str = "", base_iri: str = "", own: Set[str] | None = None) -> None:
    """Copy the stored tree. Without a name, it replaces the copy from before the last build.

    With `own`, the keys of a vocabulary's concepts, all other concepts and the links that nobody vouches for only wait.
    """
    (number,) = db.execute(f"SELECT coalesce({_LAST}, 0) + 1").fetchone() if name else (BEFORE_BUILD,)
    tables, whole = ("released_concepts", "released_links"), own is None
    for table in tables:
        db.execute(f"DELETE FROM {table} WHERE release = ?", (number,))
    columns = "id, key, label, other_labels, instance, key NOT IN unsupported, notes, related"
    columns += ", NOT (? OR key IN (SELECT value FROM json_each(?)))"
    db.execute(
        f"INSERT INTO released_concepts SELECT ?, {columns} FROM concepts", (number, whole, json.dumps([*(own or ())]))
    )
    linked = f"narrower, broader, basis, NOT (? OR {_VOUCHED}), topic FROM outcomes WHERE status = 'linked'"
    db.execute(f"INSERT INTO released_links SELECT ?, {linked}", (number, whole))
    counts = (db.execute(f"SELECT count(*) FROM {t} WHERE release = ? AND NOT waiting", (number,)) for t in tables)
    concepts, links = (count.fetchone()[0] for count in counts)
    row = number, name, now(), author, concepts, links, base_iri
    least = "coalesce((SELECT json_extract(settings, '$.min_confidence') FROM view), 0)"
    db.execute(f"INSERT OR REPLACE INTO releases VALUES (?, ?, ?, ?, ?, ?, ?, {least})", row)


def vouched_keys(db: Connection) -> set[str]:
    """The concepts of the links that the vocabulary has, that a person accepted, or that were released."""
    links = db.execute(f"SELECT narrower, broader FROM outcomes WHERE status != 'rejected' AND {_VOUCHED}")
    return {key for link in links for key in link}


def waiting(db: Connection, release: int) -> dict[str, str]:
    """The ids, by key, of the proposed concepts that a release left out."""
    return dict(db.execute("SELECT key, id FROM released_concepts WHERE release = ? AND waiting", (release,)))


def load(db: Connection) -> list[Release]:
    """The newest release first, and the copy from before the last build last."""
    query = "SELECT number, name, time, author, concepts, links, base_iri FROM releases ORDER BY number DESC"
    return [Release(*row) for row in db.execute(query)]


def min_confidence(db: Connection, release: int) -> float:
    return float(db.execute("SELECT min_confidence FROM releases WHERE number = ?", [release]).fetchone()[0])


def last_ids(db: Connection) -> dict[str, str]:
    """The ids of the concepts of the last release, by key."""
    return dict(db.execute(f"SELECT key, id FROM released_concepts WHERE release = {_LAST} AND NOT waiting"))


def last_terms(db: Connection, key: str | None = None) -> list[Term]:
    """The concepts of the last release, or the one with that key."""
    query = f"SELECT key, label, other_labels, instance FROM released_concepts WHERE release = {_LAST} AND NOT waiting"
    rows = db.execute(f"{query} AND key = ?", [key]) if key else db.execute(query)
    return [Term(key, label, variants=lines(others), instance=bool(instance)) for key, label, others, instance in rows]


def last_links(db: Connection, narrower: str) -> list[Pair]:
    """A concept's links in the last release, with no confidence."""
    query = f"SELECT broader, basis, topic FROM released_links WHERE release = {_LAST} AND narrower = ? AND NOT waiting"
    rows = db.execute(query, [narrower])
    return [Pair(narrower, broader, 0.0, basis, topic=bool(topic)) for broader, basis, topic in rows]


def current_keys(db: Connection) -> dict[str, str]:
    """For each released key that the draft has only as an alias, the key of its term."""
    query = """
        SELECT alias, key FROM aliases WHERE alias NOT IN (SELECT key FROM terms) AND EXISTS (
            SELECT 1 FROM releases CROSS JOIN released_concepts r ON r.release = number AND r.key = alias
        )
    """
    return dict(db.execute(query))
