"""Open project.db, bringing its format up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from suchas.model.errors import SuchasError

MIGRATIONS = Path(__file__).with_name("migrations")
_APPLICATION_ID = int.from_bytes(b"such")


class BusyError(SuchasError):
    """Another program has been writing for a minute; the same request may well work later."""


@contextmanager
def connect(path: Path, write: bool = False, flush: bool = True) -> Iterator[sqlite3.Connection]:
    """A connection in one transaction: it sees one state, and an error leaves the file as it was.

    Without `flush`, which is only for a `shared` file, a write outlives the program but perhaps not a power cut.
    """
    try:
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db:
            _migrate(db, path)
            if not flush:
                db.execute("PRAGMA synchronous = NORMAL")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        remedy = {
            "SQLITE_FULL": "Free some disk space and try again.",
            "SQLITE_IOERR_WRITE": "Check the disk and its free space, and try again.",
            "SQLITE_BUSY": "Another program is writing to it; try again when it has finished.",
            "SQLITE_NOTADB": "Restore it from a copy, or choose another project with -p.",
            "SQLITE_CORRUPT": "Restore it from a copy, or choose another project with -p.",
            "SQLITE_CANTOPEN": "Check the permissions of the folder.",
            "SQLITE_READONLY": "Check the permissions of the folder.",
        }.get(getattr(error, "sqlite_errorname", ""))
        if remedy is None:
            raise
        kind = BusyError if error.sqlite_errorname == "SQLITE_BUSY" else SuchasError
        raise kind(f"{path}: {error}. Nothing was changed. {remedy}") from error


@contextmanager
def shared(path: Path) -> Iterator[None]:
    """Meanwhile readers and a writer do not wait for each other. Afterwards the project is one file again."""
    with connect(path):
        pass
    with closing(sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)) as db:
        try:
            db.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            raise SuchasError(f"{path}: {error}. Check the permissions of the folder, and try again.") from error
        db.execute("SELECT 1 FROM runs").fetchall()  # an open reader keeps the log from being folded in at each close
        try:
            yield
        finally:
            db.execute("PRAGMA busy_timeout = 2000")
            with suppress(sqlite3.OperationalError):  # another program has it open, and the log does no harm
                db.execute("PRAGMA journal_mode = DELETE")


@cache
def _steps(folder: Path) -> dict[int, Path]:
    return {int(step.name[:4]): step for step in sorted(folder.glob("*.sql"))}


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    """The format's version is the number of the last migration applied."""
    steps = _steps(MIGRATIONS)
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != _APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise SuchasError(f"{path} is the database of another program. Choose another project with -p.")
    if version > max(steps):
        raise SuchasError(
            f"{path} was written by a newer suchas (format {version}; this one reads up to {max(steps)}). "
            "Upgrade suchas to open it."
        )
    if version == max(steps):
        return
    if version:
        backup = path.with_name(f"{path.name}.format-{version}.bak")
        backup.touch(0o600)
        with closing(sqlite3.connect(backup)) as copy:
            db.backup(copy)
    script = "\n".join(step.read_text("utf-8") for number, step in steps.items() if number > version)
    db.executescript(
        f"BEGIN IMMEDIATE; {script}\n"
        f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {max(steps)}; COMMIT;"
    )
