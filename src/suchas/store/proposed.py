"""Store and read the proposed tree: what was chosen from the draft, before any decision."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import TypeVar

from suchas.model.draft import Keys, Pair
from suchas.store.drafts import pair_row, read_link
from suchas.store.patches import Row

Value = TypeVar("Value")


@dataclass
class Proposed:
    links: Mapping[Keys, Pair]
    anchors: set[str]  # the concepts that need no link to stay
    passed_over: Mapping[Keys, str] = field(default_factory=dict)  # pairs that are sure enough, with the reason

    @property
    def concepts(self) -> set[str]:
        return self.anchors.union(*self.links)


def exists(db: Connection) -> bool:
    return bool(db.execute("SELECT proposed FROM arrangement").fetchone()[0])


def save(db: Connection, proposed: Proposed) -> None:
    for table in ("proposed_links", "anchors", "passed_over"):
        db.execute(f"DELETE FROM {table}")
    links = sorted((*pair_row(link), link.topic, link.model) for link in proposed.links.values())
    db.executemany("INSERT INTO proposed_links VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", links)
    db.executemany("INSERT INTO anchors VALUES (?)", ((key,) for key in sorted(proposed.anchors)))
    reasons = sorted((*keys, reason) for keys, reason in proposed.passed_over.items())
    db.executemany("INSERT INTO passed_over VALUES (?, ?, ?)", reasons)
    db.execute("UPDATE arrangement SET proposed = 1")


def load(db: Connection) -> Proposed:
    """It reads from `db` as it is used, since an edit needs few of its rows."""
    anchors = {key for (key,) in db.execute("SELECT key FROM anchors")}
    return Proposed(_Links(db, "proposed_links"), anchors, _Reasons(db, "passed_over"))


class _ByKeys(Mapping[Keys, Value]):
    def __init__(self, db: Connection, table: str) -> None:
        self._db, self._table = db, table

    def _row(self, keys: Keys) -> Row:
        query = f"SELECT * FROM {self._table} WHERE narrower = ? AND broader = ?"
        row: Row | None = self._db.execute(query, keys).fetchone()
        if row is None:
            raise KeyError(keys)
        return row

    def __iter__(self) -> Iterator[Keys]:
        return self._db.execute(f"SELECT narrower, broader FROM {self._table}")

    def __len__(self) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM {self._table}").fetchone()[0])


class _Links(_ByKeys[Pair]):
    def __getitem__(self, keys: Keys) -> Pair:
        return read_link(self._row(keys))


class _Reasons(_ByKeys[str]):
    def __getitem__(self, keys: Keys) -> str:
        return str(self._row(keys)[2])
