"""Releases, and the taxonomy as it was before the last build: copies of the stored tree, by concept id."""

from collections.abc import Iterator
from sqlite3 import Connection

from suchas.model.decisions import Keys
from suchas.model.draft import Pair, Term
from suchas.model.versions import Release
from suchas.store.decisions import now
from suchas.store.drafts import lines

BEFORE_BUILD = 0  # the number of the copy that each build replaces
_LAST = "(SELECT max(number) FROM releases WHERE number > 0)"
_LINKS = """
    outcomes o JOIN concepts low ON low.key = o.narrower JOIN concepts high ON high.key = o.broader
    WHERE o.status = 'linked'
"""
# Whether the link from `low` to `high` was there, perhaps to a parent that has since been merged into `high`.
_WAS_THERE = """EXISTS (
    SELECT 1 FROM released_links l LEFT JOIN redirects r ON r.id = l.broader
    WHERE l.release = :release AND l.narrower = low.id AND coalesce(r.target, l.broader) = high.id
)"""
_LOST_SUPPORT = """(low.key IN unsupported AND EXISTS (
    SELECT 1 FROM released_concepts WHERE release = :release AND id = low.id AND supported
))"""


def save(db: Connection, name: str, author: str = "", base_iri: str = "") -> None:
    """Copy the stored tree. Without a name, it replaces the copy from before the last build."""
    (number,) = db.execute(f"SELECT coalesce({_LAST}, 0) + 1").fetchone() if name else (BEFORE_BUILD,)
    for table in ("released_concepts", "released_links"):
        db.execute(f"DELETE FROM {table} WHERE release = ?", (number,))
    columns = "id, key, label, other_labels, instance, key NOT IN unsupported"
    concepts = db.execute(f"INSERT INTO released_concepts SELECT ?, {columns} FROM concepts", (number,)).rowcount
    links = db.execute(f"INSERT INTO released_links SELECT ?, low.id, high.id, basis FROM {_LINKS}", (number,)).rowcount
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
    """The links of the last release, by key and with no confidence."""
    query = f"""
        SELECT low.key, high.key, basis FROM released_links l
        JOIN released_concepts low ON (low.release, low.id) = (l.release, l.narrower)
        JOIN released_concepts high ON (high.release, high.id) = (l.release, l.broader) WHERE l.release = {_LAST}
    """
    return [Pair(narrower, broader, 0.0, basis) for narrower, broader, basis in db.execute(query)]


def gone(db: Connection, release: int | None = None) -> list[tuple[str, str, str]]:
    """The id, key and label of each concept that a release had, or any had, and the tree has not."""
    query = """
        SELECT id, key, label, max(release) FROM released_concepts
        WHERE (release = ?1 OR (?1 IS NULL AND release > 0)) AND id NOT IN (SELECT id FROM concepts) GROUP BY id
    """
    return [row[:3] for row in db.execute(query, (release,))]


def current_keys(db: Connection) -> dict[str, str]:
    """For each released key that the draft has only as an alias, the key of its term."""
    query = """
        SELECT alias, key FROM aliases
        WHERE alias IN (SELECT key FROM released_concepts WHERE key NOT IN (SELECT key FROM terms))
    """
    return dict(db.execute(query))


def lost_support(db: Connection, release: int) -> list[str]:
    query = f"SELECT id FROM unsupported CROSS JOIN concepts low USING (key) WHERE {_LOST_SUPPORT}"
    return [id for (id,) in db.execute(query, {"release": release})]


def links_now(db: Connection) -> Iterator[tuple[str, str]]:
    return db.execute(f"SELECT low.id, high.id FROM {_LINKS}")


def links_then(db: Connection, release: int) -> Iterator[tuple[str, str, str]]:
    """Each with the id that stands for its broader concept now."""
    query = """
        SELECT narrower, broader, coalesce(target, broader)
        FROM released_links LEFT JOIN redirects ON id = broader WHERE release = ?
    """
    return db.execute(query, (release,))


def labels_then(db: Connection, release: int) -> dict[str, str]:
    return dict(db.execute("SELECT id, label FROM released_concepts WHERE release = ?", (release,)))


def labels_now(db: Connection) -> dict[str, str]:
    return dict(db.execute("SELECT id, label FROM concepts"))


def queue(db: Connection, release: int, limit: int = -1) -> list[Keys]:
    """The links without a verdict that are new or have lost their support, where a verdict is worth most first."""
    query = f"""
        SELECT o.narrower, o.broader FROM {_LINKS} AND o.worth > 0 AND (NOT {_WAS_THERE} OR {_LOST_SUPPORT})
        ORDER BY o.worth DESC, o.narrower, o.broader LIMIT :limit
    """
    return db.execute(query, {"release": release, "limit": limit}).fetchall()
