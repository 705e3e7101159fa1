"""The routes of releases."""

from collections import Counter
from dataclasses import dataclass

from fastapi import APIRouter, HTTPException

from suchas.model.versions import FATES, Difference, Fate, Release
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
def listed(context: Reading) -> list[Release]:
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
        if (old := next((each for each in releases.load(db) if each.number == since), None)) is None:
            raise HTTPException(404, "There is no such release.")
        found = versions.diff(db, old).differences
        pages = (
            [d for d in found if d.change == fate][offset : offset + limit] for fate in FATES if change in (None, fate)
        )
        counts = Counter(difference.change for difference in found)
        return Changes(old, dict(counts), len(releases.queue(db, since)), [d for page in pages for d in page])
