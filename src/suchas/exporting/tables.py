"""The tables of a project."""

from collections.abc import Callable, Container, Iterable

from suchas.exploring.taxonomy import StoredTaxonomy
from suchas.exporting.proposals import proposals_table
from suchas.formats.selection import notes_of
from suchas.model.table import Cell, Table
from suchas.model.taxonomy import Link, Taxonomy
from suchas.review.sheets import decisions_table
from suchas.review.synonym_queue import synonyms_table
from suchas.store import drafts
from suchas.store.database import connect

_PAIR = ("narrower", "broader", "confidence", "basis", "documents")


def links_table(links: Iterable[Link], evidence: bool = False, definitions: bool = False, ids: bool = False) -> Table:
    """`evidence` adds the best sentence of each link, and `definitions` that of its narrower concept.

    It has the `ids` of both ends in any case if two concepts share a label.
    """
    links = list(links)
    concepts = {end for link in links for end in (link.narrower, link.broader)}
    ids = ids or len({concept.label for concept in concepts}) < len(concepts)

    def row(link: Link) -> list[Cell]:
        cells: list[Cell] = [link.narrower.label, link.broader.label, link.confidence, link.basis, link.documents]
        cells += ["yes" if flag else "no" for flag in (link.narrower.instance, link.accepted)]
        if evidence:
            best = next(iter(link.evidence), None)
            cells += [best.sentence, best.document] if best else ["", ""]
        cells += [notes_of(link.narrower).get("definition", "")] * definitions
        return cells + [link.narrower.id, link.broader.id] * ids

    more = ["sentence", "document"] * evidence + ["definition"] * definitions + ["narrower id", "broader id"] * ids
    return Table((*_PAIR, "instance", "accepted", *more), map(row, links))


def without(table: Table, columns: Container[str]) -> Table:
    kept = [at for at, name in enumerate(table.header) if name not in columns]
    return Table([table.header[at] for at in kept], ([row[at] for at in kept] for row in table.rows))


def within(table: Table, taxonomy: Taxonomy) -> Table:
    """The rows about terms that `taxonomy` holds, or about pairs that it links or implies."""
    concepts = {concept.label: concept for concept in taxonomy}

    def holds(narrower: Cell, broader: Cell) -> bool:
        return narrower in concepts and concepts.get(str(broader)) in concepts[str(narrower)].ancestors()

    if table.header[0] == "term":
        return Table(table.header, (row for row in table.rows if row[0] in concepts))
    if tuple(table.header[:2]) == _PAIR[:2]:
        return Table(table.header, (row for row in table.rows if holds(row[0], row[1])))
    return table


def _pairs(taxonomy: StoredTaxonomy) -> Table:
    labels = taxonomy.labels()
    rows = (
        (
            labels[o.pair.narrower],
            labels[o.pair.broader],
            o.pair.confidence,
            o.pair.basis,
            o.pair.documents,
            o.status,
            o.reason,
        )
        for o in taxonomy.outcomes()
    )
    return Table((*_PAIR, "status", "reason"), rows)


def _terms(taxonomy: StoredTaxonomy) -> Table:
    with connect(taxonomy.database) as db:
        terms = drafts.load_terms(db)
    labels, placed = taxonomy.labels(), {concept.key for concept in taxonomy if concept.broader or concept.narrower}
    rows = (
        (
            labels.get(t.key, t.label),
            t.score,
            t.frequency,
            "|".join(t.variants),
            t.documents,
            "yes" if t.key in placed else "no",
            notes_of(taxonomy.by_key[t.key]).get("definition", "") if t.key in taxonomy.by_key else t.definition,
        )
        for t in terms
    )
    return Table(("term", "score", "frequency", "variants", "documents", "placed", "definition"), rows)


def _patterns(taxonomy: StoredTaxonomy) -> Table:
    with connect(taxonomy.database) as db:
        rows = [(p.pattern, p.round, p.reliability, p.pairs) for p in drafts.load_patterns(db)]
    return Table(("pattern", "round", "reliability", "pairs"), rows)


def _evidence(taxonomy: StoredTaxonomy) -> Table:
    labels = taxonomy.labels()
    with connect(taxonomy.database) as db:
        rows = [
            (labels[e.narrower], labels[e.broader], e.document, e.pattern, e.sentence, e.page, e.score)
            for e in drafts.all_evidence(db)
        ]
    return Table(("narrower", "broader", "document", "pattern", "sentence", "page", "score"), rows)


TABLES: dict[str, Callable[[StoredTaxonomy], Table]] = {
    "links": lambda taxonomy: links_table(taxonomy.links),
    "pairs": _pairs,
    "terms": _terms,
    "patterns": _patterns,
    "evidence": _evidence,
    "decisions": lambda taxonomy: decisions_table(taxonomy.database),
    "proposals": proposals_table,
    "synonyms": lambda taxonomy: synonyms_table(taxonomy.database),
}
