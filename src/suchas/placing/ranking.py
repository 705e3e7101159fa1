"""Score the candidates in rounds, so that the links that are nearly settled inform their neighbours."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from suchas.graph.dag import reachable
from suchas.isa.scoring.forest import load_forest, probability
from suchas.placing.clues import Clues, against_rivals
from suchas.placing.kinship import Kinship
from suchas.placing.matrices import Candidates, Matrix, Numbers, matrix, shares, strongest, strongest_of_product

MODELS = Path(__file__).with_name("models")
ROUNDS = 3
LONG = 60  # terms. A short list is close kin with one top; trees that expect that make a long one too deep.


@dataclass(frozen=True)
class Beliefs:
    """For each candidate, the chance that the broader term is above the narrower at all, and directly."""

    pairs: Candidates
    ancestor: Numbers
    parent: Numbers
    settled: Mapping[int, Sequence[int]] = field(default_factory=dict)  # all that is above each settled term


def for_long(clues: Clues) -> Clues:
    """Without the network, which in a whole field that it has never seen misleads more than it helps."""
    return replace(clues, kinship=replace(Kinship.of(None, clues.size), breadth=clues.kinship.breadth))


def rank(clues: Clues) -> Beliefs:
    rounds, kind = (Rounds(for_long(clues)), "long") if clues.size > LONG or clues.settled else (Rounds(clues), "short")
    for number in range(ROUNDS):
        features = rounds.features()
        forests = (load_forest(MODELS / f"{kind}-{name}-{number}.json") for name in ("ancestor", "parent"))
        rounds.believe(*(probability(forest.log_odds(features)) for forest in forests))
    return rounds.beliefs[-1]


class Rounds:
    def __init__(self, clues: Clues) -> None:
        self.clues, self.beliefs = clues, list[Beliefs]()
        self.pairs = clues.candidates()
        self._fixed = clues.features(self.pairs)
        settled = clues.settled or {}
        self._parents = self._certain((row, above) for row, parents in settled.items() for above in parents)
        edges: dict[str, list[str]] = settled  # type: ignore[assignment]
        self._above = {int(row): sorted(map(int, reachable(edges[row], edges))) for row in edges}
        self._ancestors = self._certain((row, above) for row, found in self._above.items() for above in found)

    def _certain(self, cells: Iterable[tuple[int, int]]) -> Matrix:
        rows, columns = np.array(list(cells), int).reshape(-1, 2).T
        return matrix(rows, columns, 1, (self.clues.size, self.clues.size))

    def believe(self, ancestor: Numbers, parent: Numbers) -> None:
        self.beliefs.append(Beliefs(self.pairs, ancestor, parent, self._above))

    def features(self) -> dict[str, Numbers]:
        """For the next round, whose `pairs` are those that the last one leaves in doubt or suggests."""
        if not self.beliefs:
            return self._fixed
        last = self.beliefs[-1]
        above = last.pairs.matrix(last.ancestor) + self._ancestors
        parents = shares(last.pairs.matrix(last.parent), 0.15) + shares(self._parents)
        alike = sum(self.clues.neighbours.values())
        suggested = [
            strongest(above, 14),
            strongest(parents, 8),
            strongest_of_product(parents, above, 10),
            strongest_of_product(alike, above, 10),
            strongest_of_product(alike, parents, 6),
            strongest_of_product(shares(above.T), above, 4),
            self.clues.text.stated.sign(),
            self.clues.for_all(
                [] if self.clues.settled else np.argsort(-above.sum(axis=0), kind="stable")[:3].tolist()
            ),
        ]
        self.pairs = self.clues.candidates(suggested)
        return self.clues.features(self.pairs) | _in_context(self.clues, self.pairs, above, parents)


def _in_context(clues: Clues, pairs: Candidates, above: Matrix, parents: Matrix) -> dict[str, Numbers]:
    low, high = pairs.narrower, pairs.broader
    ancestor, parent, sure = pairs.cells(above), pairs.cells(parents), above.power(2)
    below, depth, children = sure.sum(axis=0), sure.sum(axis=1), parents.sum(axis=0)
    features = {
        "ancestor": ancestor,
        "ancestor rank": pairs.rank(ancestor),
        "parent": parent,
        "parent rank": pairs.rank(parent),
        "best parent": pairs.best(parent),
        "reversed ancestor": pairs.cells(above.T),
        "above its parent": pairs.product(parents, above),
        "above its grandparent": pairs.product(strongest_of_product(parents, parents, 10), above),
        "parent of its parent": pairs.product(parents, parents),
        "between": pairs.product(sure, sure),
        "below its parent": pairs.product(parents, above.T),
        "same parent": pairs.product(parents, parents.T),
        "above its members": pairs.product(shares(sure.T, 0.5), above),
        "members shared": pairs.product(above.T, shares(sure.T, 0.5).T),
        "ancestors shared": pairs.product(above, shares(sure, 0.2).T),
        "its ancestors above": pairs.product(shares(sure, 0.2), above.T),
        "head's ancestor": pairs.product(shares(clues.names.relations["head"]), above),
        "share below broader": below[high] / clues.size,
        "below broader, of most": below[high] / (below.max() + 1e-6),
        "below broader, against rivals": against_rivals(above.sum(axis=0) / clues.size)[high],
        "below broader": below[high] - ancestor**2,
        "below narrower": below[low],
        "more below": (below[high] + 1) / (below[low] + 1),
        "children of broader": children[high] - parent,
        "direct share of broader": (children[high] + 0.5) / (below[high] + 1),
        "depth of broader": depth[high],
        "depth of narrower": depth[low],
        "deeper": depth[low] - depth[high],
    }
    for name, neighbours in clues.neighbours.items():
        features[f"above the {name}"] = pairs.product(neighbours, above)
        features[f"parent of the {name}"] = pairs.product(neighbours, parents)
        features[f"among the {name}"] = pairs.cells(neighbours)
    for name, weights, own in (("members", sure, ancestor**2), ("children", parents, parent)):
        # The cosine with the sum of the others there, so that a term does not vouch for itself.
        sums = weights.T @ clues.centred
        with_sum, own_length = pairs.dots(clues.centred, sums), (clues.centred**2).sum(axis=1)[low]
        length = (sums**2).sum(axis=1)[high] - 2 * own * with_sum + own**2 * own_length
        like = (with_sum - own * own_length) / np.sqrt(np.maximum(length, 0) + 0.3)
        features |= {f"like its {name}": like, f"like its {name}, below best": like - pairs.best(like)}
    return features
