"""Concept ids, which outlive rebuilds."""

import hashlib
import itertools
from collections.abc import Iterable
from sqlite3 import Connection

from suchas.model.draft import Term


def assign_ids(db: Connection, terms: Iterable[Term], record: bool = True) -> dict[str, str]:
    """The id of each term's concept. Where old concepts have become one, the ids that lose are redirected."""
    registry: dict[str, str] = dict(db.execute("SELECT key, id FROM registry"))
    issued = {*registry.values(), *(id for (id,) in db.execute("SELECT id FROM redirects"))}
    # Where one concept has become two, the more frequent keeps the id.
    ordered = sorted(terms, key=lambda term: (-term.frequency, term.key))
    ids: dict[str, str] = {}
    taken: set[str] = set()
    for term in ordered:
        old = (registry[key] for key in (term.key, *term.aliases) if key in registry)
        fresh = (id for id in _ids_for(term.key) if id not in issued)
        ids[term.key] = next(id for id in itertools.chain(old, fresh) if id not in taken)
        taken.add(ids[term.key])
    if record:
        changed = [(key, ids[t.key]) for t in ordered for key in (t.key, *t.aliases) if registry.get(key) != ids[t.key]]
        merged = [(registry[key], id) for key, id in changed if key in registry and registry[key] not in taken]
        db.executemany("INSERT OR REPLACE INTO registry VALUES (?, ?)", sorted(changed))
        db.executemany("UPDATE redirects SET target = ?2 WHERE target = ?1", merged)
        db.executemany("INSERT OR REPLACE INTO redirects VALUES (?, ?)", merged)
        revived = [(id,) for (id,) in db.execute("SELECT id FROM redirects") if id in taken]
        db.executemany("DELETE FROM redirects WHERE id = ?", revived)
    return ids


def _ids_for(key: str) -> Iterable[str]:
    """Ids follow from keys, so that two builds of the same text agree."""
    for attempt in itertools.count():
        yield "c" + hashlib.sha256(f"{key}\n{attempt}".encode()).hexdigest()[:11]


def redirect(db: Connection, id: str) -> str | None:
    """The id of the concept that `id` was merged into."""
    row = db.execute("SELECT target FROM redirects WHERE id = ?", (id,)).fetchone()
    return row[0] if row else None
