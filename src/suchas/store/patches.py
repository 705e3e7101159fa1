"""Writes that are worked out in a read transaction, so that the write lock is held only to apply them."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Any

Row = tuple[Any, ...]
Patch = list[tuple[str, Sequence[Row]]]


def replacing(db: Connection, table: str, key: Sequence[str], rows: Iterable[Row]) -> Patch:
    """The least that makes `table` hold `rows`. The columns of `key` are its first."""
    new, old = set(rows), set(db.execute(f"SELECT * FROM {table}"))
    gone = sorted(row[: len(key)] for row in old - new)
    added = sorted(new - old)
    patch: Patch = [(f"DELETE FROM {table} WHERE " + " AND ".join(f"{column} = ?" for column in key), gone)]
    if added:
        patch.append((f"INSERT INTO {table} VALUES ({', '.join('?' * len(added[0]))})", added))
    return patch


def apply(db: Connection, patch: Patch) -> None:
    for statement, rows in patch:
        db.executemany(statement, rows)
