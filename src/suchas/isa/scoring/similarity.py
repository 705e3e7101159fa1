"""What embeddings show of a pair."""

import heapq
from collections.abc import Mapping, Sequence

import numpy as np

from suchas.isa.scoring.forest import Floats
from suchas.isa.scoring.support import Keys, Support
from suchas.isa.sightings import Sighting
from suchas.language.embeddings import SIZE, Vectors
from suchas.language.keys import head_of
from suchas.runtime.files import hash64
from suchas.terms.vectors import TermVectors

_TYPICAL = 24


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
        members = self._typical({broader for _, broader in pairs}, support.members, support.pairs)
        head_members = self._typical({head for _, head in by_head}, support.head_members, support.by_head)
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

    def _typical(
        self, classes: set[str], members: Mapping[str, list[str]], documents: Mapping[Keys, int]
    ) -> dict[str, list[str]]:
        """The best attested members of each class stand for it."""
        return {
            key: heapq.nsmallest(
                _TYPICAL, members.get(key, ()), key=lambda member: (-documents[member, key], hash64(member))
            )
            for key in classes
        }

    def _among(
        self, name: str, narrower: Vectors, broader: Vectors, pairs: Sequence[Keys], members: Mapping[str, list[str]]
    ) -> dict[str, Floats]:
        """How the class's other members hang together, and how well this one fits them; -1 where there are none."""
        sums = {key: self.of(keys).sum(axis=0) for key, keys in members.items()}
        inside = np.array([member in members[key] for member, key in pairs])
        others = np.stack([sums[key] for _, key in pairs]) - narrower * inside[:, None]
        count = np.array([len(members[key]) for _, key in pairs]) - inside
        coherence = (_dot(others, others) - count) / np.maximum(count * (count - 1), 1)
        return {
            f"similar_to_{name}": np.where(count > 0, _dot(narrower, others) / np.maximum(count, 1), -1),
            f"{name}_similar_to_class": np.where(count > 0, _dot(broader, others) / np.maximum(count, 1), -1),
            f"{name}_coherence": np.where(count > 1, coherence, -1),
        }

    def of_lists(self, sightings: Sequence[Sighting]) -> dict[str, Floats]:
        """How like the rest of its list each member is, and how like the broader term that rest is."""
        self.add([side.key for sighting in sightings for side in sighting.siblings])
        rows = np.full((len(sightings), 2), -1.0)
        members, total = None, np.zeros(SIZE, np.float32)
        for row, sighting in zip(rows, sightings, strict=True):
            if len(sighting.siblings) > 1:
                if sighting.siblings is not members:
                    members = sighting.siblings
                    total = self.of([side.key for side in members]).sum(axis=0)
                both = self.of([sighting.narrower.key, sighting.broader.key])
                row[:] = both @ (total - both[0]) / (len(members) - 1)
        return {"similar_to_list": rows[:, 0].round(3), "list_similar_to_broader": rows[:, 1].round(3)}


def _dot(first: Vectors, second: Vectors) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", first, second), np.float64)
