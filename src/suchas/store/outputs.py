"""The files that a project wrote for the user."""

from pathlib import Path
from sqlite3 import Connection

from suchas.store.database import exports_listed_in_cache, peek


def save(db: Connection, digest: str, size: int, place: str = "") -> None:
    db.execute("INSERT OR IGNORE INTO outputs VALUES (?, ?, ?)", (digest, size, place))


def sizes_by_digest(project: Path) -> dict[str, int | None]:
    """Of any project that lies among the inputs, in any format. A size may be unknown."""
    rows = peek(project / "project.db", "SELECT digest, size FROM outputs ORDER BY size")
    return dict(rows) if rows else dict.fromkeys(exports_listed_in_cache(project))
