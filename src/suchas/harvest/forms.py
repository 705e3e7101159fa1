"""How a term is written in a query."""

from suchas.harvest.sources.source import plain_words
from suchas.language.number import plural, singular


def one(term: str) -> str:
    """
    >>> one("Birds of prey"), many("bird of prey")
    ('Bird of prey', 'birds of prey')
    """
    front, of, rest = term.partition(" of ")
    modifiers, space, head = front.rpartition(" ")
    return modifiers + space + singular(head) + of + rest


def many(term: str) -> str:
    front, of, rest = term.partition(" of ")
    return plural(front) + of + rest


def forms(term: str) -> list[str]:
    """The plural first. Text says "lions" but "wheat", and which holds for a term cannot be told from its letters."""
    return list(dict.fromkeys(filter(None, map(plain_words, [many(term), one(term)]))))
