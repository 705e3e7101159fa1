"""A parent for an important term that no sentence classifies: the class of the terms most like it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields

import numpy as np

from suchas.isa.scoring.features import Knowledge
from suchas.isa.scoring.forest import Columns, load_forest, probability
from suchas.isa.scoring.probes import MODELS
from suchas.isa.scoring.stated import objection
from suchas.isa.scoring.support import Keys
from suchas.language.keys import head_of
from suchas.model.draft import Pair

_SURE = 0.7
_NEIGHBOURS = 12
_CLASSES_TRIED = 4


@dataclass
class Votes:
    """What a term's neighbours say for one class."""

    weight: float = 0.0
    neighbours: int = 0
    nearest: float = 0.0
    listed: int = 0  # neighbours that stand in a list with the term
    with_same_head: int = 0
    share: float = 0.0
    rank: int = 0


def inference_candidates(salient: Sequence[str], pairs: Sequence[Pair], knowledge: Knowledge) -> dict[Keys, Votes]:
    similarity, support = knowledge.similarity, knowledge.support
    placed = {pair.narrower for pair in pairs if pair.confidence >= _SURE}
    parents: dict[str, list[Pair]] = defaultdict(list)
    for pair in pairs:
        if pair.confidence >= _SURE and pair.basis == "stated":
            parents[pair.narrower].append(pair)
    orphans, members = [key for key in salient if key not in placed], sorted(parents)
    if similarity is None or not orphans or not members:
        return {}
    similarity.add(orphans)
    known, candidates = similarity.of(members), {}
    for start in range(0, len(orphans), 500):
        batch = orphans[start : start + 500]
        for key, closeness in zip(batch, (similarity.of(batch) @ known.T).round(3), strict=True):
            votes: dict[str, Votes] = defaultdict(Votes)
            floor = np.partition(closeness, -min(_NEIGHBOURS, len(members)))[-min(_NEIGHBOURS, len(members))]
            near = np.flatnonzero(closeness >= floor)
            for at, listed in zip(near, support.listed([(key, members[at]) for at in near]), strict=True):
                for pair in parents[members[at]]:
                    vote, close = votes[pair.broader], float(closeness[at])
                    vote.weight += pair.confidence * max(close, 0.01) ** 3
                    vote.neighbours += 1
                    vote.nearest = max(vote.nearest, close)
                    vote.listed += listed > 0
                    vote.with_same_head += head_of(key) == head_of(pair.narrower)
            total = sum(vote.weight for vote in votes.values())
            said = zip(votes, support.documents([(key, broader) for broader in votes]), strict=True)
            new = (b for b, documents in said if b != key and not documents and not key.endswith(f" {b}"))
            fitting = [broader for broader in new if not objection(key, broader, knowledge.meanings)]
            for rank, broader in enumerate(sorted(fitting, key=lambda b: (-votes[b].weight, b))[:_CLASSES_TRIED]):
                votes[broader].share, votes[broader].rank = votes[broader].weight / total, rank
                candidates[key, broader] = votes[broader]
    return candidates


def inference_features(candidates: dict[Keys, Votes], knowledge: Knowledge) -> Columns:
    votes = np.array([astuple(vote) for vote in candidates.values()], np.float64).round(4)
    own = {f"vote_{field.name}": column for field, column in zip(fields(Votes), votes.T, strict=True)}
    return knowledge.of_pairs(list(candidates)) | own


def inferred_pairs(salient: Sequence[str], pairs: Sequence[Pair], knowledge: Knowledge) -> list[Pair]:
    """The best class for each of the `salient` terms that `pairs` leave without a sure parent."""
    if not (candidates := inference_candidates(salient, pairs, knowledge)):
        return []
    scores = probability(load_forest(MODELS / "inferred.json").log_odds(inference_features(candidates, knowledge)))
    best: dict[str, Pair] = {}
    for (narrower, broader), score in zip(candidates, scores.round(3).tolist(), strict=True):
        if narrower not in best or score > best[narrower].confidence:
            best[narrower] = Pair(narrower, broader, score, "inferred")
    return list(best.values())
