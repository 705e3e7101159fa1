"""A text's statements as arrays, over which membership can spread."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from suchas.language.keys import term_key
from suchas.model.draft import Term
from suchas.placing.matrices import Numbers
from suchas.placing.statements import Statement


class Groups:
    """Statements that share a list, a class or a document."""

    def __init__(self, group: Numbers, term: Numbers, weight: Numbers) -> None:
        self._group, self._weight = group, weight
        self._own = np.unique((group << 32) + term, return_inverse=True)[1]
        self._total = self._sum(weight)

    def _sum(self, values: Numbers) -> Numbers:
        return np.bincount(self._group, values)[self._group] - np.bincount(self._own, values)[self._own]

    def others(self, member: Numbers) -> tuple[Numbers, Numbers]:
        """Over the other terms of each statement's group: their weight as members, and in all."""
        return self._sum(self._weight * member), self._total


class Claims:
    """Terms are numbered, and 0 stands for none. Most arrays have an entry for each statement."""

    def __init__(self, statements: Sequence[Statement], terms: Mapping[str, Term], given: Sequence[str] = ()) -> None:
        known: dict[str, Term] = {}
        for term in sorted(terms.values(), key=lambda term: -term.frequency):
            known.setdefault(term.key.lower(), term)
        self._meanings = {alias.lower(): key for key, term in known.items() for alias in term.aliases}
        self._meanings |= {key: key for key in known}
        for text in given:
            known.setdefault(self._key(text), Term(term_key(text), text))
        self.terms = [Term("", ""), *known.values()]
        self._numbers = numbers = {key: number for number, key in enumerate(known, 1)}
        documents: dict[str, int] = defaultdict(lambda: len(documents))
        rows = [
            (
                numbers[s.narrower.exact[0]],
                numbers[s.broader.exact[0]],
                numbers.get(s.broader.endings[0], 0) if s.broader.endings else 0,
                numbers.get(s.broader.endings[-1], 0) if s.broader.endings else 0,
                s.match,
                documents[s.evidence.document],
            )
            for s in statements
        ]
        columns = np.array(rows, np.int64).reshape(-1, 6).T
        self.narrower, self.broader, self.broader_ending, self.broader_head, match, document = columns
        self.score = np.minimum([s.evidence.score for s in statements], 0.97)
        self.lists = Groups(match, self.narrower, np.ones(len(rows)))
        self.classes, self.documents = (Groups(by, self.narrower, self.score) for by in (self.broader, document))
        # For each term, the longest other term that it ends in.
        self.ending = np.array([0, *map(self._ending, known)])

    def _key(self, text: str) -> str:
        key = term_key(text).lower()
        return self._meanings.get(key, key)

    def _ending(self, key: str) -> int:
        words = key.partition(" of ")[0].split(" ")
        endings = (" ".join(words[start:]) for start in range(" of " not in key, len(words)))
        return next(filter(None, map(self._numbers.get, endings)), 0)

    def number(self, text: str) -> int:
        return self._numbers.get(self._key(text), 0)

    def __len__(self) -> int:
        return len(self.terms)
