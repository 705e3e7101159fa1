"""Which terms are kinds of the root, in the sense that the seeds show.

Each round scores the terms that the members so far lead to: as their members, as their neighbours in a list, or as
their classes. training/membership.py makes the trees in models/.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from suchas.harvest.claims import Claims
from suchas.isa.scoring.forest import load_forest, probability
from suchas.language.embeddings import Vectors
from suchas.language.lexicon import DOUBTFUL_MODIFIERS, EMPTY_NOUNS, PASSING_MODIFIERS, VAGUE_NOUNS, zipf
from suchas.placing.matrices import Numbers, blocks

MODELS = Path(__file__).with_name("models")
ROUNDS = 4
LEAST_CHANCE = 0.5
_BARS = {15: LEAST_CHANCE, 100: 0.7, 1000: 0.74}  # the chance asked at each rank
_MOST_CANDIDATES = 4000
_NEIGHBOURS = 15
_ALIKE, _VOUCHED = 0.7, 0.6
_ATTESTED = 0.25  # a phrase that has only weaker statements is seldom a whole term
_DESCRIBING, _VAGUE = PASSING_MODIFIERS | DOUBTFUL_MODIFIERS, EMPTY_NOUNS | VAGUE_NOUNS

Embed = Callable[[list[str]], Vectors | None]


def find_members(claims: Claims, root: int, seeds: Sequence[int], embed: Embed) -> Numbers:
    """For each term, the chance that it is a member."""
    spread = Spread(claims, root, seeds, embed)
    for number in range(ROUNDS):
        if features := spread.features():
            spread.believe(probability(load_forest(MODELS / f"member-{number}.json").log_odds(features)))
    if features:
        spread.believe(_with_stated(spread.chance[spread.candidates], features))
    return spread.chance


def _with_stated(chances: Numbers, features: dict[str, Numbers]) -> Numbers:
    """In a short text little but its own sentence vouches for a term. That is enough, if it is like the seeds."""
    likeness, sure = features["like seeds"], chances >= LEAST_CHANCE
    if not likeness[sure].any():
        return chances
    vouched = (features["under root"] >= LEAST_CHANCE) & (likeness >= _ALIKE * np.median(likeness[sure]))
    vouched &= features["nearer members"] > -0.05  # the terms of another sense are nearer to each other
    return np.asarray(np.maximum(chances, _VOUCHED * vouched))


def sure_enough(chances: Numbers) -> Numbers:
    """The places of those to keep. The bar rises down the list: anyone can weed ten terms, but not a thousand."""
    order = np.argsort(-chances, kind="stable")
    bars = np.interp(np.log(np.arange(len(order)) + 1), np.log(list(_BARS)), list(_BARS.values()))
    return np.sort(order[chances[order] >= bars])


class Spread:
    def __init__(self, claims: Claims, root: int, seeds: Sequence[int], embed: Embed) -> None:
        self.claims, self.root, self.seeds, self._embed = claims, root, list(seeds), embed
        self.chance, self.candidates = np.zeros(len(claims)), np.zeros(0, int)
        self.believe(np.zeros(0))

    def believe(self, chances: Numbers) -> None:
        self.chance[:] = 0
        self.chance[self.candidates] = np.round(chances, 3)
        self.chance[[self.root, *self.seeds]] = 1

    def features(self) -> dict[str, Numbers]:
        """Of the next round's `candidates`; empty if there are none."""
        signs = self._signs()
        promise = 2 * signs["support"] + signs["mates"] + signs["members"] + self.chance
        promise += 0.2 * self.chance[self.claims.ending] * (promise > 0)
        promise *= signs["stated"] + signs["stated of others"] / 3 >= _ATTESTED
        promise[[0, self.root, *self.seeds]] = 0
        best = np.argsort(-promise.round(6), kind="stable")[:_MOST_CANDIDATES]
        self.candidates = rows = np.sort(best[promise[best] > 0.15])
        if not len(rows):
            return {}
        terms, endings = [self.claims.terms[row] for row in rows], self.claims.ending[rows]
        frequency = np.array([term.frequency for term in terms])
        capital = np.array([not term.label.islower() for term in terms])
        features = {name: values[rows] for name, values in signs.items()} | self._likeness(rows)
        return features | {
            "chance": self.chance[rows],
            "ending": np.where(endings, self.chance[endings], -1),
            "ends in root": endings == self.root,
            "frequency": frequency,
            "support a use": features["support"] / (frequency + 2),
            "mates a use": features["mates"] / (frequency + 2),
            "documents": np.array([term.documents for term in terms]),
            "name": np.array([term.instance for term in terms]),
            "capital": capital,
            "capital like seeds": capital != self.claims.terms[self.seeds[0]].label.islower(),
            "describes": np.array([" " in term.key and term.key.split(" ")[0] in _DESCRIBING for term in terms]),
            "vague": np.array([term.key.split(" ")[-1] in _VAGUE for term in terms]),
            "words": np.array([term.key.count(" ") for term in terms]),
            "commonness": np.array([min(map(zipf, term.key.split(" "))) for term in terms]),
            "name like seeds": np.array([term.instance for term in terms]) == self.claims.terms[self.seeds[0]].instance,
            "found": np.full(len(rows), self.chance.sum()),
        }

    def _signs(self) -> dict[str, Numbers]:
        """For every term. A term never counts towards the list, class or document that vouches for it."""
        claims, score = self.claims, self.claims.score
        chance = np.where(self.chance > 0.15, self.chance, 0)
        own, exact = chance[claims.narrower], chance[claims.broader]
        wider = np.maximum(chance[claims.broader_ending], chance[claims.broader_head])
        in_class = np.maximum(exact, wider * np.where(exact > 0, exact, 0.5))

        def of_narrower(values: Numbers) -> Numbers:
            return np.bincount(claims.narrower, values, len(claims))

        def of_broader(values: Numbers) -> Numbers:
            return np.bincount(claims.broader, values, len(claims))

        def most(values: Numbers) -> Numbers:
            largest = np.zeros(len(claims))
            np.maximum.at(largest, claims.narrower, values)
            return largest

        mates, listed = claims.lists.others(own)
        agreement = mates / np.maximum(listed, 1)
        fellows, classed = claims.classes.others(own)
        near, around = claims.documents.others(own)
        purity, topic = fellows / (classed + 0.5), near / (around + 1)
        stated, support, in_lists = of_narrower(score), of_narrower(score * in_class), of_narrower(listed > 0)
        members, of_others = of_broader(score * own), of_broader(score)
        rooted = (claims.broader == self.root) | (claims.broader_head == self.root)
        breadth = members / (members.sum() + 1)
        return {
            "stated": stated,
            "support": support,
            "share of support": support / (stated + 0.3),
            "exact support": of_narrower(score * exact),
            "best support": most(score * in_class),
            "under root": of_narrower(score * (claims.broader == self.root)),
            "under root's kinds": of_narrower(score * rooted),
            "agreed": of_narrower(score * in_class * agreement),
            "contested": of_narrower(score * in_class * (1 - agreement) * (listed > 0)),
            "mates": of_narrower(agreement),
            "share of mates": np.where(in_lists > 0, of_narrower(agreement) / (in_lists + 0.2), -1),
            "most mates": most(mates * agreement),
            "lists": in_lists,
            "purity of classes": of_narrower(score * purity) / (stated + 0.2),
            "purest class": most(score * purity),
            "purest member class": most(score * purity * in_class),
            "against": of_narrower(score * (1 - in_class) * (1 - purity) * classed / (classed + 2)),
            "topic": of_narrower(score * topic) / (stated + 0.1),
            "topic of support": of_narrower(score * topic * in_class) / (support + 0.1),
            "members": members,
            "stated of others": of_others,
            "share of members": members / (of_others + 0.5),
            "over root": of_broader(score * (claims.narrower == self.root)),
            "over seeds": of_broader(score * np.isin(claims.narrower, self.seeds)),
            "over broad members": of_broader(score * own * breadth[claims.narrower]),
            "ends members": np.bincount(claims.ending, chance, len(claims)),
            "share ending in it": np.bincount(claims.ending, chance, len(claims))
            / (np.bincount(claims.ending, minlength=len(claims)) + 1),
        }

    def _likeness(self, rows: Numbers) -> dict[str, Numbers]:
        rows, count = np.concatenate([rows, self.seeds, [self.root]]), len(rows)
        found = self._embed([self.claims.terms[row].label for row in rows])
        vectors = np.zeros((len(rows), 1), np.float32) if found is None else found
        own, chance = vectors[:count], self.chance[rows].astype(np.float32)
        features = {name: np.zeros(count) for name in ("nearest members", "nearest others", "neighbours")}
        size = min(_NEIGHBOURS, len(rows) - 1)
        for block in blocks(count) if found is not None else ():
            close = own[block] @ vectors.T
            close[np.arange(len(close)), np.arange(block.start, block.stop)] = 0
            nearest = np.argpartition(close, -size)[:, -size:]
            close = np.take_along_axis(close, nearest, axis=1)
            for name, weight in (("nearest members", chance), ("nearest others", 1 - chance)):
                features[name][block] = np.sort(close * weight[nearest])[:, -2:].mean(axis=1)
            features["neighbours"][block] = (close**2 * chance[nearest]).sum(axis=1) / ((close**2).sum(axis=1) + 1e-6)
        inside, outside = (weight @ vectors / (weight.sum() + 1e-6) for weight in (chance**2, (1 - chance) ** 2))
        sense = vectors[count:-1].mean(axis=0) + vectors[-1]
        return features | {
            "nearer members": features["nearest members"] - features["nearest others"],
            "more like seeds": (own @ vectors[count:-1].T).max(axis=1) - own @ vectors[-1],
            "like root": own @ vectors[-1],
            "like seeds": (own @ vectors[count:-1].T).max(axis=1),
            "like the sense": own @ (sense - sense @ outside * outside / (outside @ outside + 1e-6)),
            "like members": own @ inside / (np.linalg.norm(inside) + 1e-6),
            "more like members": (own - outside)
            @ (inside - outside)
            / ((inside - outside) @ (inside - outside) + 1e-6),
            "vectors known": np.full(count, found is not None),
        }
