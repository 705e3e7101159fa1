"""From given terms to scored pairs with their evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from suchas.language.embeddings import Vectors
from suchas.model.draft import Basis, Evidence, Pair
from suchas.placing.clues import Clues
from suchas.placing.kinship import Kinship
from suchas.placing.names import ends_in
from suchas.placing.ranking import Beliefs, rank
from suchas.placing.statements import Statement
from suchas.placing.testimony import Testimony
from suchas.placing.tree import Prices, grow

_RIVALS = 3  # passed-over parents that are listed for a term, besides those that a sentence states

Rows = tuple[int, int]


@dataclass(frozen=True)
class Placement:
    """Terms by their numbers."""

    parent: dict[int, int]
    confidence: dict[Rows, float]  # that the second is above the first

    def above(self, term: int) -> list[int]:
        found = [term]
        while found[-1] in self.parent:
            found.append(self.parent[found[-1]])
        return found[1:]


def believe(
    keys: Sequence[str],
    text: Testimony,
    vectors: Vectors | None,
    root: int | None = None,
    settled: dict[int, list[int]] | None = None,
) -> Beliefs:
    return rank(Clues(keys, text, vectors, Kinship.of(vectors, len(keys)), root, settled))


def place(beliefs: Beliefs, prices: Prices | None = None) -> Placement:
    pairs = zip(beliefs.pairs.narrower.tolist(), beliefs.pairs.broader.tolist(), strict=True)
    confidence = dict(zip(pairs, np.round(beliefs.ancestor, 3).tolist(), strict=True))
    return Placement(grow(beliefs, prices or Prices.usual(beliefs.pairs.size)), confidence)


def find_evidence(spellings: Sequence[Sequence[str]], statements: Sequence[Statement]) -> dict[Rows, list[Evidence]]:
    """The sentences that state each pair. `spellings` has the keys that each term goes by."""
    rows: dict[str, list[int]] = defaultdict(list)
    for row, keys in enumerate(spellings):
        for key in {key.lower() for key in keys}:
            rows[key].append(row)
    found: dict[Rows, list[Evidence]] = defaultdict(list)
    for statement in statements:
        if narrower := {row for key in statement.narrower.exact for row in rows.get(key, ())}:
            keys = statement.broader.exact + statement.broader.endings
            for above in {row for key in keys for row in rows.get(key, ())} - narrower:
                for row in narrower:
                    found[row, above].append(statement.evidence)
    return dict(found)


def scored_pairs(
    placement: Placement, keys: Sequence[str], labels: Sequence[str], evidence: Mapping[Rows, list[Evidence]]
) -> tuple[list[Pair], list[Evidence]]:
    """The links; the stated pairs that they imply, which stand in if a link is rejected; and the best of the rest.

    Of the pairs of one term, its link comes first.
    """
    offers: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for (term, above), confidence in placement.confidence.items():
        offers[term].append((-confidence, above))
    pairs, quoted = [], []
    for term, found in offers.items():
        path = placement.above(term)
        for place, (against, above) in enumerate(sorted(found, key=lambda offer: (offer[1] not in path[:1], offer))):
            sentences = evidence.get((term, above), [])
            rival = above not in path and place < len(path) + _RIVALS and -against >= 0.1
            if sentences or rival or above in path[:1]:
                basis: Basis = "stated" if sentences else "head" if ends_in(keys[term], keys[above]) else "inferred"
                passed_over = f"{labels[path[0]]} is a likelier parent" if path else "no parent is likely enough"
                reason = "" if above in path else passed_over
                documents = len({sentence.document for sentence in sentences})
                pairs.append(Pair(keys[term], keys[above], -against + 0.0, basis, documents, reason))
                quoted += [replace(sentence, narrower=keys[term], broader=keys[above]) for sentence in sentences]
    return pairs, quoted
