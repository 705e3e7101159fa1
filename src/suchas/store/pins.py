"""Store and read pinned trees. A key that the draft now has only as an alias is read as that term's."""

from collections.abc import Mapping
from dataclasses import astuple
from sqlite3 import Connection

from suchas.model.pins import PinnedLink, PinnedTerm, PinnedTree, Rating


def save(db: Connection, change: int, tree: PinnedTree, seen: Mapping[str, Rating]) -> None:
    db.execute("INSERT INTO pins VALUES (?, ?, ?)", (change, tree.model, tree.size))
    terms = ((change, key, *astuple(term)) for key, term in tree.terms.items())
    db.executemany("INSERT INTO pinned_terms VALUES (?, ?, ?, ?, ?, ?, ?)", terms)
    links = ((change, *keys, *astuple(link)) for keys, link in tree.links.items())
    db.executemany("INSERT INTO pinned_links VALUES (?, ?, ?, ?, ?, ?)", links)
    db.executemany("INSERT INTO seen_terms VALUES (?, ?, ?)", ((change, *each) for each in seen.items()))


def in_force(db: Connection) -> int | None:
    """The change whose tree is pinned now."""
    query = "SELECT max(change) FROM pins JOIN changes ON id = change WHERE NOT undone"
    (change,) = db.execute(query).fetchone()
    return None if change is None else int(change)


def model_of(db: Connection, change: int) -> str | None:
    """None if the change pinned no tree, and empty if a person did."""
    row = db.execute("SELECT model FROM pins WHERE change = ?", [change]).fetchone()
    return row[0] if row else None


def load_terms(db: Connection) -> dict[str, PinnedTerm]:
    """Of the tree that is pinned now, if any. Where a build has made two terms one, the survivor's row stands."""
    if (change := in_force(db)) is None:
        return {}
    now, terms = _renamed(db, change), dict[str, PinnedTerm]()
    query = "SELECT key, label, same_as, instance, added_by, given FROM pinned_terms WHERE change = ?"
    rows = sorted(db.execute(query, [change]), key=lambda row: (bool(row[2]), row[0] in now))
    for key, label, same_as, instance, added_by, given in rows:
        key, same_as = now.get(key, key), now.get(same_as, same_as)
        term = PinnedTerm(label, same_as, None if instance is None else bool(instance), added_by, bool(given))
        terms.setdefault(key, term)
    return terms


def load(db: Connection) -> PinnedTree | None:
    if (change := in_force(db)) is None:
        return None
    now = _renamed(db, change)
    query = "SELECT narrower, broader, topic, model, given FROM pinned_links WHERE change = ?"
    links = {
        (now.get(low, low), now.get(high, high)): PinnedLink(bool(topic), model, bool(given))
        for low, high, topic, model, given in db.execute(query, [change])
    }
    model, size = db.execute("SELECT model, size FROM pins WHERE change = ?", [change]).fetchone()
    return PinnedTree(load_terms(db), links, model, size)


def load_seen(db: Connection) -> dict[str, Rating]:
    """The terms that the pinned tree had the chance to take."""
    query = """
        SELECT coalesce(a.key, s.key), rating FROM seen_terms s
        LEFT JOIN aliases a ON a.alias = s.key AND s.key NOT IN (SELECT key FROM terms)
        WHERE change = ? ORDER BY rating DESC
    """
    return {key: Rating(rating) for key, rating in db.execute(query, [in_force(db)])}


def added_classes(db: Connection) -> dict[str, str]:
    """The model that made up each class which the documents still do not name, by key."""
    query = """
        SELECT key, added_by FROM pinned_terms
        WHERE change = ? AND added_by != '' AND same_as = ''
        AND NOT EXISTS (SELECT 1 FROM terms WHERE key = pinned_terms.key AND frequency)
    """
    return dict(db.execute(query, [in_force(db)]))


def all_labels(db: Connection) -> set[str]:
    """Of every pinned tree, in force or undone."""
    return {label for (label,) in db.execute("SELECT label FROM pinned_terms")}


def save_new_finds(db: Connection, parents: Mapping[str, str]) -> None:
    db.execute("DELETE FROM new_finds")
    db.executemany("INSERT INTO new_finds VALUES (?, ?)", sorted(parents.items()))


def new_finds(db: Connection) -> list[tuple[str, str]]:
    """The keys of those that nobody has decided on, each with its parent's; the best first."""
    query = """
        SELECT key, parent FROM new_finds JOIN terms USING (key)
        WHERE key NOT IN (SELECT key FROM concepts) AND key NOT IN (
            SELECT subject FROM decisions JOIN changes ON id = change WHERE NOT undone AND kind != 'unsure'
        ) ORDER BY score DESC, key
    """
    return db.execute(query).fetchall()


def _renamed(db: Connection, change: int) -> dict[str, str]:
    query = """
        SELECT alias, a.key FROM pinned_terms p JOIN aliases a ON alias = p.key
        WHERE change = ? AND alias NOT IN (SELECT key FROM terms)
    """
    return dict(db.execute(query, [change]))
