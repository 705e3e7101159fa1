"""Store and read the arranged tree."""

from collections.abc import Iterable
from sqlite3 import Connection

from suchas.model.draft import Outcome, Pair
from suchas.model.taxonomy import Concept
from suchas.store.drafts import lines, pair_row, read_pair


def save_tree(db: Connection, concepts: Iterable[Concept], outcomes: Iterable[Outcome]) -> None:
    db.execute("DELETE FROM concepts")
    db.execute("DELETE FROM outcomes")
    db.executemany(
        "INSERT INTO concepts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        sorted(
            (
                c.id,
                c.key,
                c.label,
                "\n".join(c.other_labels),
                c.definition,
                c.instance,
                c.frequency,
                c.documents,
                c.size,
            )
            for c in concepts
        ),
    )
    rows = sorted((*pair_row(o.pair)[:5], o.reason, o.pair.accepted, o.status) for o in outcomes)
    db.executemany("INSERT INTO outcomes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def load_concepts(db: Connection) -> list[Concept]:
    return [
        Concept(id, key, label, lines(others), definition, bool(instance), frequency, documents, size)
        for id, key, label, others, definition, instance, frequency, documents, size in db.execute(
            "SELECT * FROM concepts"
        )
    ]


def load_links(db: Connection) -> list[Pair]:
    query = "SELECT narrower, broader, confidence, basis, documents, '', accepted FROM outcomes WHERE status = 'linked'"
    return list(map(read_pair, db.execute(query)))


def load_outcomes(db: Connection, narrower: str | None = None) -> list[Outcome]:
    """What became of every pair, or of those of one narrower term."""
    query = "SELECT * FROM outcomes" + (" WHERE narrower = ?" if narrower else "")
    return [Outcome(read_pair(row), row[7], row[5]) for row in db.execute(query, [narrower] if narrower else [])]
