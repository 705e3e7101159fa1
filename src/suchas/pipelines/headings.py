"""What belongs under a given concept whose label is a heading, and no term of the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from suchas.candidates.task import Task
from suchas.language.keys import head_of, term_key
from suchas.language.lexicon import SORTING_NOUNS
from suchas.model.draft import Draft, Keys, Pair

_JOINED = re.compile(r",? (?:and|or|&) |, | ?/ ?")
_BY_ITS_LABEL = 0.95
_FITS = 0.9  # how much of its confidence a kind of the head noun keeps


def members_named(label: str) -> list[str]:
    """The keys of the classes that a heading names, other than its own.

    >>> members_named("Moons and rings"), members_named("Types of volume"), members_named("Acute and chronic diseases")
    (['moon', 'ring'], ['volume'], ['acute disease', 'chronic disease'])
    """
    written = [part.lower() for part in _JOINED.split(label) if part]
    parts = [term_key(part).split(" ") for part in written]
    for words in parts:
        if len(words) > 2 and words[0] in SORTING_NOUNS and words[1] == "of":
            del words[:2]
        elif len(words) > 1 and words[-1] in SORTING_NOUNS:
            del words[-1]
    singular = [part == term_key(part) for part in written]
    shared = parts[-1][1:] if parts and not singular[-1] else []
    keys = (
        " ".join(words + shared * (len(words) == 1 and alone)) for words, alone in zip(parts, singular, strict=True)
    )
    return [key for key in keys if key and key != term_key(label.lower())]


def pairs_under_headings(task: Task, draft: Draft) -> dict[Keys, Pair]:
    """The draft's pairs, and more: moon under "Moons and rings", and the fitting headers under "Security headers"."""
    pairs, below = {pair.keys: pair for pair in draft.pairs}, defaultdict(list)
    for pair in draft.pairs:
        below[pair.broader].append(pair)
    rows = {
        key: row for row, term in enumerate(task.terms) for key in (*term.aliases, term.key) if row not in task.fixed
    }
    heads = Counter(head_of(task.keys[row]) for row in task.fixed)
    for row in task.fixed:
        heading, head = task.terms[row], head_of(task.keys[row])
        named = [task.terms[rows[key]].key for key in members_named(heading.label) if key in rows]
        offers = [Pair(key, heading.key, _BY_ITS_LABEL, "head", parent=_BY_ITS_LABEL) for key in named]
        offers += [_moved(pair, heading.key, _BY_ITS_LABEL, 0.5) for key in named for pair in below[key]]
        if not named and head in rows and heads[head] == 1:
            kinds = below[task.terms[rows[head]].key]
            offers += [_moved(pair, heading.key, _FITS, 1.05) for pair in _fitting(task, row, rows[head], kinds, rows)]
        for offer in offers:
            if offer.keys not in pairs or offer.confidence > pairs[offer.keys].confidence:
                old = pairs.get(offer.keys, offer)
                pairs[offer.keys] = replace(old, confidence=offer.confidence, parent=offer.parent)
    return pairs


def _moved(pair: Pair, broader: str, sure: float, near: float) -> Pair:
    return Pair(
        pair.narrower, broader, round(pair.confidence * sure, 3), "inferred", parent=round((pair.parent or 0) * near, 3)
    )


def _fitting(task: Task, heading: int, head: int, kinds: list[Pair], rows: dict[str, int]) -> Iterator[Pair]:
    """Those that are about as like the heading as they are like its head noun."""
    for pair in kinds if task.vectors is not None else ():
        if pair.narrower in rows and task.vectors is not None:
            like_heading, like_head = task.vectors[[heading, head]] @ task.vectors[rows[pair.narrower]]
            if like_heading >= like_head - 0.02:
                yield pair
