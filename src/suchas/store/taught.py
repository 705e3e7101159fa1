"""The chances that verdicts have moved in the stored draft. The judge's own stay beside them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection

from suchas.model.draft import JudgedPair, Keys

_JUDGED = """
    SELECT narrower, broader, coalesce(untaught_confidence, confidence), coalesce(untaught_parent, parent), basis,
        pattern, sentence
    FROM pairs LEFT JOIN evidence USING (narrower, broader) WHERE parent NOT NULL AND {} ORDER BY narrower, broader
"""


def verdicts_digest(db: Connection) -> str:
    """Of those that have taught the draft; empty if none has."""
    return str((db.execute("SELECT verdicts FROM taught").fetchone() or [""])[0])


def judged_among(db: Connection, pairs: Iterable[Keys]) -> list[JudgedPair]:
    return [pair for keys in pairs for pair in _judged(db, "narrower = ? AND broader = ?", *keys)]


def judged_above(db: Connection, least: float) -> Iterator[JudgedPair]:
    return _judged(db, "coalesce(untaught_confidence, confidence) >= ?", least)


def judged_below(db: Connection, broader: str) -> Iterator[JudgedPair]:
    return _judged(db, "broader = ?", broader)


def _judged(db: Connection, condition: str, *values: object) -> Iterator[JudgedPair]:
    for pair, rows in groupby(db.execute(_JUDGED.format(condition), values), itemgetter(slice(5))):
        yield JudgedPair._make((*pair, [row[5:] for row in rows if row[5]]))


def save(db: Connection, verdicts: str, chances: Iterable[tuple[str, str, float, float]]) -> None:
    """Each has a pair's keys, its confidence and its chance of being the parent. All others are untaught again."""
    db.execute("""
        UPDATE pairs SET (confidence, parent) = (untaught_confidence, untaught_parent),
            (untaught_confidence, untaught_parent) = (NULL, NULL) WHERE untaught_confidence NOT NULL
    """)
    query = """
        UPDATE pairs SET (untaught_confidence, untaught_parent) = (confidence, parent), (confidence, parent) = (?3, ?4)
        WHERE narrower = ?1 AND broader = ?2 AND untaught_confidence IS NULL
    """
    db.executemany(query, chances)
    db.execute("DELETE FROM taught")
    db.execute("INSERT INTO taught VALUES (?)", [verdicts])
