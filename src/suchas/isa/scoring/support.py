"""What the other sightings say of a pair."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from suchas.isa.scoring.forest import Floats
from suchas.isa.sightings import Sighting
from suchas.language.keys import head_of
from suchas.language.lexicon import zipf
from suchas.terms.meanings import Meanings

Keys = tuple[str, str]
_RANK = 40


class Support:
    """Counts are of documents, so that one writer's repetitions count once."""

    def __init__(self, sightings: Sequence[Sighting], meanings: Meanings) -> None:
        self._meanings = meanings
        self.pairs = _count({(s.narrower.key, s.broader.key, s.match.document) for s in sightings})
        self.by_head = _count({(s.narrower.key, s.broader.head, s.match.document) for s in sightings})
        self.heads = _count({(s.narrower.head, s.broader.head, s.match.document) for s in sightings})
        self.patterns = _count({(s.narrower.key, s.broader.key, s.match.pattern.name) for s in sightings})
        self.head_patterns = _count({(s.narrower.key, s.broader.head, s.match.pattern.name) for s in sightings})
        self.listed = Counter((s.narrower.key, side.key) for s in sightings for side in s.siblings[:12])
        self.members: dict[str, list[str]] = defaultdict(list)
        self.head_members: dict[str, list[str]] = defaultdict(list)
        self.as_narrower: Counter[str] = Counter()
        self.as_broader: Counter[str] = Counter()
        for narrower, broader in sorted(self.pairs):
            self.members[broader].append(narrower)
        for (narrower, head), count in sorted(self.by_head.items()):
            self.head_members[head].append(narrower)
            self.as_narrower[narrower] += count
            self.as_broader[head] += count
        self._total = self.as_broader.total()
        self._quoted = Counter(s.broader.head for s in sightings if s.narrower.mention.quoted)
        self._sighted = Counter(s.broader.head for s in sightings)
        self._classes: dict[str, dict[str, float]] = {}
        self._factorise()

    def _pmi(self, narrower: str, head: str) -> float:
        count = self.by_head[narrower, head]
        return math.log(count * self._total / self.as_narrower[narrower] / self.as_broader[head]) if count else 0.0

    def _factorise(self) -> None:
        """A low-rank copy of the pair matrix believes what similar terms show (Roller, Kiela and Nickel, 2018)."""
        self._rows = {key: at for at, key in enumerate(sorted(self.as_narrower))}
        self._columns = {key: at for at, key in enumerate(sorted(self.as_broader))}
        cells = sorted(self.by_head)
        values = np.array([math.log1p(self.by_head[cell]) * max(self._pmi(*cell), 0.1) ** 0.5 for cell in cells])
        places = [self._rows[n] for n, _ in cells], [self._columns[head] for _, head in cells]
        matrix = sparse.csr_array((values, places), shape=(len(self._rows), len(self._columns)))
        rank = min(_RANK, min(matrix.shape) // 8)
        self._right = np.zeros((len(self._columns), 1))
        if rank:
            start = np.random.default_rng(0).random(min(matrix.shape))
            self._right = svds(matrix, rank, v0=start)[2].T
        self._left, self._matrix = matrix @ self._right, matrix

    def smoothed(self, pairs: Sequence[Keys]) -> Floats:
        """Each pair's cell in the low-rank copy, less what the cell itself put there."""
        rows = np.array([self._rows.get(narrower, -1) for narrower, _ in pairs])
        columns = np.array([self._columns.get(head_of(broader), -1) for _, broader in pairs])
        known = (rows >= 0) & (columns >= 0)
        values = np.zeros(len(pairs))
        if known.any():
            rows, columns = rows[known], columns[known]
            left = self._left[rows] - self._matrix[rows, columns][:, None] * self._right[columns]
            values[known] = (left * self._right[columns]).sum(axis=1)
        return values.round(4)

    def _as_class(self, head: str) -> dict[str, float]:
        """The members of a true class recur and are terms; those of "factor" or "word" do not, and are not."""
        if head not in self._classes:
            members, meanings = self.head_members.get(head, []), self._meanings
            size = len(members) + 1
            self._classes[head] = {
                "class_size": math.log(size),
                "class_rate": self.as_broader[head] / (meanings.usage(head).frequency + 10),
                "class_recurring": sum(self.by_head[member, head] > 1 for member in members) / size,
                "class_loyalty": sum(self.by_head[member, head] / self.as_narrower[member] for member in members)
                / size,
                "class_termhood": sum(map(meanings.score, members)) / size,
                "class_names": sum(map(meanings.is_name, members)) / size,
                "class_everyday": sum(zipf(member) > 4 for member in members) / size,
                "class_shares_head": sum(head_of(member) == head for member in members) / size,
                "class_quoted": self._quoted[head] / (self._sighted[head] + 1),
            }
        return self._classes[head]

    def _describe(self, narrower: str, broader: str) -> dict[str, float]:
        head, own_head = head_of(broader), head_of(narrower)
        by_head = self.by_head[narrower, head]
        return {
            "documents": self.pairs[narrower, broader],
            "patterns": self.patterns[narrower, broader],
            "documents_by_head": by_head,
            "patterns_by_head": self.head_patterns[narrower, head],
            "documents_by_both_heads": self.heads[own_head, head] - by_head,
            "reversed": self.pairs[broader, narrower],
            "reversed_heads": self.heads[head, own_head] / (self.heads[own_head, head] + 1) * (head != own_head),
            "listed_together": self.listed[narrower, broader],
            "pmi": self._pmi(narrower, head),
            "share_of_narrower": by_head / (self.as_narrower[narrower] + 1),
            "narrower_sightings": math.log1p(self.as_narrower[narrower]),
            "narrower_members": math.log1p(len(self.members.get(narrower, ()))),
            "broader_members": math.log1p(len(self.members.get(broader, ()))),
            "broader_sightings": math.log1p(self.as_narrower[broader]),
            "broader_rate_as_class": len(self.members.get(broader, ())) / (self._meanings.usage(broader).frequency + 2),
            "same_head": head == own_head,
            "ends_in_broader": narrower.endswith(f" {broader}"),
            "ends_in_narrower": broader.endswith(f" {narrower}"),
            "shared_words": len(set(narrower.split(" ")) & set(broader.split(" "))),
            "corpus_size": math.log10(self._meanings.vocabulary.corpus.words + 1),
            **self._as_class(head),
        }

    def columns(self, pairs: Sequence[Keys]) -> dict[str, Floats]:
        names = list(self._describe(*pairs[0]))
        rows = np.fromiter((list(self._describe(*pair).values()) for pair in pairs), (np.float32, len(names)))
        return {name: rows[:, at] for at, name in enumerate(names)} | {"smoothed": self.smoothed(pairs)}

    def of_lists(self, sightings: Sequence[Sighting]) -> dict[str, Floats]:
        """Whether the rest of each list is known elsewhere under the same head, or beside this member."""
        rows = np.full((len(sightings), 3), -1.0)
        for row, sighting in zip(rows, sightings, strict=True):
            own, head = sighting.narrower.key, sighting.broader.head
            if others := [side.key for side in sighting.siblings[:12] if side.key != own]:
                row[0] = sum(self.by_head[key, head] > 1 for key in others) / len(others)
                row[1] = sum(self.listed[own, key] > 1 for key in others) / len(others)
                row[2] = sum(map(self._meanings.score, others)) / len(others)
        return {"list_supported": rows[:, 0], "list_recurs": rows[:, 1], "list_termhood": rows[:, 2]}


def _count(triples: set[tuple[str, str, str]]) -> Counter[Keys]:
    return Counter((first, second) for first, second, _ in triples)
