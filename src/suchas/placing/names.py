"""What the terms' own words say of them: a neural parser is a parser, and biochemistry is chemistry."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from suchas.language.lexicon import FUNCTION_WORDS, PREPOSITIONS, zipf
from suchas.placing.matrices import Matrix, Numbers, matrix

_ASIDE = re.compile(r"\([^()]*\)")
_LONGEST = 12  # words of a term that are looked at
_STEM = 5  # letters


def _words(key: str) -> list[str]:
    return re.findall(r"[^\W_]+", _ASIDE.sub("", key.lower()) or key)[-_LONGEST:] or [key]


def _head_at(words: list[str]) -> int:
    """ "Storage of waste" is storage."""
    return next((at - 1 for at, word in enumerate(words) if at and word in PREPOSITIONS), len(words) - 1)


def ends_in(narrower: str, broader: str) -> bool:
    """Whether the key `broader` is the head of the key `narrower`, perhaps with the modifiers next to it."""
    return ("head", " ".join(_words(broader))) in set(_parts(_words(narrower)))


def _parts(words: list[str]) -> Iterator[tuple[str, str]]:
    head = _head_at(words)
    for start in range(len(words)):
        for stop in range(start + 1, len(words) + 1):
            if stop - start < len(words):
                whole_head = start <= head and stop in (head + 1, len(words))
                yield "head" if whole_head else "opening" if start == 0 else "inside", " ".join(words[start:stop])
    last = words[head][-40:]
    for at in range(2, len(last) - 2):
        yield "suffix", last[at:]
    for at in range(4, min(len(words[0]), 40)):
        yield "prefix", words[0][:at]


class Names:
    RELATIONS = ("head", "opening", "inside", "suffix", "prefix")

    def __init__(self, keys: Sequence[str]) -> None:
        words, size = [_words(key) for key in keys], len(keys)
        rows: dict[str, list[int]] = defaultdict(list)
        for row, term in enumerate(words):
            rows[" ".join(term)].append(row)
        found: dict[str, set[tuple[int, int]]] = {name: set() for name in self.RELATIONS}
        for row, term in enumerate(words):
            for name, part in _parts(term):
                found[name].update((row, other) for other in rows.get(part, ())[:5])
        self.relations = {
            name: matrix([i for i, _ in cells], [j for _, j in cells], 1, (size, size)) for name, cells in found.items()
        }
        content = [[word for word in term if word not in FUNCTION_WORDS] or term for term in words]
        heads = [term[_head_at(term)] for term in words]
        self.words = _bags(content)
        self.stems = _bags([[word[:_STEM] for word in term] for term in content])
        self.letters = _bags([[f"<{w}>"[at : at + 3] for w in term for at in range(len(w[:40]))] for term in content])
        self.head: Numbers = np.unique(heads, return_inverse=True)[1]
        self.ending: Numbers = np.unique([head[-4:] for head in heads], return_inverse=True)[1]
        self.length = np.array([len(term) for term in words])
        self.characters = np.array([sum(map(len, term)) for term in words])
        self.commonness = np.array([min(map(zipf, term)) for term in content])
        self.head_commonness = np.array([zipf(head) for head in heads])


def _bags(terms: list[list[str]]) -> Matrix:
    """Unit rows, in which what few terms share weighs most."""
    cells = [(row, item) for row, items in enumerate(terms) for item in dict.fromkeys(items)]
    rows = np.array([row for row, _ in cells], int)
    _, columns, counts = np.unique([item for _, item in cells], return_inverse=True, return_counts=True)
    weights = np.log1p(len(terms) / counts)[columns]
    lengths = np.sqrt(np.bincount(rows, weights**2, len(terms)))
    return matrix(rows, columns, weights / lengths[rows], (len(terms), len(counts)))
