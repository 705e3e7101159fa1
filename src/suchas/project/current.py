"""The taxonomy as it stands this moment: the stored tree, seen through decisions that it may not hold yet."""

from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection

from suchas.model.decisions import CycleError, Decision, Named
from suchas.model.errors import UnknownTermError
from suchas.project.lookup import find_current_term, keys_for
from suchas.review.standing import standing
from suchas.store import browsing, decisions, trees

# Text as a person types it, or a key.
Reference = str | Named


class Current:
    def __init__(self, db: Connection, proposed: Iterable[Decision] = ()) -> None:
        self.db = db
        self.state = state = standing([*decisions.in_force(db), *proposed], decisions.current_keys(db))
        self._vouched: dict[str, list[str]] = defaultdict(list)
        for low, high in sorted(state.accepted):
            self._vouched[low].append(high)
        self._members: dict[str, list[str]] = defaultdict(list)
        for key in state.merged:
            self._members[state.resolve(key)].append(key)

    def named(self, key: str) -> Named | None:
        key = self.state.resolve(key)
        label = self.state.names.get(key) or browsing.first_label(self.db, key) or self.state.labels.get(key)
        return Named(key, label) if label else None

    def label(self, key: str) -> str:
        return (self.named(key) or Named(key, key)).label

    def find(self, text: str) -> Named | None:
        text = " ".join(text.split())
        given = (key for key, label in self.state.names.items() if label.casefold() == text.casefold())
        if key := next(given, None) or browsing.key_labelled(self.db, text):
            return self.named(key)
        if term := find_current_term(self.db, text):
            return self.named(term.key)
        return next((self.named(key) for key in keys_for(text) if key and key in self.state.labels), None)

    def term(self, reference: Reference) -> Named:
        if found := self.find(reference) if isinstance(reference, str) else self.named(reference.key):
            return found
        text = reference if isinstance(reference, str) else reference.key
        raise UnknownTermError(text, browsing.nearest(self.db, text))

    def is_concept(self, key: str) -> bool:
        return key not in self.state.removed and (key in self.state.kept or bool(browsing.concept_by_key(self.db, key)))

    def other_labels(self, key: str) -> list[str]:
        edits = self.state.other_labels.get(key, {})
        stored = browsing.other_labels(self.db, key)
        labels = dict.fromkeys([*stored, *map(self.state.labels.__getitem__, self._members[key]), *edits])
        return [label for label in labels if edits.get(label, True)]

    def merged_into(self, key: str) -> list[Named]:
        return [Named(member, self.state.labels.get(member, member)) for member in self._members[key]]

    def assume_merged(self, loser: Named, survivor: Named) -> None:
        """Go on as if that were decided."""
        self.state.labels.update((loser, survivor))
        key, into = self.state.resolve(loser.key), self.state.resolve(survivor.key)
        self.state.merged[key] = into
        self._members[into] += [key, *self._members.pop(key, ())]
        self._vouched[into] += self._vouched.pop(key, ())

    def parents(self, key: str, vouched_only: bool = False) -> list[str]:
        stored = (
            self.state.resolve(parent)
            for member in (key, *self._members[key])
            for parent, accepted in browsing.parent_keys(self.db, member)
            if accepted or not vouched_only
        )
        return [
            parent
            for parent in dict.fromkeys([*stored, *map(self.state.resolve, self._vouched[key])])
            if parent != key and (key, parent) not in self.state.rejected and parent not in self.state.removed
        ]

    def path(self, low: str, high: str, vouched_only: bool = False) -> list[str]:
        """The keys from `low` up to `high`, by one link or more; empty if `high` is not above it."""
        paths, seen = [[low]], {low}
        for path in paths:
            for parent in self.parents(path[-1], vouched_only):
                if parent == high:
                    return [*path, parent]
                if parent not in seen:
                    seen.add(parent)
                    paths.append([*path, parent])
        return []

    def refuse_cycle(self, low: str, high: str, vouched_only: bool = False) -> None:
        """With `vouched_only`, links that nobody vouched for do not count: they give way."""
        if path := [high] if low == high else self.path(high, low, vouched_only):
            raise CycleError([self.label(key) for key in (low, *path)])

    def branch(self, key: str) -> list[str]:
        """The concept and all that has no other place than below it."""
        parents: dict[str, set[str]] = defaultdict(set)
        for low, high in browsing.links_into_branch(self.db, key):
            if (low, high) not in self.state.rejected:
                parents[low].add(high)
        for low in parents:
            parents[low].update(self._vouched[low])
        inside = {key}
        while more := {low for low, above in parents.items() if low not in inside and above <= inside}:
            inside |= more
        return [key, *sorted(inside - {key})]

    def waiting_parents(self, key: str, threshold: float) -> list[str]:
        """The broader terms that are sure enough to become parents once another gives way."""
        outcomes = trees.load_outcomes(self.db, key)
        waiting = (o.pair for o in outcomes if o.status != "linked")
        sure = (pair.broader for pair in waiting if pair.accepted or pair.confidence >= threshold)
        return [parent for parent in sure if (key, parent) not in self.state.rejected]
