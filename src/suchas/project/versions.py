"""Release the taxonomy, and say what has changed since a release or since the build before."""

from collections.abc import Container, Iterator
from pathlib import Path
from sqlite3 import Connection

from suchas.formats.iris import BASE_IRI, checked_base
from suchas.model.decisions import Keys
from suchas.model.errors import SuchasError
from suchas.model.versions import FATES, Deprecated, Diff, Difference, Fate, Release
from suchas.project.publishing import load_standing, refresh, require_tree
from suchas.project.reviewing import clean_label
from suchas.review.standing import Standing
from suchas.store import browsing, releases, trees
from suchas.store.browsing import Node
from suchas.store.database import connect
from suchas.store.releases import Placed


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


def numbered(db: Connection, number: int) -> Release:
    if found := [each for each in releases.load(db) if each.number == number]:
        return found[0]
    raise SuchasError(f"There is no release number {number}. The Changes page lists them.")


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


class Comparison:
    """The stored tree beside a release."""

    def __init__(self, db: Connection, since: Release) -> None:
        self._db, self._since = db, since
        self._then, self._now = releases.compared(db, since.number)

    def diff(self) -> Diff:
        found = [*self._staying(), *self._gone()]
        return Diff(self._since, sorted(found, key=lambda d: (FATES.index(d.change), d.label.casefold(), d.id)))

    def queue(self) -> list[Keys]:
        """The links without a verdict that are new or have lost their support, where one is worth most first."""
        waiting = []
        for id, new in self._now.items():
            old = self._then.get(id)
            known = old.parents if old and (new.supported or not old.supported) else {}
            waiting += [(-p.worth, new.key, p.key) for high, p in new.parents.items() if p.worth and high not in known]
        return [(narrower, broader) for _, narrower, broader in sorted(waiting)]

    def _staying(self) -> Iterator[Difference]:
        for id, new in self._now.items():
            if (old := self._then.get(id)) is None:
                yield Difference("added", id, new.label, after=_parents(new))
                continue
            if new.parents.keys() != old.parents.keys():
                yield Difference("moved", id, new.label, _parents(old, new.parents), _parents(new, old.parents))
            if new.label != old.label:
                yield Difference("renamed", id, new.label, (old.label,), (new.label,))
            if old.supported and not new.supported:
                yield Difference("unsupported", id, new.label, _parents(old), _parents(new))

    def _gone(self) -> Iterator[Difference]:
        if not (gone := self._then.keys() - self._now.keys()):
            return
        state = load_standing(self._db)
        for id in gone:
            old = self._then[id]
            successors = tuple(concept.label for concept in _successors(self._db, old.key, state))
            retired = state.resolve(old.key) in state.removed
            fate: Fate = "retired" if retired else "merged" if successors else "unsupported"
            yield Difference(fate, id, old.label, _parents(old), successors)


def _parents(concept: Placed, without: Container[str] = ()) -> tuple[str, ...]:
    return tuple(sorted(parent.label for id, parent in concept.parents.items() if id not in without))


def deprecated(db: Connection) -> list[Deprecated]:
    """The concepts that any release had, and that have since been merged or retired."""
    state = load_standing(db)
    return [Deprecated(id, key, label, replacements(db, key, state)) for id, key, label in releases.gone(db)]


def replacements(db: Connection, key: str, state: Standing) -> tuple[str, ...]:
    return tuple(concept.id for concept in _successors(db, key, state))


def _successors(db: Connection, key: str, state: Standing) -> list[Node]:
    """What it was merged into; for a retired concept, the parents that took over its children."""
    return list(filter(None, (browsing.concept_by_key(db, heir) for heir in state.heirs(state.resolve(key)))))
