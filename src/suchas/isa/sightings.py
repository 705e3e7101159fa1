"""From matches in the text to sightings: one narrower and one broader meaning each."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from suchas.corpus.shards import Shard
from suchas.corpus.tagging import Tagging
from suchas.isa.attachment import choose_as_published, weigh
from suchas.isa.matching import Match, Matcher
from suchas.isa.mentions import Mention
from suchas.isa.patterns import Pattern, cue_of
from suchas.isa.trimming import Range, Trimmer, longest_term, ranges
from suchas.language.keys import head_of, phrase_key
from suchas.language.phrases import spell
from suchas.model.draft import Evidence, Span
from suchas.runtime.run import Run
from suchas.terms.candidates import is_wordlike
from suchas.terms.meanings import Meanings
from suchas.terms.repair import Repairer
from suchas.terms.vocabulary import Vocabulary

_CITED = re.compile(r",? et\.? al\b|(?: (?:and|&) [A-Z]\w+)? ?\\?[(\[](?:19|20)\d\d[a-z]?[),;\]\\]")


@dataclass(slots=True)
class Side:
    """The words of a mention that are its term, and what they mean."""

    mention: Mention
    start: int
    stop: int
    key: str

    @property
    def span(self) -> Span:
        return self.mention.spans[self.start][0], self.mention.spans[self.stop - 1][1]

    @property
    def head(self) -> str:
        return head_of(self.key)


@dataclass(slots=True)
class Sighting:
    match: Match
    narrower: Side
    broader: Side
    siblings: list[Side]  # the whole list, with `narrower` in it
    margin: float = 0.0  # by how much the broader phrase beat the next best; 0 where it was alone
    score: float = 0.0

    def evidence(self) -> Evidence:
        return Evidence(
            narrower=self.narrower.key,
            broader=self.broader.key,
            document=self.match.document,
            pattern=self.match.pattern.name,
            sentence=self.match.sentence,
            score=round(self.score, 3),
            page=self.match.page,
            narrower_span=self.narrower.span,
            broader_span=self.broader.span,
            pattern_span=self.match.span,
        )


def find_matches(
    vocabulary: Vocabulary, patterns: Sequence[Pattern], run: Run, model: str | None = None
) -> list[Match]:
    """Match the patterns, mend the phrases found, and have the vocabulary count them."""
    work = partial(_match_shard, patterns=patterns, tagging=Tagging.prepare(run, model, cue_of(patterns)))
    matches = [match for found in run.map("Matching patterns", work, vocabulary.corpus.shards) for match in found]
    note_phrases(matches, vocabulary, run)
    return matches


def _match_shard(shard: Shard, patterns: Sequence[Pattern], tagging: Tagging) -> list[Match]:
    matcher = Matcher(patterns)
    return [match for sentence in tagging.sentences(shard) for match in matcher.find(sentence)]


def note_phrases(matches: Sequence[Match], vocabulary: Vocabulary, run: Run) -> None:
    repairer, keys = Repairer(vocabulary), dict[str, None]()
    for match in matches:
        for mention in match.narrower + match.broader:
            mention.words = tuple(repairer.repair(mention.words))
            for start, stop in ranges(mention):
                words = [word for word in mention.words[start:stop] if word]
                if (key := phrase_key(words)) and key not in vocabulary.tagged and words[0][0].isalnum():
                    vocabulary.note_spelling(key, spell(words))
                    keys |= dict.fromkeys([key, *key.split(" ")])
    vocabulary.count(keys, run)


def resolve(matches: Sequence[Match], meanings: Meanings, terms: Container[str] | None = None) -> list[Sighting]:
    """Trim each phrase to its term and attach each list. With `terms`, do both as published."""
    trimmer = Trimmer(meanings.vocabulary)

    def sides(match: Match, broader: bool) -> list[Side]:
        cut: Callable[[Mention], Range | None] = (
            partial(trimmer.term, broader=broader) if terms is None else partial(longest_term, terms=terms)
        )
        found = []
        for mention in match.broader if broader else match.narrower:
            if (
                not _is_author(mention, match)
                and (span := cut(mention))
                and _is_term(words := mention.words[slice(*span)], mention)
            ):
                found.append(Side(mention, *span, meanings.resolve(phrase_key(words), match.document)))
        return found

    lists = [(match, sides(match, False), sides(match, True)) for match in matches]
    lists = [(match, narrower, broader) for match, narrower, broader in lists if narrower and broader]
    association = _Association(lists, meanings)
    sightings = [
        sighting
        for match, narrower, broader in lists
        for sighting in _attach(match, narrower, broader, association, published=terms is not None)
    ]
    _part_names_from_words(sightings, meanings)
    return sightings


def _part_names_from_words(sightings: Sequence[Sighting], meanings: Meanings) -> None:
    """Turkey is no turkey: a word is two terms if both cases are common and are never put in the same class."""
    heads: dict[tuple[str, bool], set[str]] = defaultdict(set)
    capitalised: list[Side] = []
    for sighting in sightings:
        side = sighting.narrower
        word = side.mention.words[side.start]
        if " " not in side.key and side.mention.at + side.start > 0 and (word.istitle() or word.islower()):
            heads[side.key, word.istitle()].add(sighting.broader.head)
            others = [other.key for other in sighting.siblings if other.key != side.key]
            if word.istitle() and 2 * sum(map(meanings.is_name, others)) >= len(others):
                capitalised.append(side)
    for side in capitalised:
        key, usage = side.key, meanings.vocabulary.usage(side.key)
        both = min(usage.capitalised, usage.lower_case) >= 0.1 * usage.frequency
        if both and heads[key, False] and heads[key, False].isdisjoint(heads[key, True]):
            side.key = meanings.part_name_from(key)


def _is_author(mention: Mention, match: Match) -> bool:
    """ "Systems such as Kupiec et al. (1995)" cites a paper and names no system."""
    last = mention.end - 1
    return mention.words[last].istitle() and bool(_CITED.match(match.sentence, mention.spans[last][1]))


def _is_term(words: Sequence[str], mention: Mention) -> bool:
    last = mention.words[mention.end - 1]
    adjective = (
        mention.tags[mention.end - 1][:2] == "JJ" and last.islower() and mention.after not in (",", ".", "CC", ")")
    )
    letters = "".join(words)
    return len(letters) > 1 and any(map(str.isalpha, letters)) and all(map(is_wordlike, words)) and not adjective


class _Association:
    """How strongly a broader phrase goes with a list, by the matches where there was no choice."""

    def __init__(self, lists: Sequence[tuple[Match, list[Side], list[Side]]], meanings: Meanings) -> None:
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
    match: Match, narrower: list[Side], broader: list[Side], association: _Association, published: bool
) -> Iterator[Sighting]:
    best, margin = 0, 0.0
    if len(broader) > 1 and published:
        best = choose_as_published([b.mention for b in broader], [association.pmi(narrower, b) for b in broader])
    elif len(broader) > 1:
        weights = [weigh(b.mention, association.strength(narrower, b), bool(match.punctuation)) for b in broader]
        best = weights.index(max(weights))
        margin = round(weights[best] - sorted(weights)[-2] + 0.001, 3)
    for side in {side.key: side for side in narrower}.values():
        if side.key != broader[best].key:
            yield Sighting(match, side, broader[best], narrower, margin)
