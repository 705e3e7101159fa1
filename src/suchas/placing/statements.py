"""Scored sightings, with every key under which a given term could find them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from suchas.isa.sightings import Side, Sighting
from suchas.language.keys import phrase_key
from suchas.model.draft import Evidence


@dataclass(frozen=True, slots=True)
class Phrase:
    """In lower case. "Large marine mammals" is exactly a marine mammal, and its ending is "mammal"."""

    exact: tuple[str, ...]  # its meaning first
    endings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Statement:
    narrower: Phrase
    broader: Phrase
    evidence: Evidence
    match: int  # the members of one list share it


def statements_of(sightings: Sequence[Sighting]) -> list[Statement]:
    phrases: dict[Phrase, Phrase] = {}
    matches: dict[int, int] = {}

    def phrase(side: Side) -> Phrase:
        words = side.words
        exact = [side.key, *(phrase_key(words[start : side.stop]) for start in range(side.start + 1))]
        endings = (phrase_key(words[start : side.end]) for start in range(side.start, side.end))
        found = Phrase(_distinct(exact), _distinct(key for key in endings if key not in exact))
        return phrases.setdefault(found, found)

    return [
        Statement(phrase(s.narrower), phrase(s.broader), s.evidence(), matches.setdefault(id(s.passage), len(matches)))
        for s in sightings
    ]


def _distinct(keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key.lower() for key in keys if key))
