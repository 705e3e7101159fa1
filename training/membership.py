"""Train the trees with which `harvest` tells the members of a root.

    python -m training.membership DATA [CACHE]

Roots and seeds are drawn from WordNet, which also judges the terms that it knows.
"""

import copy
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from suchas.harvest import membership
from suchas.harvest.claims import Claims, Groups
from suchas.isa.scoring.forest import probability
from suchas.project.stating import Stated
from training import forests
from training.general import general
from training.regions import Regions
from training.wordnet import key_of

ROOTS = {1: 55, 0.1: 40, 0.02: 30, 0.015: 25}  # for each share of the corpus
TREES = {"learning_rate": 0.08, "num_leaves": 20, "min_data_in_leaf": 80, "max_bin": 63}


@dataclass
class Lesson:
    claims: Claims
    root: int
    seeds: list[int]
    truth: np.ndarray  # for each term: 1 for a member, 0 for none, and -1 where it is not to be learned from
    vectors: bool


def lessons(claims: Claims, regions: Regions, count: int, chance: random.Random) -> Iterator[Lesson]:
    net, keys = regions.net, [key_of(term.key) for term in claims.terms]
    judged = np.array([key in net.senses and key not in regions.barred for key in keys])
    by_key = defaultdict(list)
    for row in np.flatnonzero(judged):
        by_key[keys[row]].append(row)
    stated = defaultdict(Counter)
    for narrower, broader, score in zip(claims.narrower, claims.broader, claims.score, strict=True):
        if judged[narrower] and judged[broader]:
            stated[broader][narrower] += score
    roots = [row for row in sorted(stated) if len(stated[row]) >= 8]
    chance.shuffle(roots)
    for root in roots:
        for sense in (sense for sense in net.senses[keys[root]][:3] if sense in regions.labels):
            region = net.region(sense) - {sense}
            rows = [row for s in region for lemma in net.lemmas[s] for row in by_key.get(key_of(lemma), ())]
            truth = np.where(judged, 0, -1)
            truth[rows] = 1
            examples = [row for row, _ in stated[root].most_common() if net.senses[keys[row]][0] in region]
            # WordNet must agree with the text on what the root is, or it would teach that stated members are none.
            agreed = sum(weight for row, weight in stated[root].items() if truth[row]) / stated[root].total()
            if len(examples) >= 5 and agreed >= 0.33 and len(region) <= 9000:
                seeds = chance.sample(examples[:20], chance.choice([1, 1, 1, 2, 3]))
                yield Lesson(claims, root, seeds, truth, chance.random() < 0.88)
                count -= 1
        if count <= 0:
            return


def confused(taught: list[Lesson], chance: random.Random) -> Iterator[Lesson]:
    """Few roots have two common senses, so some are given one: all that the text says of an unrelated root."""
    for lesson in taught:
        other = chance.choice(taught)
        if chance.random() < 0.4 and lesson.truth[other.seeds[0]] == other.truth[lesson.seeds[0]] == 0:
            claims = copy.copy(lesson.claims)
            for name in ("broader", "broader_ending", "broader_head", "ending"):
                setattr(claims, name, np.where(getattr(claims, name) == other.root, lesson.root, getattr(claims, name)))
            claims.classes = Groups(claims.broader, claims.narrower, claims.score)
            lesson = replace(lesson, claims=claims)
        yield lesson


def thinned(stated: Stated, share: float) -> Claims:
    """As a smaller corpus would have it."""
    chance, kept = random.Random(share), {}
    found = [s for s in stated.statements if kept.setdefault(s.evidence.document, chance.random() < share)]
    return Claims(found, stated.terms)


def main() -> None:
    with general() as corpus:
        regions, chance = Regions(corpus.data), random.Random(0)
        taught: list[Lesson] = []
        for share, count in ROOTS.items():
            taught += confused(list(lessons(thinned(corpus.stated, share), regions, count, chance)), chance)
        print(", ".join(lesson.claims.terms[lesson.root].label for lesson in taught), flush=True)
        spreads = [
            membership.Spread(one.claims, one.root, one.seeds, corpus.embed if one.vectors else lambda labels: None)
            for one in taught
        ]
        for number in range(membership.ROUNDS):
            features = [spread.features() for spread in spreads]
            truth = np.concatenate([one.truth[s.candidates] for one, s in zip(taught, spreads, strict=True)])
            parts = list(filter(None, features))
            columns = {name: np.concatenate([part[name] for part in parts])[truth >= 0] for name in parts[0]}
            print(f"round {number}: {(truth == 1).sum():,} members of {(truth >= 0).sum():,} judged", flush=True)
            forest = forests.train(columns, truth[truth >= 0], 120, **TREES)
            forests.save(forest, membership.MODELS / f"member-{number}.json")
            for spread, part in zip(spreads, features, strict=True):
                spread.believe(probability(forest.log_odds(part)) if part else np.zeros(0))


if __name__ == "__main__":
    main()
