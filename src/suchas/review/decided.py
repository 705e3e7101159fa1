"""What a log of decisions comes to: the later word stands, and the owner's stands over the players'."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from suchas.model.decisions import VERDICTS, Decision, Lessons
from suchas.model.draft import Keys

_REASONS = {
    "wrong": "judged it wrong",
    "reversed": "judged it to be the other way round",
    "part": "judged it a part, not a kind",
    "unlink": "moved it elsewhere",
}
_FAMILIES = {**dict.fromkeys([*VERDICTS, "unlink"], "verdict"), "unlabel": "label", "unrelate": "relate"}


def slot(decision: Decision) -> tuple[str, ...]:
    """Of two decisions with one slot, the later replaces the earlier."""
    family = _FAMILIES.get(decision.kind, decision.kind)
    if family == "relate":
        return family, *sorted(decision.keys)
    return family, *decision.keys, decision.value.casefold() if family == "label" else ""


def clash(mine: Decision, other: Decision) -> bool:
    """Whether `mine`, made without knowing of `other`, would override it or miss its target."""
    if other.kind in ("merge", "same", "remove") and other.subject.key in mine.keys:
        return True
    if mine.kind in ("merge", "same", "remove"):
        return mine.subject.key in other.keys
    if "unlink" in (mine.kind, other.kind) and slot(mine)[:2] == slot(other)[:2]:
        return True  # a move, and any other word on the parents of the same concept
    return slot(mine) == slot(other) and (mine.kind, mine.value) != (other.kind, other.value)


def latest(log: Iterable[Decision]) -> list[Decision]:
    """The log without the decisions that were replaced, the weakest first."""
    found: dict[tuple[str, ...], Decision] = {}
    for decision in sorted(log, key=lambda decision: decision.source == "owner"):
        at = slot(decision)
        old = found.pop(at, None)
        if decision.kind == "unsure" and decision.source == "players":
            continue  # they took their verdict back
        undecided = decision.kind == "unsure" and old and old.source == "players"
        found[at] = old if old and undecided else decision
    return list(found.values())


@dataclass
class Decided:
    """The state that the decisions leave. Its keys are those that survive the merges."""

    aliases: dict[str, str] = field(default_factory=dict)  # decided keys that the draft has merged into others
    merged: dict[str, str] = field(default_factory=dict)
    splits: dict[str, Decision] = field(default_factory=dict)  # by the new key
    labels: dict[str, str] = field(default_factory=dict)  # each key's label when it was last decided on
    verdicts: dict[Keys, Decision] = field(default_factory=dict)
    accepted: set[Keys] = field(default_factory=set)
    rejected: dict[Keys, str] = field(default_factory=dict)  # with the reason
    kept: set[str] = field(default_factory=set)
    removed: dict[str, list[str]] = field(default_factory=dict)  # with the parents that take over its children
    names: dict[str, str] = field(default_factory=dict)
    other_labels: dict[str, dict[str, bool]] = field(default_factory=dict)  # added or dropped
    notes: dict[str, dict[str, str]] = field(default_factory=dict)
    related: set[Keys] = field(default_factory=set)
    title: str = ""

    def resolve(self, key: str) -> str:
        key = self.aliases.get(key, key)
        while key in self.merged:
            key = self.merged[key]
        return key

    def heirs(self, key: str) -> list[str]:
        """The key itself; or if it was removed, the parents that took over its children."""
        found = [key]
        for each in found:
            found += [parent for parent in self.removed.get(each, ()) if parent not in found]
        return [each for each in found if each not in self.removed]

    @property
    def lessons(self) -> Lessons:
        judged = (keys for keys in self.rejected if keys not in self.verdicts or self.verdicts[keys].kind != "unlink")
        return Lessons(
            frozenset(keys for keys in self.accepted if self.removed.keys().isdisjoint(keys)),
            frozenset(judged),
            {key: self.labels.get(key, key) for key in self.kept - self.removed.keys()},
        )


def decided(log: Sequence[Decision], aliases: Mapping[str, str]) -> Decided:
    log = latest(log)
    split_off = {decision.object.key for decision in log if decision.kind == "split"}
    state = Decided({alias: key for alias, key in aliases.items() if alias not in split_off})
    for decision in log:
        state.labels.update((decision.subject, decision.object))
        _regroup(state, decision)
    for decision in log:
        low, high = state.resolve(decision.subject.key), state.resolve(decision.object.key)
        if decision.kind in _REASONS or decision.kind in VERDICTS:
            if low != high:
                _judge(state, decision, low, high)
        else:
            _edit(state, decision, low, high)
    return state


def _regroup(state: Decided, decision: Decision) -> None:
    if decision.kind in ("merge", "same"):
        loser, survivor = map(state.resolve, decision.keys)
        if loser != survivor:
            state.merged[loser] = survivor
    elif decision.kind == "split":
        if state.merged.pop(decision.object.key, None) is None:
            state.splits[decision.object.key] = decision
        state.kept.add(decision.object.key)


def _judge(state: Decided, decision: Decision, low: str, high: str) -> None:
    kind = decision.kind
    if kind == "unlink" and (low, high) in state.accepted and decision.keys != (low, high):
        return  # it left a concept that has since become one with the concept that it went to
    state.verdicts[low, high] = decision
    if kind in _REASONS:
        state.accepted.discard((low, high))
        state.rejected[low, high] = f"{'a person' if decision.source == 'owner' else 'the players'} {_REASONS[kind]}"
    if kind in ("right", "instance", "reversed"):
        keys = (high, low) if kind == "reversed" else (low, high)
        state.accepted.add(keys)
        state.rejected.pop(keys, None)
        if decision.source == "owner":
            for key in keys:
                state.removed.pop(key, None)
    if kind == "part":
        state.related.add((min(low, high), max(low, high)))


def _edit(state: Decided, decision: Decision, key: str, other: str) -> None:
    value = decision.value
    own = key == state.aliases.get(decision.subject.key, decision.subject.key)  # not that of a concept merged into it
    match decision.kind:
        case "rename" if own:
            state.names[key] = value
        case "rename" | "label" | "unlabel":
            state.other_labels.setdefault(key, {})[value] = decision.kind != "unlabel"
        case "split" if key != other:
            state.other_labels.setdefault(key, {})[decision.object.label] = False
        case "keep":
            state.kept.add(key)
            state.removed.pop(key, None)
        case "remove" if own:
            state.removed.setdefault(key, []).extend([other] if other else [])
        case "definition" | "scopeNote" if own or decision.kind not in state.notes.get(key, ()):
            state.notes.setdefault(key, {})[decision.kind] = value
        case "relate" if key != other:
            state.related.add((min(key, other), max(key, other)))
        case "unrelate":
            state.related.discard((min(key, other), max(key, other)))
        case "title":
            state.title = value
