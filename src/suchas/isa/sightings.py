"""From matches in the text to sightings: one narrower and one broader meaning each."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from suchas.corpus.tagging import Tagging
from suchas.isa.attachment import choose_as_published, weigh
from suchas.isa.lists import Search, find_lists, find_phrases
from suchas.isa.patterns import Pattern, cue_of
from suchas.language.keys import head_of
from suchas.language.lexicon import zipf
from suchas.model.draft import Evidence, Span
from suchas.runtime.run import Run
from suchas.terms.meanings import Meanings
from suchas.terms.repair import Repairer
from suchas.terms.vocabulary import Vocabulary

_MANY_WORDS = 15_000_000


@dataclass(slots=True)
class Passage:
    """One pattern in one sentence."""

    pattern: Pattern
    document: str
    page: int | None
    sentence: str
    span: Span
    set_off: bool  # by a comma or a bracket
    defines: bool
    supposed: bool
    section: str


@dataclass(slots=True)
class Side:
    """A phrase and its meaning. Its words from `start` to `stop` are the term; any past `end` begin with "of"."""

    key: str
    phrase: str
    start: int
    stop: int
    end: int
    first_character: int
    last_character: int
    at: int  # the position of its first word in the sentence
    route: str
    plural: bool
    quantified: bool
    quoted: bool
    traits: bytes
    head: str = ""

    @property
    def span(self) -> Span:
        return self.first_character, self.last_character

    @property
    def words(self) -> list[str]:
        return self.phrase.split(" ")


@dataclass(slots=True)
class Sighting:
    passage: Passage
    narrower: Side
    broader: Side
    siblings: list[Side]  # the whole list, with `narrower` in it
    margin: float = 0.0  # by how much the broader phrase beat the next best; 0 where it was alone
    score: float = 0.0

    def evidence(self) -> Evidence:
        passage = self.passage
        said = self.narrower.key, self.broader.key, passage.document, passage.pattern.name, passage.sentence
        return Evidence(*said, round(self.score, 3), passage.page, self.narrower.span, self.broader.span, passage.span)


Listing = tuple[Passage, list[Side], list[Side]]


def find_sightings(
    vocabulary: Vocabulary,
    scores: Mapping[str, float],
    patterns: Sequence[Pattern],
    run: Run,
    model: str | None = None,
    published: bool = False,
) -> tuple[Meanings, list[Sighting]]:
    """Match the patterns, mend and count the phrases found, trim each to its term, and attach each list."""
    search, shards = Search(tuple(patterns), Tagging.prepare(run, model, cue_of(patterns))), vocabulary.corpus.shards
    work = partial(find_phrases, search=search, repairer=run.share(Repairer(vocabulary.counts_only())))
    mended, keys = [], dict[str, None]()

    def make_room() -> None:
        """From here on this process grows with the corpus, and new workers are smaller than those that tagged."""
        if vocabulary.corpus.words > _MANY_WORDS:
            run.stop_workers()

    for repairs, spellings in run.map("Matching patterns", work, shards):
        mended.append(repairs)
        for (key, spelling), times in spellings.items():
            vocabulary.note_spelling(key, spelling, times)
            keys[key] = None
    vocabulary.count([*keys, *(word for key in keys for word in key.split(" "))], run)

    make_room()
    known = run.share((vocabulary.counts_only(), set(scores) if published else None))
    tasks = list(zip(shards, mended, strict=True))
    found = run.map("Trimming phrases", partial(find_lists, search=search, known=known), tasks)
    meanings, named = Meanings(vocabulary, scores), {pattern.name: pattern for pattern in patterns}
    lists = [_listing(*rows, named, meanings) for shard in found for rows in shard]
    make_room()
    with run.step("Attaching lists"):
        association = _Association(lists, meanings)
        sightings = [sighting for listing in lists for sighting in _attach(*listing, association, published)]
        _part_names_from_words(sightings, meanings)
    return meanings, sightings


def _listing(
    fields: Any, narrower: list[Any], broader: list[Any], patterns: Mapping[str, Pattern], meanings: Meanings
) -> Listing:
    passage = Passage(patterns[fields[0]], sys.intern(fields[1]), *fields[2:])
    sides = [Side(*row) for row in narrower + broader]
    for side in sides:
        side.key, side.phrase = sys.intern(meanings.resolve(side.key, passage.document)), sys.intern(side.phrase)
        side.head = sys.intern(head_of(side.key))
    return passage, sides[: len(narrower)], sides[len(narrower) :]


def _part_names_from_words(sightings: Sequence[Sighting], meanings: Meanings) -> None:
    """Turkey is no turkey, and Windows no window: a word is two terms if its cases are never put in the same class."""
    heads: dict[tuple[str, bool], set[str]] = defaultdict(set)
    capitalised: list[tuple[Side, str, bool]] = []
    for sighting in sightings:
        side = sighting.narrower
        if " " not in side.key and side.at + side.start > 0:
            word = side.words[side.start]
            if word.istitle() or word.islower():
                heads[side.key, word.istitle()].add(sighting.broader.head)
            if word.istitle():
                others = [other.key for other in sighting.siblings if other.key != side.key]
                if 2 * sum(map(meanings.is_name, others)) >= len(others):
                    capitalised.append((side, word, bool(others)))
    for side, word, among_names in capitalised:
        key, usage = side.key, meanings.vocabulary.usage(side.key)
        both = min(usage.capitalised, usage.lower_case) >= 0.1 * usage.frequency and heads[key, False]
        everyday = among_names and zipf(key) >= 4.5 and usage.lower_case >= 0.3 * usage.frequency > 0
        if (both or everyday) and heads[key, False].isdisjoint(heads[key, True]):
            side.key = side.head = meanings.part_name_from(key, word)


class _Association:
    """How strongly a broader phrase goes with a list, by the matches where there was no choice."""

    def __init__(self, lists: Sequence[Listing], meanings: Meanings) -> None:
        self._meanings = meanings
        self._pairs: Counter[tuple[str, str]] = Counter()
        self._narrower: Counter[str] = Counter()
        self._broader: Counter[str] = Counter()
        for _, narrower, broader in lists:
            if len(broader) == 1:
                self._pairs.update((side.key, broader[0].head) for side in narrower)
                self._narrower.update(side.key for side in narrower)
                self._broader[broader[0].head] += len(narrower)
        self._total = self._broader.total()

    def pmi(self, narrower: Sequence[Side], broader: Side) -> float:
        together = sum(self._pairs[side.key, broader.head] for side in narrower)
        apart = sum(self._narrower[side.key] for side in narrower) * self._broader[broader.head]
        return max(math.log(together * self._total / apart), 0.0) * together / (together + 1) if together else 0.0

    def strength(self, narrower: Sequence[Side], broader: Side) -> float:
        """The PMI, with how often the head names a class at all, and whether the members share it."""
        uses = self._meanings.usage(broader.head).frequency
        as_class = math.log((self._broader[broader.head] + 0.5) / (uses + 100) * 100)
        shared = any(side.head == broader.head for side in narrower)
        return 0.5 * self.pmi(narrower, broader) + 0.5 * as_class + 1.5 * shared


def _attach(
    passage: Passage, narrower: list[Side], broader: list[Side], association: _Association, published: bool
) -> Iterator[Sighting]:
    best, margin = 0, 0.0
    if len(broader) > 1 and published:
        best = choose_as_published(broader, [association.pmi(narrower, b) for b in broader])
    elif len(broader) > 1:
        weights = [weigh(b, association.strength(narrower, b), passage.set_off) for b in broader]
        best = weights.index(max(weights))
        margin = round(weights[best] - sorted(weights)[-2] + 0.001, 3)
    for side in {side.key: side for side in narrower}.values():
        if side.key != broader[best].key:
            yield Sighting(passage, side, broader[best], narrower, margin)
