"""The tree that agrees best with the beliefs about all its ancestors, and not only about its links."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from suchas.placing.ranking import LONG, Beliefs

_SWEEPS = 5
_CHOICES = 10


@dataclass(frozen=True)
class Prices:
    """A tree earns the chance of each ancestor pair in it less `ancestor`, and of each link less `link`."""

    ancestor: float = 0.45
    link: float = 0.25
    weight: float = 3.0  # of a link against an ancestor pair
    least: float = 0.3  # no link is made that is less likely to be true

    @classmethod
    def usual(cls, terms: int) -> "Prices":
        """In a long list a wrong class near the top takes many terms with it, so each level must be surer."""
        return cls(ancestor=0.6, link=0.15, weight=2.0) if terms > LONG else cls()


def grow(beliefs: Beliefs, prices: Prices) -> dict[int, int]:
    """Each term's parent, if one is worth having. A term moves with all below it, until no move gains."""
    tree = _Tree(beliefs, prices)
    breadth = np.bincount(beliefs.pairs.broader, beliefs.ancestor**2, beliefs.pairs.size)
    order = sorted(tree.choices, key=lambda term: (-round(float(breadth[term]), 4), term))
    for _ in range(_SWEEPS):
        if not sum(map(tree.move, order)):
            break
    return tree.parent


class _Tree:
    def __init__(self, beliefs: Beliefs, prices: Prices) -> None:
        self._prices, self._settled = prices, beliefs.settled
        self.parent: dict[int, int] = {}
        self.choices: dict[int, dict[int, float]] = {}
        # For each term, over it and all below it: their number, and the chances of each ancestor, summed.
        self._size = [1] * beliefs.pairs.size
        self._votes: list[Counter[int]] = [Counter() for _ in self._size]
        order = np.argsort(-(beliefs.parent + 0.2 * beliefs.ancestor), kind="stable")
        columns = (beliefs.pairs.narrower, beliefs.pairs.broader, beliefs.ancestor, beliefs.parent)
        for term, above, ancestor, parent in zip(*(column[order].tolist() for column in columns), strict=True):
            self._votes[term][above] = ancestor
            if ancestor >= prices.least and len(choices := self.choices.setdefault(term, {})) < _CHOICES:
                choices[above] = prices.weight * (parent - prices.link)

    def _path(self, term: int | None) -> Iterator[int]:
        """Up to the top, or to a settled term."""
        while term is not None:
            yield term
            term = self.parent.get(term)

    def move(self, term: int) -> bool:
        votes, cost = self._votes[term], self._size[term] * self._prices.ancestor
        old, best, most = self.parent.get(term), None, 0.0
        for parent, gain in self.choices[term].items():
            path = list(self._path(parent))
            if term not in path:
                gain += sum(votes[above] - cost for above in path) + 1e-6 * (parent == old)
                # What stands above a settled term comes with it. Few of those were scored, so none counts against it.
                gain += sum(max(votes[above] - cost, 0) for above in self._settled.get(path[-1], ()))
                if gain > most:
                    best, most = parent, gain
        if best == old:
            return False
        for above in self._path(old):
            self._votes[above].subtract(votes)
            self._size[above] -= self._size[term]
        for above in self._path(best):
            self._votes[above].update(votes)
            self._size[above] += self._size[term]
        if best is None:
            del self.parent[term]
        else:
            self.parent[term] = best
        return True
