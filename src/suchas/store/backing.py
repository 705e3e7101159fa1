"""Store and read what background knowledge says of the draft."""

from dataclasses import astuple
from sqlite3 import Connection

from suchas.model.draft import Backing, CloseMatch, Draft


def save(db: Connection, draft: Draft) -> None:
    db.execute("DELETE FROM backing")
    db.execute("DELETE FROM close_matches")
    rows = ((b.narrower, b.broader, b.source, b.sense, "\n".join(b.chain)) for b in draft.backing)
    db.executemany("INSERT OR IGNORE INTO backing VALUES (?, ?, ?, ?, ?)", rows)
    db.executemany("INSERT OR IGNORE INTO close_matches VALUES (?, ?, ?, ?)", map(astuple, draft.matches))


def backing_of(db: Connection, narrower: str, broader: str) -> list[Backing]:
    """One from each source, also where it was found for a term that has been merged into one of the two."""
    query = """
        SELECT source, sense, chain, min(length(chain)) FROM backing
        WHERE narrower IN (SELECT ?1 UNION SELECT key FROM edited_terms WHERE target = ?1)
            AND broader IN (SELECT ?2 UNION SELECT key FROM edited_terms WHERE target = ?2)
        GROUP BY source ORDER BY source
    """
    rows = db.execute(query, (narrower, broader))
    return [Backing(narrower, broader, source, sense, tuple(chain.split("\n"))) for source, sense, chain, _ in rows]


def close_matches(db: Connection) -> list[CloseMatch]:
    return [CloseMatch(*row) for row in db.execute("SELECT * FROM close_matches ORDER BY key, source")]
