"""The order of the top concepts: first as a person gave it, and then by subject."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection


def save(db: Connection, keys: Iterable[str]) -> None:
    db.execute("DELETE FROM top_order")
    db.executemany("INSERT OR IGNORE INTO top_order VALUES (?2, ?1)", enumerate(keys))


def save_subjects(db: Connection, keys: Iterable[str]) -> None:
    db.execute("DELETE FROM subject_order")
    db.executemany("INSERT INTO subject_order VALUES (?2, ?1)", enumerate(keys))


def load(db: Connection, subjects: Sequence[str] = ()) -> dict[str, int]:
    """`subjects` are those of another view than the stored one."""
    if not subjects:
        return dict(db.execute("SELECT key, place FROM top_places"))
    chosen = (key for (key,) in db.execute("SELECT key FROM top_order ORDER BY place"))
    return {key: place for place, key in enumerate(dict.fromkeys([*chosen, *subjects]))}
