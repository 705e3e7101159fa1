"""The terms of a text that may belong in a vocabulary."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set

from suchas.language.lexicon import EMPTY_NOUNS, PASSING_MODIFIERS
from suchas.model.draft import Term
from suchas.placing.statements import Statement

_LEVELS = 3  # of new concepts below an existing one
_CLASS = 0.5  # the promise at which a newcomer brings in its own members
_LEAST = 0.2


class Newcomers:
    def __init__(self, statements: Sequence[Statement], terms: Mapping[str, Term]) -> None:
        self._terms = {term.key.lower(): term for term in sorted(terms.values(), key=lambda term: term.frequency)}
        self._below: dict[str, list[Statement]] = defaultdict(list)
        self._lists: dict[str, list[int]] = defaultdict(list)
        self._listed: dict[int, list[Statement]] = defaultdict(list)
        self._ending_in: dict[str, list[str]] = defaultdict(list)
        for statement in statements:
            for key in statement.broader.exact + statement.broader.endings:
                self._below[key].append(statement)
            self._lists[statement.narrower.exact[0]].append(statement.match)
            self._listed[statement.match].append(statement)
        for key in self._terms:
            words = key.split(" ")
            for start in range(1, len(words)) if "of" not in words and words[0] not in PASSING_MODIFIERS else ():
                self._ending_in[" ".join(words[start:])].append(key)

    def find(self, known: Set[str], most: int) -> list[Term]:
        """Those stated to be under a known key, listed with one, or named after one; the most promising first."""
        promise: dict[str, float] = defaultdict(float)
        for match, count in Counter(match for key in sorted(known) for match in self._lists.get(key, ())).items():
            for statement in (listed := self._listed[match]):
                promise[statement.narrower.exact[0]] += 0.6 * count / len(listed)
        for key in sorted(known):
            for longer in self._ending_in.get(key, ()):
                term = self._terms[longer]
                promise[longer] += 0.15 * math.log(term.documents or 1) + 0.2 * bool(term.score)
        classes, seen = sorted(known), set(known)
        for level in range(_LEVELS):
            for key in classes:
                for statement in self._below.get(key, ()):
                    promise[statement.narrower.exact[0]] += statement.evidence.score / (1 + level)
            classes = sorted(key for key, value in promise.items() if value >= _CLASS and key not in seen)
            seen.update(classes)
        ranked = sorted((key for key in promise if promise[key] >= _LEAST), key=lambda k: (-round(promise[k], 6), k))
        terms = (self._terms[key] for key in ranked if key not in known and key not in EMPTY_NOUNS)
        return [term for term in terms if " " not in term.key or term.frequency > 1][:most]
