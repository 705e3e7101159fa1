"""Concept ids, which outlive rebuilds."""

import hashlib
import itertools
from collections.abc import Iterable, Mapping
from sqlite3 import Connection

from suchas.model.draft import Term
from suchas.store.patches import Patch


def assign_ids(
    db: Connection, terms: Iterable[Term], fixed: Mapping[str, str], in_use: Iterable[str] = ()
) -> tuple[dict[str, str], Patch]:
    """The id of each term's concept, and the patch that records them.

    Where old concepts have become one, the ids that lose are redirected. Their keys keep them, so
    that a concept has its old id again when the merge is undone. The `fixed` ids, by key, never lose.
    Those `in_use` belong to concepts that are not among `terms`.
    """
    registry: dict[str, str] = dict(db.execute("SELECT key, id FROM registry"))
    redirects: dict[str, str] = dict(db.execute("SELECT id, target FROM redirects"))
    issued = {*registry.values(), *redirects}
    # Where one concept has become two, the more frequent keeps the id.
    ordered = sorted(terms, key=lambda term: (-term.frequency, term.key))
    ids = {term.key: fixed[term.key] for term in ordered if term.key in fixed}
    taken = {*ids.values(), *in_use}
    for term in (term for term in ordered if term.key not in fixed):
        old = sorted(
            (registry[key] for key in (term.key, *term.aliases) if key in registry), key=redirects.__contains__
        )
        fresh = (id for id in _ids_for(term.key) if id not in issued)
        ids[term.key] = next(id for id in itertools.chain(old, fresh) if id not in taken)
        taken.add(ids[term.key])

    entries, merged = [], []
    for term in ordered:
        id = ids[term.key]
        for key in (term.key, *term.aliases):
            had = registry.get(key)
            if had is None or (had != id and had in taken):
                entries.append((key, id))
            elif had != id and redirects.get(had) != id:
                merged.append((had, id))
    return ids, [
        ("INSERT OR REPLACE INTO registry VALUES (?, ?)", sorted(entries)),
        ("UPDATE redirects SET target = ?2 WHERE target = ?1", merged),
        ("INSERT OR REPLACE INTO redirects VALUES (?, ?)", merged),
        ("DELETE FROM redirects WHERE id = ?", [(id,) for id in redirects if id in taken]),
    ]


def _ids_for(key: str) -> Iterable[str]:
    """Ids follow from keys, so that two builds of the same text agree."""
    for attempt in itertools.count():
        yield "c" + hashlib.sha256(f"{key}\n{attempt}".encode()).hexdigest()[:11]


def redirect(db: Connection, id: str) -> str | None:
    """The id of the concept that `id` was merged into."""
    row = db.execute("SELECT target FROM redirects WHERE id = ?", (id,)).fetchone()
    return row[0] if row else None


def knows(db: Connection, key: str) -> bool:
    """Whether any run has had this key in a pair."""
    return db.execute("SELECT 1 FROM registry WHERE key = ?", (key,)).fetchone() is not None
