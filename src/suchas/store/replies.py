"""The replies of search services and language models. Each is committed as it comes, so a stopped run loses none."""

from pathlib import Path

from suchas.store.database import connect


class StoredReplies:
    def __init__(self, database: Path) -> None:
        self._database = database

    def get(self, source: str, phrase: str, page: int) -> str | None:
        if not self._database.exists():
            return None
        with connect(self._database) as db:
            query = "SELECT reply FROM replies WHERE source = ? AND phrase = ? AND page = ?"
            row = db.execute(query, (source, phrase, page)).fetchone()
        return row[0] if row else None

    def put(self, source: str, phrase: str, page: int, reply: str) -> None:
        self._database.touch(0o600)
        with connect(self._database, write=True) as db:
            db.execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?)", (source, phrase, page, reply))

    def forget(self, source: str, phrase: str, page: int) -> None:
        with connect(self._database, write=True) as db:
            db.execute("DELETE FROM replies WHERE source = ? AND phrase = ? AND page = ?", (source, phrase, page))
