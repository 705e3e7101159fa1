"""All that a corpus shows before any pair is judged: its terms and its sightings, numbered and in arrays."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
import numpy.typing as npt
from scipy.sparse import csr_array

from suchas.isa.sightings import Side, Sighting
from suchas.language.keys import phrase_key
from suchas.model.draft import Evidence, PatternRecord, Span, Term

Numbers = npt.NDArray[Any]
_PHRASES = ("narrower", "broader", "narrower ending", "broader ending")
_none = partial(np.zeros, 0, np.int64)


@dataclass
class Findings:
    """A key's number is its place in `keys`, where the keys of `terms` come first."""

    words: int = 0
    terms: list[Term] = field(default_factory=list)
    ranked: int = 0  # so many of `terms` come first, in the order of their termhood
    traits: dict[str, Numbers] = field(default_factory=dict)  # how the corpus uses each term
    of_the_field: Numbers = field(default_factory=_none)  # the chance that each is a term of the corpus's subject
    keys: list[str] = field(default_factory=list)
    patterns: list[PatternRecord] = field(default_factory=list)
    other_names: list[Evidence] = field(default_factory=list)  # where the narrower term is said to be the broader one
    # The document, pattern, sentence, page, pattern's span and section of each passage: one pattern in one sentence.
    passages: list[tuple[str, str, str, int | None, Span, str]] = field(default_factory=list)
    # These have an entry for each sighting. Documents are numbered, and patterns by their place in `patterns`.
    narrower: Numbers = field(default_factory=_none)
    broader: Numbers = field(default_factory=_none)
    score: Numbers = field(default_factory=_none)
    passage: Numbers = field(default_factory=_none)
    document: Numbers = field(default_factory=_none)
    pattern: Numbers = field(default_factory=_none)
    spans: Numbers = field(default_factory=_none)
    # Rows of a key and a sighting. "Large marine mammals" are exactly marine mammals, and their ending is "mammal".
    phrases: dict[str, Numbers] = field(default_factory=lambda: dict.fromkeys(_PHRASES, _none().reshape(0, 2)))

    def add_sightings(self, sightings: Sequence[Sighting]) -> None:
        """Their terms must be among `terms`, and their patterns among `patterns`."""
        keys = _numbering(term.key for term in self.terms)
        passages, documents = _numbering(()), _numbering(())
        patterns = _numbering(record.pattern for record in self.patterns)

        @cache
        def readings(key: str, phrase: str, start: int, stop: int, end: int) -> tuple[set[int], set[int]]:
            words = phrase.split(" ")
            exact = {keys[found] for found in (key, *(phrase_key(words[at:stop]) for at in range(start + 1)))}
            return exact, {keys[phrase_key(words[at:end])] for at in range(start, end)} - exact

        def note(name: str, side: Side, row: int) -> None:
            found = readings(side.key, side.phrase, side.start, side.stop, side.end)
            for kind, numbers in zip((name, f"{name} ending"), found, strict=True):
                cells[kind] += [each for number in numbers for each in (number, row)]

        rows, cells = [], {name: list[int]() for name in _PHRASES}
        for row, s in enumerate(sightings):
            p = s.passage
            if (passage := passages[id(p)]) == len(self.passages):
                self.passages.append((p.document, p.pattern.name, p.sentence, p.page, p.span, p.section))
            where = passage, documents[p.document], patterns[p.pattern.name], *s.narrower.span, *s.broader.span
            rows.append((keys[s.narrower.key], keys[s.broader.key], *where))
            note("narrower", s.narrower, row)
            note("broader", s.broader, row)
        columns = np.array(rows, np.int64).reshape(-1, 9)
        self.narrower, self.broader, self.passage, self.document, self.pattern = columns[:, :5].T.copy()
        self.spans, self.score = columns[:, 5:].astype(np.int32), np.array([s.score for s in sightings]).round(3)
        self.phrases = {name: np.array(found, np.int32).reshape(-1, 2) for name, found in cells.items()}
        self.keys = list(keys)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The number of the term that has each key, as its own or as an alias."""
        aliases = {alias: at for at, term in enumerate(self.terms) for alias in term.aliases}
        return aliases | {term.key: at for at, term in enumerate(self.terms)}

    @cached_property
    def _in_lower_case(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for key, number in [*self.numbers.items(), *zip(self.keys, range(len(self.keys)), strict=True)]:
            found[key.lower()].append(number)
        return found

    def numbers_of(self, keys: Iterable[str]) -> list[int]:
        """What a typed term may be in the text, whatever its case: terms, the most used first, then other phrases."""
        found = dict.fromkeys(number for key in keys for number in self._in_lower_case.get(key.lower(), ()))
        return sorted(found, key=lambda at: -self.terms[at].frequency if at < len(self.terms) else 1)

    def term_number(self, keys: Iterable[str]) -> int:
        """That of the term which a typed one means; one past the last if the text lacks it."""
        return min([*self.numbers_of(keys)[:1], len(self.terms)])

    @cached_property
    def sighted(self) -> dict[str, csr_array]:
        """`phrases` as matrices, with a row for each key and a column for each sighting."""
        shape = len(self.keys), len(self.score)
        return {
            name: csr_array((np.ones(len(cells), np.float32), tuple(cells.T)), shape)
            for name, cells in self.phrases.items()
        }

    def evidence(self, sighting: int, narrower: str, broader: str) -> Evidence:
        document, pattern, sentence, page, span, section = self.passages[self.passage[sighting]]
        a, b, c, d = self.spans[sighting].tolist()
        score = self.score.item(sighting)
        return Evidence(narrower, broader, document, pattern, sentence, score, page, (a, b), (c, d), span, section)


def _numbering(first: Iterable[Any]) -> dict[Any, int]:
    """Gives each new thing the next number."""
    numbers: dict[Any, int] = defaultdict(lambda: len(numbers))
    numbers.update((each, at) for at, each in enumerate(first))
    return numbers
