"""Writes that are worked out in a read transaction, so that the write lock is held only to apply them."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any

Row = tuple[Any, ...]
Patch = list[tuple[str, Sequence[Row]]]


def rows_of(db: Connection, table: str, column: str, among: Collection[object] | None) -> Iterable[Row]:
    """The rows whose `column` is `among` these values, or all."""
    if among is None:
        return db.execute(f"SELECT * FROM {table}")
    query = f"SELECT * FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))"
    return db.execute(query, [json.dumps(list(among))])


def replacing(
    db: Connection, table: str, key: Sequence[str], rows: Iterable[Row], among: Collection[object] | None = None
) -> Patch:
    """The least that makes `table` hold `rows`: all of it, or the part whose first column is `among` these values."""
    return difference(table, key, rows_of(db, table, key[0], among), rows)


def difference(table: str, key: Sequence[str], before: Iterable[Row], after: Iterable[Row]) -> Patch:
    """The columns of `key` are the table's first."""
    new, old = set(after), set(before)
    gone = sorted(row[: len(key)] for row in old - new)
    added = sorted(new - old)
    patch: Patch = [(f"DELETE FROM {table} WHERE " + " AND ".join(f"{column} = ?" for column in key), gone)]
    if added:
        patch.append((f"INSERT INTO {table} VALUES ({', '.join('?' * len(added[0]))})", added))
    return patch


@contextmanager
def refilling(db: Connection, table: str) -> Iterator[None]:
    """Empties a table. Its indexes are made afterwards, which is several times as quick as row by row."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = ? AND sql NOT NULL ORDER BY name"
    indexes = db.execute(query, [table]).fetchall()
    for name, _ in indexes:
        db.execute(f'DROP INDEX "{name}"')
    db.execute(f"DELETE FROM {table}")
    yield
    for _, statement in indexes:
        db.execute(statement)


def apply(db: Connection, patch: Patch) -> None:
    for statement, rows in patch:
        db.executemany(statement, rows)
