"""The routes of releases."""

from dataclasses import dataclass
from itertools import groupby

from fastapi import APIRouter

from suchas.model.versions import Difference, Fate, Release
from suchas.project import versions
from suchas.store import releases
from suchas.store.database import connect
from suchas.web.context import Body, Limit, Offset, Reading, Writing

router = APIRouter(tags=["Releases"])


class NewRelease(Body):
    name: str
    base_iri: str | None = None


@dataclass
class Changes:
    since: Release
    counts: dict[Fate, int]
    waiting: int  # the changed links without a verdict
    differences: list[Difference]


@router.get("/releases")
def listing(context: Reading) -> list[Release]:
    """The newest first. Number 0, which has no name, is the taxonomy as the last build found it."""
    with connect(context.database) as db:
        return releases.load(db)


@router.post("/releases")
def release(context: Writing, new: NewRelease) -> Release:
    """Record the taxonomy as published."""
    return versions.release(context.database, new.name, context.author, new.base_iri)


@router.get("/diff")
def diff(context: Reading, since: Offset, change: Fate | None = None, offset: Offset = 0, limit: Limit = 50) -> Changes:
    """What has changed since the release with that number: a page of each kind of change, or of one."""
    with connect(context.database) as db:
        comparison = versions.Comparison(db, versions.numbered(db, since))
        found = comparison.diff()
    counts, listed = {}, []
    for fate, group in groupby(found.differences, lambda difference: difference.change):
        counts[fate] = len(differences := list(group))
        listed += differences[offset : offset + limit] if change in (None, fate) else []
    return Changes(found.since, counts, len(comparison.queue()), listed)
