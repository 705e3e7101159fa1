"""Release the taxonomy, and say what has changed since a release or since the build before."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection

from suchas.formats.iris import BASE_IRI, checked_base
from suchas.model.errors import SuchasError
from suchas.model.versions import FATES, Deprecated, Diff, Difference, Release
from suchas.project.publishing import load_standing, refresh, require_tree
from suchas.project.reviewing import clean_label
from suchas.review.standing import Standing
from suchas.store import browsing, releases, trees
from suchas.store.database import connect


def release(database: Path, name: str, author: str, base_iri: str | None = None) -> Release:
    if not name.strip():
        raise SuchasError("A release needs a name, such as 1.0 or 2025-spring.")
    name = clean_label(name)
    with connect(database) as db:
        require_tree(db, database.parent)
    while True:
        refresh(database)
        with connect(database, write=True) as db:
            if trees.is_stale(db):  # a decision came in meanwhile
                continue
            for old in releases.load(db):
                if old.name.casefold() == name.casefold():
                    raise SuchasError(
                        f'There is a release "{old.name}" already, of {old.time[:10]}, and a release never changes. '
                        "Choose another name."
                    )
            releases.save(db, name, author, _base(db, base_iri))
            return releases.load(db)[0]


def released_base(db: Connection) -> str:
    """What IRIs begin with, unless an export says otherwise."""
    return last.base_iri if (last := releases.last(db)) else BASE_IRI


def _base(db: Connection, given: str | None) -> str:
    old = released_base(db)
    if given is not None and old not in (BASE_IRI, checked_base(given)):
        raise SuchasError(f"--base-iri {given}: the released IRIs begin with {old}, and must stay. Leave it out.")
    return old if given is None else checked_base(given)


def find_release(db: Connection, name: str | None) -> Release:
    """Without a name, the taxonomy before the last build; after a first build, the last release."""
    known = releases.load(db)
    if not name:
        if not known:
            raise SuchasError(
                "There is nothing to compare with: this project has one build, and no release. "
                "Make one with `suchas release NAME`."
            )
        return known[0] if known[-1].name else known[-1]
    for each in known:
        if each.name.casefold() == " ".join(name.split()).casefold():
            return each
    names = ", ".join(each.name for each in known if each.name)
    hint = f"The releases are: {names}." if names else "Make one with `suchas release NAME`."
    raise SuchasError(f'There is no release "{name}". {hint}')


def diff(db: Connection, since: Release) -> Diff:
    found = sorted(_differences(db, since.number), key=lambda d: (FATES.index(d.change), d.label.casefold(), d.id))
    return Diff(since, found)


def _differences(db: Connection, release: int) -> Iterator[Difference]:
    then, now = releases.labels_then(db, release), releases.labels_now(db)
    above: dict[str, set[str]] = defaultdict(set)
    was_above: dict[str, dict[str, str]] = defaultdict(dict)  # the old label, by the id that stands for it now
    for low, high in releases.links_now(db):
        above[low].add(high)
    for low, high, successor in releases.links_then(db, release):
        if successor != low:
            was_above[low][successor] = then[high]

    def parents(id: str) -> tuple[str, ...]:
        return tuple(sorted(now[high] for high in above[id]))

    def old_parents(id: str) -> tuple[str, ...]:
        return tuple(sorted(was_above[id].values()))

    for id, label in now.items():
        if id not in then:
            yield Difference("added", id, label, after=parents(id))
            continue
        if above[id] != was_above[id].keys():
            left = sorted(old for high, old in was_above[id].items() if high not in above[id])
            joined = sorted(now[high] for high in above[id] - was_above[id].keys())
            yield Difference("moved", id, label, tuple(left), tuple(joined))
        if label != then[id]:
            yield Difference("renamed", id, label, (then[id],), (label,))
    for id in releases.lost_support(db, release):
        yield Difference("unsupported", id, now[id], old_parents(id), parents(id))
    state = load_standing(db)
    for id, key, label in releases.gone(db, release):
        successors = tuple(now[each] for each in replacements(db, key, state))
        retired = state.resolve(key) in state.removed
        yield Difference(
            "retired" if retired else "merged" if successors else "unsupported", id, label, old_parents(id), successors
        )


def deprecated(db: Connection) -> list[Deprecated]:
    """The concepts that any release had, and that have since been merged or retired."""
    state = load_standing(db)
    return [Deprecated(id, key, label, replacements(db, key, state)) for id, key, label in releases.gone(db)]


def replacements(db: Connection, key: str, state: Standing) -> tuple[str, ...]:
    """What it was merged into; for a retired concept, the parents that took over its children."""
    heirs = (browsing.concept_by_key(db, heir) for heir in state.heirs(state.resolve(key)))
    return tuple(heir.id for heir in heirs if heir)
