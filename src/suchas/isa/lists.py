"""From the matches of one shard to lists of terms. This runs on the workers, and returns only what scoring needs."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from suchas.corpus.shards import Shard
from suchas.corpus.tagging import Tagging
from suchas.isa.layout import layout_matches
from suchas.isa.matching import Match, Matcher
from suchas.isa.mentions import Mention
from suchas.isa.patterns import GLOSSARY, Pattern
from suchas.isa.traits import broader_traits, narrower_traits
from suchas.isa.trimming import Range, Trimmer, longest_term, ranges
from suchas.language.keys import phrase_key
from suchas.language.phrases import spell
from suchas.runtime.sharing import Shared
from suchas.terms.candidates import is_wordlike
from suchas.terms.repair import Repairer
from suchas.terms.vocabulary import Vocabulary

Words = tuple[str, ...]
Row = tuple[Any, ...]
_CITED = re.compile(r",? et\.? al\b|(?: (?:and|&) [A-Z]\w+)? ?\\?[(\[](?:19|20)\d\d[a-z]?[),;\]\\]")
_LONGEST_DEFINITION = 50  # words


@dataclass(frozen=True)
class Search:
    patterns: tuple[Pattern, ...]
    tagging: Tagging

    def matches(self, shard: Shard) -> list[Match]:
        def find() -> list[Match]:
            matcher = Matcher(self.patterns)
            found = [match for sentence in self.tagging.sentences(shard) for match in matcher.find(sentence)]
            return [*found, *layout_matches(shard, self.tagging)] if GLOSSARY in self.patterns else found

        # A learned pattern's reliability moves with every new document, and changes no match.
        wordings = [(pattern.name, pattern.bodies) for pattern in self.patterns]
        return shard.kept("matches", (sorted(wordings), self.tagging.name), find)


def find_phrases(
    shard: Shard, search: Search, repairer: Shared[Repairer]
) -> tuple[dict[Words, Words], Counter[tuple[str, str]]]:
    """The phrases that need mending, and the key and spelling of each possible term that is no candidate yet."""
    mentions = [mention for match in search.matches(shard) for mention in match.narrower + match.broader]
    mended = {words: tuple(repairer.value.repair(words)) for words in {mention.words for mention in mentions}}
    parts: Counter[Words] = Counter()
    for mention in mentions:
        mention.words = mended[mention.words]
        parts.update(mention.words[start:stop] for start, stop in ranges(mention))
    spellings: Counter[tuple[str, str]] = Counter()
    for part, times in parts.items():
        words = [word for word in part if word]
        if (key := phrase_key(words)) and key not in repairer.value.vocabulary.tagged and words[0][0].isalnum():
            spellings[key, spell(words)] += times
    return {old: new for old, new in mended.items() if old != new}, spellings


def find_lists(
    task: tuple[Shard, Mapping[Words, Words]], search: Search, known: Shared[tuple[Vocabulary, set[str] | None]]
) -> list[tuple[Row, list[Row], list[Row]]]:
    """For each match with a term on both sides: the fields of its `Passage`, and of its narrower and broader `Side`s.

    Given a list of terms, phrases are cut to those, as published.
    """
    (shard, mended), (vocabulary, terms) = task, known.value
    trimmer, lists = Trimmer(vocabulary), []
    cut_narrower, cut_broader = (
        partial(trimmer.term, broader=broader) if terms is None else partial(longest_term, terms=terms)
        for broader in (False, True)
    )
    for match in search.matches(shard):
        for mention in match.narrower + match.broader:
            mention.words = mended.get(mention.words, mention.words)
        narrower, broader = _terms(match, match.narrower, cut_narrower), _terms(match, match.broader, cut_broader)
        if narrower and broader:
            defines = match.pattern.defines and match.length <= _LONGEST_DEFINITION and match.noise < 0.15
            passage = match.pattern.name, match.document, match.page, match.sentence, match.span
            lists.append(
                (
                    (*passage, bool(match.punctuation), defines, match.supposed, match.section),
                    [
                        _side(*term, traits)
                        for term, traits in zip(narrower, narrower_traits(match, narrower), strict=True)
                    ],
                    [_side(*term, broader_traits(*term)) for term in broader],
                )
            )
    return lists


def _terms(
    match: Match, mentions: Sequence[Mention], cut: Callable[[Mention], Range | None]
) -> list[tuple[Mention, Range]]:
    return [
        (mention, part)
        for mention in mentions
        if not _is_author(mention, match) and (part := cut(mention)) and _is_term(mention.words[slice(*part)], mention)
    ]


def _side(m: Mention, part: Range, traits: bytes) -> Row:
    start, stop = part
    place = m.spans[start][0], m.spans[stop - 1][1], m.at
    return (
        phrase_key(m.words[start:stop]),
        " ".join(m.words),
        start,
        stop,
        m.end,
        *place,
        m.route,
        m.plural,
        m.quantified,
        m.quoted,
        traits,
    )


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
