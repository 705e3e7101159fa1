"""Decisions in words, words as verdicts, and which decisions get in each other's way."""

import re

from suchas.model.decisions import EDITS, Decision, Kind
from suchas.review.standing import slot

_SUMMARIES: dict[Kind, str] = {
    "right": "{0} is a kind of {1}",
    "wrong": "{0} is not a kind of {1}",
    "reversed": "{1} is a kind of {0}, not the reverse",
    "same": "{0} is the same as {1}",
    "part": "{0} is a part of {1}",
    "instance": "{0} is an instance of {1}",
    "unsure": "Unsure whether {0} is a kind of {1}",
    "unlink": "Took {0} from under {1}",
    "rename": "Renamed {0} to {2}",
    "merge": "Merged {0} into {1}",
    "split": "Split {1} off {0}",
    "keep": "Added {0}",
    "remove": "Removed {0}",
    "label": "Gave {0} the label {2}",
    "unlabel": "Dropped the label {2} from {0}",
    "definition": "Changed the definition of {0}",
    "scopeNote": "Changed the scope note of {0}",
    "relate": "Related {0} to {1}",
    "unrelate": "{0} is no longer related to {1}",
    "title": "Set the title to {2}",
}
# A lone "x" is a tick to some and a cross to others, and a lone "r" could be right or reversed; neither is here.
_WORDS: dict[Kind, str] = {
    "right": "right, yes, y, true, correct, ok, accept, accepted, valid, 1, 1.0, ✓, ✔",
    "wrong": "wrong, no, n, false, incorrect, reject, rejected, invalid, 0, 0.0, ✗, ✘",
    "reversed": "reversed, reverse, inverted, swap",
    "same": "same, same thing, same as, synonym, =",
    "part": "part, part of",
    "instance": "instance, instance of",
    "unsure": "unsure, not sure, maybe, ?",
}
_KINDS: dict[str, Kind] = {word: kind for kind, words in _WORDS.items() for word in words.split(", ")}
_KINDS |= {edit.lower(): edit for edit in EDITS}


def describe(decision: Decision) -> str:
    return _SUMMARIES[decision.kind].format(decision.subject.label, decision.object.label, decision.value)


def read_kind(word: str) -> Kind | None:
    """
    >>> read_kind(" Part-of "), read_kind("Yes."), read_kind("x")
    ('part', 'right', None)
    """
    return _KINDS.get(re.sub(r"[\s_-]+", " ", word.casefold()).strip(" .!"))


def clash(mine: Decision, other: Decision) -> bool:
    """Whether `mine`, made without knowing of `other`, would override it or miss its target."""
    if other.kind in ("merge", "same", "remove") and other.subject.key in mine.keys:
        return True
    if mine.kind in ("merge", "same", "remove"):
        return mine.subject.key in other.keys
    if "unlink" in (mine.kind, other.kind) and slot(mine)[:2] == slot(other)[:2]:
        return True  # a move, and any other word on the parents of the same concept
    return slot(mine) == slot(other) and (mine.kind, mine.value) != (other.kind, other.value)
