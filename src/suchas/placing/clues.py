"""The pairs worth scoring, and what can be said of each before any link is settled."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suchas.isa.scoring.forest import probability
from suchas.language.embeddings import Vectors
from suchas.placing.kinship import Kinship, centre
from suchas.placing.matrices import (
    Candidates,
    Matrix,
    Numbers,
    blocks,
    matrix,
    nearest,
    shares,
    strongest,
    strongest_of_product,
)
from suchas.placing.names import Names
from suchas.placing.testimony import Testimony

_NEIGHBOURS = 10
_VOTERS = 2000
_SIGNS_OF_A_TOP = (
    "heads, breadth, centrality, generality, members, members given, in leads, company, votes, least cosine".split(", ")
)


@dataclass
class Clues:
    """Terms are numbered. Those in `settled` keep the parents that it gives them, and the others are placed."""

    keys: Sequence[str]
    text: Testimony
    vectors: Vectors | None
    kinship: Kinship
    root: int | None = None
    settled: dict[int, list[int]] | None = None

    @property
    def size(self) -> int:
        return len(self.keys)

    @cached_property
    def open(self) -> Numbers:
        fixed = self.settled or {}
        return np.array([row for row in range(self.size) if row not in fixed and row != self.root], int)

    @cached_property
    def names(self) -> Names:
        return Names(self.keys)

    @cached_property
    def centred(self) -> Numbers:
        return np.zeros((self.size, 1), np.float32) if self.vectors is None else centre(self.vectors)

    def _kin(self, rows: Numbers) -> Numbers:
        return np.asarray(self.kinship.lower[rows] @ self.kinship.upper.T)

    @cached_property
    def _votes(self) -> tuple[Numbers, Numbers]:
        """By the vectors alone: the share of the terms that each is above, and the number that it is under."""
        voters = np.arange(0, self.size, 1 + self.size // _VOTERS)
        above, under = np.zeros(self.size), np.zeros(self.size)
        for block in blocks(self.size):
            others = np.arange(block.start, block.stop)[:, None] != voters
            above[block] = (probability(self.kinship.upper[block] @ self.kinship.lower[voters].T) * others).mean(axis=1)
            under[block] = (probability(self.kinship.lower[block] @ self.kinship.upper[voters].T) * others).sum(axis=1)
        return above, under

    @cached_property
    def neighbours(self) -> dict[str, Matrix]:
        """Terms that are likely to share a parent, by several signs. Each row sums to 1 at most."""
        names, text, centred = self.names, self.text, self.centred
        alike = nearest(lambda rows: centred[rows] @ centred.T, self.open, self.size, _NEIGHBOURS)
        alike.data = np.maximum(alike.data, 0) ** 3
        classes = _unit(text.classes.sqrt().multiply(1 / np.log(3 + (text.classes > 0).sum(axis=0))))
        signs = {
            "alike": (alike, 0.02),
            "listed": (self._sharing(shares(text.lists.T).T.sqrt()), 0.3),
            "spelled": (self._sharing(names.letters).power(3), 0.1),
            "classed": (self._sharing(classes).power(2), 0.2),
            "met": (self._sharing(_unit(text.documents)).power(2), 0.02),
        }
        return {name: shares(weights, prior) for name, (weights, prior) in signs.items()}

    def _sharing(self, rows: Matrix) -> Matrix:
        rows = rows.tocsr()
        placed = matrix(self.open, self.open, 1, (self.size, self.size))
        found = strongest_of_product(placed @ rows, rows.T, _NEIGHBOURS + 1)
        return found - found.multiply(placed)

    def candidates(self, more: Sequence[Matrix] = ()) -> Candidates:
        return Candidates.of([*(more or self._suggestions())], self._allowed)

    def for_all(self, parents: Sequence[int]) -> Matrix:
        rows, columns = np.repeat(self.open, len(parents)), np.tile(parents, len(self.open))
        return matrix(rows, columns, 1, (self.size, self.size))

    def _allowed(self, narrower: Numbers, broader: Numbers) -> Numbers:
        same = np.unique([key.lower() for key in self.keys], return_inverse=True)[1]
        return np.asarray(np.isin(narrower, self.open) & (same[narrower] != same[broader]))

    def _suggestions(self) -> list[Matrix]:
        text, centred = self.text, self.centred
        general = np.argsort(-self.generality, kind="stable").tolist()
        general = general[: 0 if self.settled else 6] if self.root is None else [self.root, *general[:2]]
        found = [
            *self.names.relations.values(),
            *(strongest(weights, 8) for weights in (text.stated + text.widened, self.neighbours["alike"])),
            *(strongest(weights, 3) for weights in (text.loose, text.chained, text.before, text.stated.T)),
            strongest(self.neighbours["spelled"], 3),
            strongest(self.neighbours["met"], 3),
            strongest(text.near + text.near.T, 4),
            strongest_of_product(text.topics, text.leads.T, 5),
            self.for_all(general),
        ]
        lift = 0.12 * self.generality
        found.append(nearest(lambda rows: centred[rows] @ centred.T + lift, self.open, self.size, 8))
        return [*found, nearest(self._kin, self.open, self.size, 8)] if self.kinship.lower.any() else found

    @cached_property
    def centrality(self) -> Numbers:
        return np.zeros(self.size) if self.vectors is None else _standard(self.vectors @ self.vectors.mean(axis=0))

    @cached_property
    def generality(self) -> Numbers:
        """A rough guess, only to suggest candidates."""
        below = (self.text.stated + self.text.widened).sign().sum(axis=0) + self.names.relations["head"].sum(axis=0)
        signs = (
            self._votes[0],
            self.kinship.breadth,
            self.centrality,
            np.log1p(below),
            np.log1p(below),
            self.names.commonness,
        )
        return _standard(sum(map(_standard, signs), np.zeros(self.size)))

    def features(self, pairs: Candidates) -> dict[str, Numbers]:
        features = self._of_names(pairs) | self._of_text(pairs) | self._of_vectors(pairs)
        for name, values in self._of_terms.items():
            low, high = values[pairs.narrower], values[pairs.broader]
            features |= {f"narrower {name}": low, f"broader {name}": high, f"more {name}": high - low}
            if name in _SIGNS_OF_A_TOP:
                features[f"broader {name}, against rivals"] = against_rivals(values)[pairs.broader]
        whole = {
            "terms": self.size,
            "root known": self.root is not None,
            "vectors known": self.vectors is not None,
            "text known": (self.text.uses[:, [0]] > 0).sum() >= 0.1 * self.size,
            "links known": bool(self.settled),
        }
        features |= {name: np.full(len(pairs), value, np.float32) for name, value in whole.items()}
        return features | {"is root": pairs.broader == self.root}

    @cached_property
    def _of_terms(self) -> dict[str, Numbers]:
        names, text = self.names, self.text
        uses, members, spread = text.uses.toarray(), text.members.toarray(), shares(text.sentences, 2)
        return {
            "words": names.length,
            "characters": names.characters,
            "commonness": names.commonness,
            "head commonness": names.head_commonness,
            "heads": np.log1p(names.relations["head"].sum(axis=0)),
            "has head": names.relations["head"].sum(axis=1),
            "breadth": self.kinship.breadth,
            "votes": self._votes[0],
            "votes against": self._votes[1],
            "least cosine": self._least_cosine(),
            "head shared": np.bincount(names.head)[names.head],
            "words shared": names.words.sign() @ names.words.sign().sum(axis=0) / names.length / self.size,
            "modified": names.head_commonness - names.commonness,
            "centrality": self.centrality,
            "generality": self.generality,
            "uses": np.log1p(uses[:, 0]),
            "plural": uses[:, 1] / (uses[:, 0] + 1),
            "capital": uses[:, 2] / (uses[:, 0] + 1),
            "phrase ends": uses[:, 3] / (uses[:, 0] + 1),
            "members": np.log1p(members[:, 0]),
            "members a use": members[:, 1] / (uses[:, 0] + 10),
            "in leads": (text.leads @ shares(text.topics).sum(axis=0) - _own(text.leads, text.topics)) / self.size,
            "company": (text.sentences @ spread.sum(axis=0) - spread.sum(axis=1)) / self.size,
            "stem": (names.stems @ names.stems.sum(axis=0) - 1) / self.size,
            "classes": np.log1p(text.classes.sum(axis=1)),
            "members given": np.log1p((text.stated + text.widened).sum(axis=0)),
        }

    def _least_cosine(self) -> Numbers:
        """A top is near all the others, while a term among many namesakes is near only those."""
        if self.vectors is None:
            return np.zeros(self.size)
        others = self.vectors[:: 1 + self.size // 200]
        return _standard(np.quantile(self.vectors @ others.T, 0.25, axis=1))

    def _of_names(self, pairs: Candidates) -> dict[str, Numbers]:
        names, (low, high) = self.names, (pairs.narrower, pairs.broader)
        features = {name: pairs.cells(relation) for name, relation in names.relations.items()}
        longest = features["head"] * names.length[high]
        return features | {
            "longest head": features["head"] * (longest == pairs.best(longest)),
            "contained": np.sum([pairs.cells(relation.T) for relation in names.relations.values()], axis=0),
            "same head": names.head[low] == names.head[high],
            "same ending": names.ending[low] == names.ending[high],
            "shared words": pairs.product(names.words, names.words.T),
            "shared stems": pairs.product(names.stems, names.stems.T),
            "stems covered": pairs.product(names.stems.sign(), shares(names.stems.sign()).T),
            "shared letters": pairs.product(names.letters, names.letters.T),
        }

    def _of_text(self, pairs: Candidates) -> dict[str, Numbers]:
        text = self.text
        either, classes = text.stated + text.widened, _unit(text.classes.sqrt())
        features = {name: pairs.cells(getattr(text, name)) for name in ("stated", "widened", "loose", "chained")}
        features |= {
            "either": pairs.cells(either),
            "reversed": pairs.cells(either.T),
            "reversed chain": pairs.cells(text.chained.T),
            "listed together": pairs.product(text.lists, text.lists.T),
            "same classes": pairs.product(classes, classes.T),
            "head stated": pairs.product(self.names.relations["head"], either),
            "before": pairs.cells(text.before),
            "in lead": pairs.product(shares(text.topics), text.leads.T),
            "has in lead": pairs.product(text.leads, shares(text.topics).T),
            "in its article": pairs.product(shares(text.topics), text.documents.T),
            "in article of": pairs.product(text.documents, shares(text.topics).T),
            "said of it": pairs.product(shares(text.subjects, 2), text.sentences.T),
            "said of broader": pairs.product(text.sentences, shares(text.subjects, 2).T),
        }
        features["share of classes"] = features["either"] / (text.classes.sum(axis=1)[pairs.narrower] + 0.5)
        features["share of members"] = features["either"] / (text.members.toarray()[pairs.broader, 0] + 0.5)
        together = {
            "followed": (pairs.cells(text.near), text.sentences),
            "preceded": (pairs.cells(text.near.T), text.sentences),
            "sentences": (pairs.product(text.sentences, text.sentences.T), text.sentences),
            "documents": (pairs.product(text.documents, text.documents.T), text.documents),
        }
        for name, (both, places) in together.items():
            apart = places.sum(axis=1) + 2
            features[f"{name} of narrower"] = both / apart[pairs.narrower]
            features[f"{name} of broader"] = both / apart[pairs.broader]
            features[f"{name} of both"] = both / np.sqrt(apart[pairs.narrower] * apart[pairs.broader])
        for name in ("either", "in lead", "sentences of narrower", "sentences of both", "documents of both"):
            features[f"{name}, of best"] = features[name] / (pairs.best(features[name]) + 1e-6)
        return features

    def _of_vectors(self, pairs: Candidates) -> dict[str, Numbers]:
        vectors = self.centred if self.vectors is None else self.vectors
        close, centred = pairs.dots(vectors, vectors), pairs.dots(self.centred, self.centred)
        lower, upper = self.kinship.lower, self.kinship.upper
        kin, opposite = pairs.dots(lower, upper), pairs.dots(upper, lower)
        return {
            "kin": kin,
            "kin, below best": kin - pairs.best(kin),
            "kin rank": pairs.rank(kin),
            "kin, against reversed": kin - opposite,
            "cosine": close,
            "cosine, below best": close - pairs.best(close),
            "cosine rank": pairs.rank(close),
            "centred cosine": centred,
            "centred cosine, below best": centred - pairs.best(centred),
        }


def against_rivals(values: Numbers) -> Numbers:
    """Each value less the largest of the others: above 0 for one term alone."""
    second, first = np.sort(np.append(values, values.min()))[-2:]
    return np.asarray(values - np.where(values == first, second, first))


def _own(leads: Matrix, topics: Matrix) -> Numbers:
    return np.asarray(leads.multiply(shares(topics)).sum(axis=1))


def _standard(values: Numbers) -> Numbers:
    return np.asarray((values - values.mean()) / (values.std() + 1e-6))


def _unit(rows: Matrix) -> Matrix:
    return shares(rows.tocsr().power(2)).sqrt()
