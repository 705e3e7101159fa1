"""The routes that read the taxonomy."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query

from suchas.language.keys import term_key
from suchas.model.draft import PatternRecord
from suchas.project.exploring import Branch, Claim, ConceptPage, Documents, Explorer, Question
from suchas.project.publishing import stored_view
from suchas.store import browsing, decisions, drafts, imported, listings, trees
from suchas.store.browsing import Hit, Neighbour, Node
from suchas.store.database import connect
from suchas.store.listings import Band, Counts, TermRow
from suchas.web.context import LARGEST_ID, Limit, Offset, Reading, Text

router = APIRouter(tags=["Explore"])


@dataclass
class State:
    """The tree holds the changes up to `arranged`, of `revision` in all. `edition` rises whenever it is stored."""

    revision: int
    arranged: int
    edition: int
    problem: str


@dataclass
class Overview:
    title: str
    min_confidence: float
    counts: Counts
    waiting_labels: int
    bands: list[Band]


def _found(explorer: Explorer, id: str) -> Node:
    if concept := explorer.concept(id):
        return concept
    raise HTTPException(404, "This concept is not in the taxonomy now. It was removed, or has lost its last link.")


@router.get("/state")
def state(context: Reading) -> State:
    """Whether the tree has caught up with the decisions."""
    with connect(context.database) as db:
        stamp = trees.stamp(db)
        return State(decisions.revision(db), stamp.revision, stamp.edition, context.arranger.problem)


@router.get("/overview")
def overview(context: Reading) -> Overview:
    """The title, the size, and the number of links at each confidence."""
    with connect(context.database) as db:
        title = Explorer(db).pending.title or trees.stamp(db).title or context.database.parent.name
        counts = listings.counts(db), len(imported.waiting_labels(db))
        return Overview(title, stored_view(db).min_confidence, *counts, listings.bands(db))


@router.get("/children")
def children(context: Reading, id: Text = "", offset: Offset = 0, limit: Limit = 100) -> list[Neighbour]:
    """The concepts directly below one, or without `id` those at the top; the largest branch first."""
    with connect(context.database) as db:
        explorer = Explorer(db)
        return explorer.children(_found(explorer, id) if id else None, offset, limit)


@router.get("/concepts/{id}")
def concept(context: Reading, id: str) -> ConceptPage:
    """A concept with its labels, notes, paths and parents. The id of a merged concept gives the one it went into."""
    with connect(context.database) as db:
        explorer = Explorer(db)
        return explorer.page(_found(explorer, id))


@router.get("/concepts/{id}/links")
def links(context: Reading, id: str, offset: Offset = 0, limit: Limit = 100) -> list[Claim]:
    """The links to a concept's children, each with its best sentence."""
    with connect(context.database) as db:
        explorer = Explorer(db)
        parent = _found(explorer, id)
        return explorer.claims(((c.concept.key, parent.key) for c in explorer.children(parent, offset, limit)), 1)


@router.get("/concepts/{id}/documents")
def documents(
    context: Reading,
    id: str,
    year: Annotated[int | None, Query(ge=0, le=9999)] = None,
    offset: Offset = 0,
    limit: Limit = 20,
) -> Documents:
    """The documents that use a concept or one below it, those with the most uses first; and its share by year."""
    with connect(context.database) as db:
        explorer = Explorer(db)
        return explorer.documents(_found(explorer, id), year, offset, limit)


@router.get("/pair")
def pair(context: Reading, narrower: Text, broader: Text, sentences: Limit = 50) -> Claim:
    """What became of a pair of keys, with its sentences."""
    with connect(context.database) as db:
        if claim := Explorer(db).claim((narrower, broader), sentences):
            return claim
    raise HTTPException(404, "No sentence and no decision has this pair.")


@router.get("/search")
def search(context: Reading, q: Text, limit: Limit = 12) -> list[Hit]:
    """Concepts by any part of any label."""
    with connect(context.database) as db:
        return browsing.search(db, q, limit) or browsing.search(db, term_key(q), limit)


@router.get("/map")
def treemap(context: Reading, id: Text = "", limit: Annotated[int, Query(ge=1, le=60)] = 30) -> list[Branch]:
    """Two levels of the tree or of a branch: the largest `limit` concepts, and as many below each."""
    with connect(context.database) as db:
        explorer = Explorer(db)
        return explorer.map(_found(explorer, id) if id else None, limit)


@router.get("/queue")
def queue(
    context: Reading,
    unsure: bool = False,
    since: Annotated[int | None, Query(ge=0, le=LARGEST_ID, description="The number of a release.")] = None,
    limit: Annotated[int, Query(ge=1, le=50)] = 10,
) -> list[Question]:
    """The links where a verdict is worth most, of all or of those changed since a release; or the unsure ones."""
    with connect(context.database) as db:
        return Explorer(db).questions(limit, unsure, since)


@router.get("/queue/labels")
def label_queue(context: Reading, limit: Limit = 10) -> list[Question]:
    """The labels that `suchas extend` proposed. /edits/label accepts one, and /edits/unlabel rejects it."""
    with connect(context.database) as db:
        return Explorer(db).label_questions(limit)


@router.get("/terms")
def terms(
    context: Reading, q: Text = "", unplaced: bool = False, offset: Offset = 0, limit: Limit = 100
) -> list[TermRow]:
    """The terms of the text, the best first."""
    with connect(context.database) as db:
        return listings.terms(db, term_key(q), unplaced, offset, limit)


@router.get("/rejected")
def rejected(context: Reading, q: Text = "", offset: Offset = 0, limit: Limit = 50) -> list[Claim]:
    """The pairs that are no links, the surest first, each with the reason."""
    with connect(context.database) as db:
        return Explorer(db).claims(listings.rejected(db, term_key(q), offset, limit), 1)


@router.get("/patterns")
def patterns(context: Reading) -> list[PatternRecord]:
    """The patterns in the order learned. Those of round 0 were known from the start."""
    with connect(context.database) as db:
        return drafts.load_patterns(db)
