"""Campaigns and their pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any, NamedTuple

from suchas.model.campaign import Candidate, Lot, Pool
from suchas.model.decisions import Named
from suchas.store.browsing import BRANCH
from suchas.store.decisions import now

PAIR = "p.narrower, p.narrower_label, p.broader, p.broader_label, p.lot, p.pool, p.truth, p.outcome, p.id"


@dataclass(frozen=True)
class CampaignRecord:
    id: int
    invitation: str
    started: str
    closed: bool
    plan: str
    root: str
    synced: int


class TreeLink(NamedTuple):
    narrower: Named
    broader: Named
    confidence: float
    accepted: bool
    worth: float
    named: bool  # one of its terms is a name


def create(db: Connection, invitation: str, plan: str, root: str) -> CampaignRecord:
    db.execute("INSERT INTO campaigns VALUES (NULL, ?, ?, 0, ?, ?, -1)", (invitation, now(), plan, root))
    return records(db)[0]


def records(db: Connection, id: int | None = None) -> list[CampaignRecord]:
    """All, the newest first, or the one with that id."""
    rows = db.execute("SELECT * FROM campaigns WHERE id = coalesce(?, id) ORDER BY id DESC", (id,))
    return [CampaignRecord(row[0], row[1], row[2], bool(row[3]), *row[4:]) for row in rows]


def set_closed(db: Connection, id: int, closed: bool) -> None:
    db.execute("UPDATE campaigns SET closed = ? WHERE id = ?", (closed, id))


def last_owners_change(db: Connection) -> int:
    row = db.execute("SELECT id FROM changes WHERE source = 'owner' ORDER BY id DESC LIMIT 1").fetchone()
    return row[0] if row else 0


def set_synced(db: Connection, id: int, revision: int) -> None:
    db.execute("UPDATE campaigns SET synced = ? WHERE id = ?", (revision, id))


def tree_links(db: Connection) -> list[TreeLink]:
    query = """
        SELECT n.key, n.label, b.key, b.label, confidence, accepted, worth,
            n.instance OR EXISTS (SELECT 1 FROM terms WHERE key IN (n.key, b.key) AND instance)
        FROM outcomes JOIN concepts n ON n.key = narrower JOIN concepts b ON b.key = broader
        WHERE status = 'linked' ORDER BY narrower, broader
    """
    return [TreeLink(Named(*row[:2]), Named(*row[2:4]), *row[4:]) for row in db.execute(query)]


def branch_keys(db: Connection, root: str) -> set[str]:
    return {key for (key,) in db.execute(f"{BRANCH} SELECT key FROM branch", {"root": root})}


def is_name(db: Connection, key: str) -> bool:
    return db.execute("SELECT 1 FROM terms WHERE key = ? AND instance", (key,)).fetchone() is not None


def read_pair(row: Sequence[Any]) -> Candidate:
    truth = None if row[6] is None else bool(row[6])
    return Candidate(Named(row[0], row[1]), Named(row[2], row[3]), row[4], row[5], truth, row[7], row[8])


def add_pairs(db: Connection, campaign: int, pairs: Iterable[Candidate]) -> None:
    """Those that it has already stay as they are."""
    rows = ((campaign, *p.narrower, *p.broader, p.lot, p.pool, p.truth, p.outcome) for p in pairs)
    db.executemany("INSERT OR IGNORE INTO campaign_pairs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def add_pair(db: Connection, campaign: int, pair: Candidate) -> Candidate:
    """A new pair, with its id."""
    add_pairs(db, campaign, [pair])
    return replace(pair, id=db.execute("SELECT last_insert_rowid()").fetchone()[0])


def save_pair(db: Connection, pair: Candidate) -> None:
    query = "UPDATE campaign_pairs SET lot = ?, pool = ?, truth = ?, outcome = ? WHERE id = ?"
    db.execute(query, (pair.lot, pair.pool, pair.truth, pair.outcome, pair.id))


def pairs_of(db: Connection, campaign: int, narrower: str) -> list[Candidate]:
    query = f"SELECT {PAIR} FROM campaign_pairs p WHERE campaign = ? AND narrower = ? ORDER BY id"
    return list(map(read_pair, db.execute(query, (campaign, narrower))))


def pool(db: Connection, campaign: int, name: Pool) -> list[Candidate]:
    query = f"SELECT {PAIR} FROM campaign_pairs p WHERE campaign = ? AND pool = ? ORDER BY id"
    return list(map(read_pair, db.execute(query, (campaign, name))))


def split_pairs(db: Connection, campaign: int) -> list[Candidate]:
    query = f"SELECT {PAIR} FROM campaign_pairs p WHERE campaign = ? AND outcome = 'split' ORDER BY id"
    return list(map(read_pair, db.execute(query, (campaign,))))


def census(db: Connection, campaign: int, pools: Sequence[Pool]) -> list[tuple[Pool, Lot, str, int]]:
    """The number of pairs by pool, lot and outcome."""
    query = f"""
        SELECT pool, lot, outcome, count(*) FROM campaign_pairs
        WHERE campaign = ? AND pool IN ({", ".join("?" * len(pools))}) GROUP BY 1, 2, 3
    """
    return db.execute(query, (campaign, *pools)).fetchall()


def promote(db: Connection, campaign: int, lot: Lot, source: Pool, to: Pool, count: int) -> int:
    """Move the first pairs of a lot from one pool to another. Returns how many there were."""
    query = """
        UPDATE campaign_pairs SET pool = ? WHERE id IN (
            SELECT id FROM campaign_pairs WHERE campaign = ? AND pool = ? AND lot = ?
            ORDER BY id LIMIT ?
        )
    """
    return db.execute(query, (to, campaign, source, lot, count)).rowcount if count > 0 else 0


def add_foils(db: Connection, campaign: int, terms: Iterable[Named], inside: bool) -> None:
    db.executemany("INSERT INTO foils VALUES (?, ?, ?, ?)", ((campaign, *term, inside) for term in terms))


def foils(db: Connection, campaign: int, inside: bool) -> list[Named]:
    query = "SELECT key, label FROM foils WHERE campaign = ? AND inside = ?"
    return [Named(*row) for row in db.execute(query, (campaign, inside))]
