"""Which concept a label means where it was spotted, and so how often each document uses each concept."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from suchas.language.lexicon import AUXILIARIES, FUNCTION_WORDS
from suchas.model.taxonomy import Concept
from suchas.terms.spotting import Form, Spots, among, longest, phrase_of
from suchas.terms.stream import Integers


class _Claim(NamedTuple):
    """One concept's claim on a phrase."""

    concept: int
    label: str
    preferred: bool
    local: bool
    name: bool  # the text has the word in lower case too, with another meaning
    spelled_out: bool  # the concept has a label that is no abbreviation


def phrases_of(concepts: Sequence[Concept]) -> list[dict[str, str]]:
    """For each concept, its labels by their phrases."""
    # In a vocabulary typed in capitals, they mark no abbreviation.
    shouted = sum(concept.label.isupper() and len(concept.label) > 5 for concept in concepts) * 2 > len(concepts) > 4
    return [
        {
            phrase: label
            for label in reversed((concept.label, *concept.other_labels))
            if (phrase := phrase_of(label.lower() if shouted and len(label) > 3 else label))
        }
        for concept in concepts
    ]


def _is_abbreviation(phrase: str) -> bool:
    return phrase.isupper() and all(len(piece) < 3 for piece in phrase.split(" ")[1:])


class Senses:
    """Each spelling has its `usual` concepts. It may have `rivals`: one takes it in a document that names no other."""

    def __init__(self, concepts: Sequence[Concept], labels: Sequence[Mapping[str, str]], numbers: Mapping[str, int]):
        """`labels` come from `phrases_of`, and `numbers` are those that the phrases were spotted under."""
        claims: dict[str, list[_Claim]] = defaultdict(list)
        for at, (concept, own) in enumerate(zip(concepts, labels, strict=True)):
            spelled_out = not all(map(_is_abbreviation, own))
            for phrase, label in own.items():
                name = label.istitle() and (concept.key == label or len(label) < 3)
                claim = _Claim(at, label, label == concept.label, label in concept.local_labels, name, spelled_out)
                claims[phrase].append(claim)
        usual: list[int] = []
        rivals: list[int] = []
        for phrase, found in claims.items():
            for form, meant, contending in _senses(phrase, found) if phrase in numbers else ():
                spelling = (numbers[phrase] * len(Form) + form) << 32
                usual += [spelling + claim.concept for claim in meant]
                rivals += [spelling + claim.concept for claim in contending]
        shape = len(numbers) * len(Form), len(concepts)
        self._usual, self._rivals = (
            _matrix(cells >> 32, cells & 0xFFFFFFFF, shape)
            for cells in (np.array(usual, np.int64), np.array(rivals, np.int64))
        )
        self._contested = np.diff(self._rivals.indptr) > 0
        self._claimed = self._contested | (np.diff(self._usual.indptr) > 0)

    def count(self, spots: Spots, documents: int) -> csr_array:
        """The uses, with a row for each document and a column for each concept."""
        claimed = self._claimed[spots.spelling]
        spellings, column = np.unique(spots.spelling[claimed], return_inverse=True)
        stretch, won = spots.stretch[claimed], longest(spots.start[claimed], spots.length[claimed])
        shape = int(spots.stretch.max(initial=-1)) + 1, len(spellings)
        stretches = csr_array((spots.times, (spots.document, spots.posted)), (documents, shape[0]))
        uses = stretches @ _matrix(stretch[won], column[won], shape)
        usual, contested = self._usual[spellings], self._contested[spellings]
        if not contested.any():
            return uses @ usual

        # A label names its concept even inside a longer one: "linear support vector machine (SVM)".
        plain = ~contested[column]
        named = (stretches @ _matrix(stretch[plain], column[plain], shape) @ usual).tocoo()
        cells = uses.tocoo()
        row, times = cells.row.astype(np.int64), cells.data
        cell, rival = self._rivals[spellings[cells.col]].tocoo().coords
        present = among((row[cell] << 32) + rival, (named.row.astype(np.int64) << 32) + named.col)
        settled = np.bincount(cell[present], minlength=len(row)) == 1
        cell, rival = cell[present & settled[cell]], rival[present & settled[cell]]
        left = csr_array((times[~settled], (row[~settled], cells.col[~settled])), uses.shape)
        return left @ usual + csr_array((times[cell], (row[cell], rival)), (documents, usual.shape[1]))


def _matrix(rows: Integers, columns: Integers, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), np.int64), (rows, columns)), shape)


def _senses(phrase: str, claims: list[_Claim]) -> Iterator[tuple[Form, list[_Claim], list[_Claim]]]:
    """For each form of a phrase, the usual concepts and the rivals."""
    if _is_abbreviation(phrase):
        usual = [claim for claim in claims if not claim.local]
        bare = [claim for claim in usual if not claim.spelled_out]
        rivals = [claim for claim in claims if claim.spelled_out]
        for form in (Form.LOWER, Form.CAPITAL, Form.OPENING):
            yield form, usual if len(usual) == 1 else bare, [] if len(claims) == len(usual) == 1 else rivals
        yield Form.DEFINED, bare, rivals
        return
    claims = [claim for claim in claims if claim.preferred] or claims
    has_word = any(claim.label.islower() for claim in claims)
    names = [
        claim for claim in claims if claim.label.isalpha() and (claim.name or (has_word and claim.label.istitle()))
    ]
    words = [claim for claim in claims if claim not in names]
    if FUNCTION_WORDS.issuperset(phrase.split(" ")) and phrase not in AUXILIARIES:
        words = []  # "is a" may name a relation, but not in every sentence; a can is still a thing
    yield Form.LOWER, words, []
    yield Form.CAPITAL, names or words, []
    yield Form.OPENING, words or (names if len(phrase) > 2 else []), claims if names else []
    yield Form.DEFINED, names or words, []
