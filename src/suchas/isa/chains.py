"""Chains that change sense: a true link that does not hold for what lies below it.

Extraction is a syntactic phenomenon, and feature extraction is extraction, but the two links make a false chain.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from suchas.isa.scoring.features import Knowledge
from suchas.isa.scoring.forest import Columns, load_forest, probability
from suchas.isa.scoring.probes import MODELS
from suchas.isa.scoring.stated import CHUNK
from suchas.language.keys import head_of
from suchas.model.draft import Pair
from suchas.runtime.files import hash64

Chain = tuple[str, str, str]  # a member, a class above it, and a class above that
_SURE = 0.7
_OFFERED = 0.58
_TRIED = 8  # members for each link
_NEEDED = [0, 15], [0.62, 0.85]  # with so many members, the share of them for which a link must hold
_FOR_THE_BEST = 0.11  # a concept's best link needs so much less, so that the tree stays in one piece


class Chains:
    """The chains that the scored pairs would make."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = {(p.narrower, p.broader): p for p in pairs if not p.reason and p.confidence >= 0.2}
        self._children: dict[str, set[str]] = defaultdict(set)
        self._said: dict[str, dict[str, float]] = defaultdict(dict)  # for each term, the heads of its stated classes
        self._documents: Counter[str] = Counter()
        for pair in self.pairs.values():
            if pair.confidence >= _SURE:
                self._children[pair.broader].add(pair.narrower)
            if pair.basis == "stated":
                said, head = self._said[pair.narrower], head_of(pair.broader)
                said[head] = max(said.get(head, 0.0), pair.confidence)
                self._documents[pair.narrower] += pair.documents
        self.members = {
            key: children.union(*(self._children.get(child, ()) for child in children)) - {key}
            for key, children in self._children.items()
        }

    def tried(self) -> list[Chain]:
        """A few for each link that has something below it, unless the link is one that the names give."""
        samples = {key: heapq.nsmallest(_TRIED, members, key=hash64) for key, members in self.members.items()}
        return [
            (member, middle, top)
            for (middle, top), pair in sorted(self.pairs.items())
            if pair.confidence >= _OFFERED and not middle.endswith(f" {top}")
            for member in samples.get(middle, ())
            if member != top
        ]

    def features(self, chains: Sequence[Chain], knowledge: Knowledge) -> Columns:
        links = {link: at for at, link in enumerate(dict.fromkeys((middle, top) for _, middle, top in chains))}
        of_links = knowledge.of_pairs(list(links)) | _columns([self._describe_link(*link) for link in links])
        row = [links[middle, top] for _, middle, top in chains]
        columns = {f"{name}_of_link": column[row] for name, column in of_links.items() if "broader_" not in name[:8]}
        columns |= _columns([self._describe(*chain) for chain in chains])
        return columns | knowledge.of_pairs([(member, top) for member, _, top in chains])

    def _describe_link(self, middle: str, top: str) -> dict[str, float]:
        link, members, head = self.pairs[middle, top], self.members[middle], head_of(top)
        return {
            "confidence": link.confidence,
            "share_of_documents": link.documents / (self._documents[middle] + 1),
            "classes_said": len(self._said.get(middle, ())),
            "members": len(members),
            "members_of_top": len(self.members.get(top, ())),
            "members_by_name": sum(head_of(member) == head_of(middle) for member in members) / len(members),
            "members_agreeing": sum(head in self._said.get(member, ()) for member in members) / (len(members) + 1),
            "members_there": sum((member, top) in self.pairs for member in members) / (len(members) + 1),
        }

    def _describe(self, member: str, middle: str, top: str) -> dict[str, float]:
        lower, direct = self.pairs.get((member, middle)), self.pairs.get((member, top))
        return {
            "lower_confidence": lower.confidence if lower else -1.0,
            "lower_documents": lower.documents if lower else -1,
            "lower_by_name": head_of(member) == head_of(middle),
            "direct_confidence": direct.confidence if direct else -1.0,
            "said_by_head": self._said.get(member, {}).get(head_of(top), -1.0),
        }


def _columns(rows: Sequence[dict[str, float]]) -> Columns:
    return dict(zip(rows[0], np.array([list(row.values()) for row in rows], np.float32).T, strict=True))


def without_drift(pairs: Sequence[Pair], knowledge: Knowledge) -> list[Pair]:
    """Gives a reason to each pair that would put too many concepts under a class that they do not belong to."""
    chains, forest = Chains(pairs), load_forest(MODELS / f"chain{knowledge.variant}.json")
    tried, scores = chains.tried(), defaultdict[tuple[str, str], list[float]](list)
    for start in range(0, len(tried), CHUNK):
        chunk = tried[start : start + CHUNK]
        found = probability(forest.log_odds(chains.features(chunk, knowledge))).round(3).tolist()
        for (_, middle, top), score in zip(chunk, found, strict=True):
            scores[middle, top].append(score)

    carried, weights = {}, {}
    for (middle, top), found in scores.items():
        # Only a term that many documents use has had the chance to take on several senses.
        below = weights[middle] = min(len(chains.members[middle]), knowledge.meanings.usage(middle).documents / 4)
        # A link that many documents state is one that readers expect, even where a few members do not fit.
        link = chains.pairs[middle, top]
        own = 1 + 2 * link.documents
        carried[middle, top] = (own * link.confidence + below * fmean(found)) / (own + below)
    best: dict[str, float] = defaultdict(float)
    for (middle, top), share in carried.items():
        best[middle] = max(best[middle], share * (chains.pairs[middle, top].confidence >= _SURE))

    def judged(pair: Pair) -> Pair:
        if (share := carried.get((pair.narrower, pair.broader))) is None:
            return pair
        needed = float(np.interp(weights[pair.narrower], *_NEEDED)) - _FOR_THE_BEST * (
            share >= best[pair.narrower] - 0.02
        )
        if share >= min(needed, pair.confidence - 0.05):
            return pair
        return replace(
            pair, reason=f"it seems not to hold for the things below {knowledge.meanings.label(pair.narrower)}"
        )

    return list(map(judged, pairs))
