"""What sentences state of the terms: "birds such as emus"."""

from functools import cached_property

import numpy as np

from suchas.candidates.matrices import Columns, Matrix, Numbers, Pairs, matrix, shares, sharing, strongest, unit
from suchas.candidates.task import Kind, Task
from suchas.model.draft import Evidence

_WORTH_JUDGING = 0.15  # the score of a pair's best sighting, unless its narrower term is open


class Sentences(Kind):
    """ "Big sea birds such as little auks" states little auk < sea bird, widens it to bird, and loosens it to auk."""

    basis = "stated"

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        found, size = task.findings, task.size
        rows = np.repeat(np.arange(size), list(map(len, task.found_as)))
        goes_by = matrix(rows, [number for own in task.found_as for number in own], 1, (size, len(found.keys)))
        sighted = {name: (goes_by @ cells).sign() for name, cells in found.sighted.items()}
        low, high, wide = sighted["narrower"], sighted["broader"], sighted["broader ending"]
        self._quoted = self._sightings(low, high + wide)
        self._exact = self._sightings(low, high)
        self.stated, self.either = self._weight(*self._exact), self._weight(*self._quoted)
        self._loose = self._weight(*self._sightings(sighted["narrower ending"], high + wide))
        # These have a column for every class, member or list of the text, whether or not it is a term of the task.
        strength = -np.log(1 - np.minimum(found.score, 0.97))
        (term, seen), (above, sighting), width = low.tocoo().coords, (high + wide).tocoo().coords, len(found.terms)
        self._classes = matrix(term, found.broader[seen], strength[seen], (size, width))
        self._members = matrix(above, found.narrower[sighting], strength[sighting], (size, width))
        self._lists = matrix(term, found.passage[seen], 1, (size, len(found.passages)))

    def _sightings(self, narrower: Matrix, broader: Matrix) -> tuple[Pairs, Numbers]:
        """Each pair that a sighting has, as often as it is sighted, with the sighting's number."""
        term, sighting = narrower.tocoo().coords
        entry, above = broader.T.tocsr()[sighting].tocoo().coords
        pairs = Pairs(term[entry].astype(np.int64), above.astype(np.int64), self.task.size)
        return pairs[pairs.narrower != pairs.broader], sighting[entry][pairs.narrower != pairs.broader]

    def _best_of_each(self, pairs: Pairs, sighting: Numbers, group: Numbers | None = None) -> tuple[Pairs, Numbers]:
        """The score of each pair's best sighting; with `group`, of the best in each document or pattern."""
        score, codes = self.task.findings.score[sighting], pairs.narrower * pairs.size + pairs.broader
        groups = 0 * sighting if group is None else group[sighting]
        order = np.lexsort((-score, groups, codes))
        first = order[(np.diff(codes[order], prepend=-1) != 0) | (np.diff(groups[order], prepend=-1) != 0)]
        return pairs[first], score[first]

    def _weight(self, pairs: Pairs, sighting: Numbers) -> Matrix:
        """The sum over documents of -log(1 - score), so that 1 - exp(-cell) is the chance that one is right."""
        pairs, score = self._best_of_each(pairs, sighting, self.task.findings.document)
        return pairs.matrix(-np.log(1 - np.clip(score, 0.001, 0.97)))

    @cached_property
    def _counted(self) -> dict[str, Matrix]:
        found, counted = self.task.findings, {}
        for name, sightings in (("exact", self._exact), ("quoted", self._quoted)):
            pairs, score = self._best_of_each(*sightings)
            counted[f"best {name} sighting"] = pairs.matrix(score + 0.001)
            counted[f"{name} documents"] = self._best_of_each(*sightings, found.document)[0].matrix(1)
        return counted | {"patterns": self._best_of_each(*self._quoted, found.pattern)[0].matrix(1)}

    @cached_property
    def _likely(self) -> Matrix:
        return strongest(shares(self.either, 1.0), 12)

    @cached_property
    def _listed(self) -> Matrix:
        return self._lists @ self._lists.T

    def proposals(self) -> list[Matrix]:
        of_open = self.task.of_open
        return [
            self._counted["best exact sighting"] >= _WORTH_JUDGING,
            self._counted["best quoted sighting"] >= 3 * _WORTH_JUDGING,
            strongest(of_open(self.either), 8),
            *(strongest(of_open(each), 3) for each in (self._loose, self._likely @ self._likely, self.stated.T)),
        ]

    def of_terms(self) -> Columns:
        found = self.task.findings
        own = np.array([numbers[0] if numbers else len(found.terms) for numbers in self.task.found_as])
        known = own < len(found.terms)
        traits = {f"in text: {n}": np.where(known, c[own * known], np.nan) for n, c in found.traits.items()}
        return traits | {
            "classes": np.log1p(self._classes.sum(axis=1)),
            "members": np.log1p(self._members.sum(axis=1)),
            "members given": np.log1p(self.either.sum(axis=0)),
            "best class": self.either.max(axis=1).toarray(),
        }

    def of_pairs(self, pairs: Pairs) -> Columns:
        either, classes, members = pairs.cells(self.either), *self._profiles
        features = {name: pairs.cells(cells) for name, cells in self._counted.items()}
        return features | {
            "stated": pairs.cells(self.stated),
            "stated or widened": either,
            "mean of documents": either / np.maximum(features["quoted documents"], 1),
            "stated, of best": either / (self.either.max(axis=1).toarray()[pairs.narrower] + 1e-6),
            "share of classes": either / (self._classes.sum(axis=1)[pairs.narrower] + 0.5),
            "share of members": either / (self._members.sum(axis=1)[pairs.broader] + 0.5),
            "loosely stated": pairs.cells(self._loose),
            "stated in reverse": pairs.reversed().cells(self.either),
            "chained": pairs.product(self._likely, self._likely),
            "chained in reverse": pairs.reversed().product(self._likely, self._likely),
            "listed together": pairs.cells(self._listed),
            "stated of its list": pairs.product(self._mates, self.either.sign()),
            "same classes": pairs.product(classes, classes.T.tocsr()),
            "same members": pairs.product(members, self._members.sign().T.tocsr()),
        }

    @cached_property
    def _profiles(self) -> tuple[Matrix, Matrix]:
        """Each term's main classes, of which rare ones say most; and its main members."""
        rarity = 1 / np.log(3 + self._classes.sign().sum(axis=0))
        return unit(strongest(self._classes.sqrt().multiply(rarity), 20)), shares(strongest(self._members, 20), 0.5)

    @cached_property
    def _mates(self) -> Matrix:
        return shares(sharing(shares(self._lists.T).T.tocsr().sqrt(), np.arange(self.task.size), 10), 0.3)

    def siblings(self) -> dict[str, Matrix]:
        return {"listed": self._mates, "classed": shares(sharing(self._profiles[0], self.task.open, 10).power(2), 0.2)}

    def shows(self, pairs: Pairs) -> Numbers:
        return pairs.cells(self.either) > 0

    def quotes(self, pairs: Pairs) -> list[Evidence]:
        (seen, sighting), terms = self._quoted, self.task.terms
        wanted = seen.cells(pairs.matrix(1)) > 0
        rows = zip(
            sighting[wanted].tolist(), seen.narrower[wanted].tolist(), seen.broader[wanted].tolist(), strict=True
        )
        return [self.task.findings.evidence(at, terms[low].key, terms[high].key) for at, low, high in rows]
