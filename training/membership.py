"""Train the trees with which `harvest` tells the members of a root.

    python -m training.membership DATA [CACHE]

Roots and seeds are drawn from WordNet, which also judges the terms.
"""

import copy
import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from suchas.harvest import membership
from suchas.harvest.claims import Claims, Groups
from suchas.isa.scoring.forest import probability
from suchas.language.lexicon import DOUBTFUL_MODIFIERS
from suchas.model.draft import Term
from suchas.placing.statements import Statement
from suchas.project.stating import Stated
from training import forests
from training.general import general
from training.regions import Regions
from training.wordnet import key_of

ROOTS, NARROW_ROOTS = {1: 30, 0.1: 24}, 160  # for each share of the corpus; and with a few documents on their subject
TREES = {"objective": "cross_entropy", "learning_rate": 0.08, "num_leaves": 20, "min_data_in_leaf": 80, "max_bin": 63}


@dataclass
class Lesson:
    claims: Claims
    root: int
    seeds: list[int]
    region: set[str]
    vectors: bool


def verdict(term: Term, lesson: Lesson, regions: Regions) -> float:
    """1 for a member, 0 for none, and -1 where the term is not to be learned from.

    WordNet knows no scraps of text and few names. Trees that saw only what it knows would take "Peugeot Sport" for a
    sport, so the other terms get a guess by their form.
    """
    net, words = regions.net, key_of(term.key).partition(" of ")[0].split(" ")
    endings = [key_of(term.key), *(" ".join(words[start:]) for start in range(len(words)))]
    known = next((key for key in endings if key in net.senses), None)
    if known in regions.barred:
        return -1
    place = next((at for at, sense in enumerate(net.senses.get(known, ())) if sense in lesson.region), None)
    if known == endings[0]:
        return 0 if place is None else 1 if place < 2 else 0.6
    if not term.label.islower():
        return -1 if not lesson.claims.terms[lesson.seeds[0]].label.islower() else 0.1 if place is None else 0.3
    if known is None:
        return -1
    if place is None:
        return 0.03
    established = 0.9 if term.documents > 3 else 0.75 if term.documents > 1 else 0.6
    return established * (1 if place == 0 else 0.7) * (0.4 if words[0] in DOUBTFUL_MODIFIERS else 1)


def starts(claims: Claims, regions: Regions, chance: random.Random) -> Iterator[Lesson]:
    """Roots with enough stated members, in a random order."""
    net, keys = regions.net, [term.key.lower() for term in claims.terms]
    judged = np.array([key in net.senses and key not in regions.barred for key in keys])
    stated, both = defaultdict(Counter), judged[claims.narrower] & judged[claims.broader]
    for narrower, broader, score in zip(claims.narrower[both], claims.broader[both], claims.score[both], strict=True):
        stated[broader][narrower] += score
    roots = [row for row in sorted(stated) if len(stated[row]) >= 8]
    chance.shuffle(roots)
    for root in roots:
        for sense in (sense for sense in net.senses[keys[root]][:3] if sense in regions.labels):
            region = net.region(sense) - {sense}
            examples = [row for row, _ in stated[root].most_common() if net.senses[keys[row]][0] in region]
            # WordNet must agree with the text on what the root is, or it would teach that stated members are none.
            agreed = sum(weight for row, weight in stated[root].items() if region.intersection(net.senses[keys[row]]))
            if len(examples) >= 5 and agreed >= 0.5 * stated[root].total() and len(region) <= 9000:
                seeds = chance.sample(examples[:20], chance.choice([1, 1, 1, 2, 3]))
                yield Lesson(claims, root, seeds, region, chance.random() < 0.88)


class Texts:
    """Parts of the corpus, with the counts that they would have as corpora of their own."""

    def __init__(self, stated: Stated) -> None:
        self._terms = stated.terms
        self.documents: dict[str, list[Statement]] = defaultdict(list)
        for statement in stated.statements:
            self.documents[statement.evidence.document].append(statement)
        self._mentions = _mentions(stated.statements)

    def claims(self, documents: Iterable[str]) -> Claims:
        statements = [statement for document in documents for statement in self.documents[document]]
        terms = {}
        for key, count in _mentions(statements).items():
            term, share = self._terms[key], count / self._mentions[key]
            frequency, spread = (math.ceil(whole * share) for whole in (term.frequency, term.documents))
            terms[key] = replace(term, frequency=frequency, documents=spread)
        return Claims(statements, terms)


def _mentions(statements: Iterable[Statement]) -> Counter[str]:
    return Counter(key for s in statements for key in (s.evidence.narrower, s.evidence.broader))


def narrow(whole: Claims, texts: Texts, regions: Regions, chance: random.Random) -> Iterator[Lesson]:
    """A few documents that name kinds of the root, and of another."""
    names = list(texts.documents)
    document = np.repeat(np.arange(len(names)), [len(statements) for statements in texts.documents.values()])
    for pair in itertools.pairwise(starts(whole, regions, chance)):
        count, chosen = chance.choice([1, 2, 4, 8, 20, 60]), set()
        for lesson in pair:
            telling = np.bincount(document, (whole.broader == lesson.root) * whole.score)
            chosen |= set(np.argsort(-telling, kind="stable")[:count].tolist())
        claims, found = texts.claims(names[at] for at in sorted(chosen)), []
        for lesson in pair:
            root = claims.number(whole.terms[lesson.root].key)
            members = np.unique(claims.narrower[(claims.broader == root) & (claims.score > 0.4)]).tolist()
            senses = {row: regions.net.senses.get(claims.terms[row].key.lower(), [""]) for row in members}
            if root and (examples := [row for row in members if senses[row][0] in lesson.region]):
                found.append(replace(lesson, claims=claims, root=root, seeds=[chance.choice(examples)]))
        if len(found) == 2:
            yield confused(*found, chance)


def confused(lesson: Lesson, other: Lesson, chance: random.Random) -> Lesson:
    """Few roots have two common senses, so some are given one: all that the text says of an unrelated root."""
    if chance.random() > 0.25 or lesson.region & other.region:
        return lesson
    claims = copy.copy(lesson.claims)
    for name in ("broader", "broader_ending", "broader_head", "ending"):
        setattr(claims, name, np.where(getattr(claims, name) == other.root, lesson.root, getattr(claims, name)))
    claims.classes = Groups(claims.broader, claims.narrower, claims.score)
    return replace(lesson, claims=claims)


def lessons(stated: Stated, regions: Regions) -> Iterator[Lesson]:
    texts, chance = Texts(stated), random.Random(0)
    for share, count in ROOTS.items():
        claims = texts.claims(document for document in texts.documents if chance.random() < share)
        found = list(itertools.islice(starts(claims, regions, chance), count))
        yield from (confused(lesson, chance.choice(found), chance) for lesson in found)
        if share == 1:
            yield from itertools.islice(narrow(claims, texts, regions, chance), NARROW_ROOTS)


def main() -> None:
    with general() as corpus:
        regions = Regions(corpus.data)
        taught = list(lessons(corpus.stated, regions))
        print(", ".join(lesson.claims.terms[lesson.root].label for lesson in taught), flush=True)
        spreads = [
            membership.Spread(one.claims, one.root, one.seeds, corpus.embed if one.vectors else lambda labels: None)
            for one in taught
        ]
        for number in range(membership.ROUNDS):
            features = [spread.features() for spread in spreads]
            truths = [
                [verdict(one.claims.terms[row], one, regions) for row in spread.candidates]
                for one, spread in zip(taught, spreads, strict=True)
            ]
            # Small texts have few candidates, and would be drowned.
            weights = np.concatenate([np.full(len(part), (1000 / (len(part) + 50)) ** 0.5) for part in truths])
            truth, parts = np.concatenate(truths), list(filter(None, features))
            columns = {name: np.concatenate([part[name] for part in parts])[truth >= 0] for name in parts[0]}
            print(f"round {number}: {(truth > 0.5).sum():,} members of {(truth >= 0).sum():,} judged", flush=True)
            forest = forests.train(columns, truth[truth >= 0], 120, weights[truth >= 0], **TREES)
            forests.save(forest, membership.MODELS / f"member-{number}.json")
            for spread, part in zip(spreads, features, strict=True):
                spread.believe(probability(forest.log_odds(part)) if part else np.zeros(0))


if __name__ == "__main__":
    main()
