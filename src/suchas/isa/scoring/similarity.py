"""What embeddings show of a pair."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from suchas.isa.scoring.forest import Floats
from suchas.isa.scoring.support import Keys, Support
from suchas.isa.sightings import Sighting
from suchas.language.embeddings import Vectors
from suchas.language.keys import head_of
from suchas.terms.vectors import TermVectors


class Similarity:
    """Keys are embedded, not labels: a spelled-out abbreviation says more to a general model."""

    def __init__(self, vectors: TermVectors, support: Support) -> None:
        self._vectors, self._support = vectors, support

    def add(self, keys: Sequence[str]) -> None:
        self._vectors.add(each for key in set(keys) for each in (key, head_of(key)))

    def of(self, keys: Sequence[str]) -> Vectors:
        return self._vectors[keys]

    def columns(self, pairs: Sequence[Keys]) -> dict[str, Floats]:
        support, by_head = self._support, [(narrower, head_of(broader)) for narrower, broader in pairs]
        members = {key: support.typical(key, by_head=False) for key in {broader for _, broader in pairs}}
        head_members = {key: support.typical(key, by_head=True) for key in {head for _, head in by_head}}
        self.add([key for keys in (*pairs, *members.values(), *head_members.values()) for key in keys])
        narrower, broader, head = (
            self.of([n for n, _ in pairs]),
            self.of([b for _, b in pairs]),
            self.of([h for _, h in by_head]),
        )
        return {
            "similar": _dot(narrower, broader),
            "similar_to_head": _dot(narrower, head),
            "heads_similar": _dot(self.of([head_of(n) for n, _ in pairs]), head),
            "broader_like_its_head": _dot(broader, head),
            **self._among("members", narrower, broader, pairs, members),
            **self._among("head_members", narrower, head, by_head, head_members),
        }

    def _among(
        self, name: str, narrower: Vectors, broader: Vectors, pairs: Sequence[Keys], members: Mapping[str, list[str]]
    ) -> dict[str, Floats]:
        """How the class's other members hang together, and how well this one fits them; -1 where there are none."""
        row = {key: at for at, key in enumerate(members)}
        inside = np.array([member in members[key] for member, key in pairs])
        others = self._sums(list(members.values()))[[row[key] for _, key in pairs]] - narrower * inside[:, None]
        count = np.array([len(members[key]) for _, key in pairs]) - inside
        coherence = (_dot(others, others) - count) / np.maximum(count * (count - 1), 1)
        return {
            f"similar_to_{name}": np.where(count > 0, _dot(narrower, others) / np.maximum(count, 1), -1),
            f"{name}_similar_to_class": np.where(count > 0, _dot(broader, others) / np.maximum(count, 1), -1),
            f"{name}_coherence": np.where(count > 1, coherence, -1),
        }

    def of_lists(self, sightings: Sequence[Sighting]) -> dict[str, Floats]:
        """How like the rest of its list each member is, and how like the broader term that rest is."""
        lists, own = (
            [[side.key for side in s.siblings] for s in sightings],
            self.of([s.narrower.key for s in sightings]),
        )
        rest, count = self._sums(lists) - own, np.array(list(map(len, lists))) - 1
        compared = {"similar_to_list": own, "list_similar_to_broader": self.of([s.broader.key for s in sightings])}
        return {
            name: np.where(count > 0, _dot(vectors, rest) / np.maximum(count, 1), -1).round(3)
            for name, vectors in compared.items()
        }

    def _sums(self, groups: Sequence[Sequence[str]]) -> Vectors:
        numbers: dict[str, int] = {}
        columns = [numbers.setdefault(key, len(numbers)) for group in groups for key in group]
        self.add(list(numbers))
        layout = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, groups)])
        return np.asarray(sparse.csr_array(layout, shape=(len(groups), len(numbers))) @ self.of(list(numbers)))


def _dot(first: Vectors, second: Vectors) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", first, second), np.float64)
