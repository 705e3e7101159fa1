"""Ids for new concepts, in the namespace and style of a vocabulary's own."""

import itertools
import re
import unicodedata
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from suchas.formats.assembly import is_given_id
from suchas.formats.iris import is_iri

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_NAMESPACE = re.compile(r"(?:.*[/#:])?")
_NUMBERED = re.compile(r"(\D*)(\d{1,18})")
_SPELLINGS: list[Callable[[list[str]], str]] = [
    lambda words: "-".join(words).lower(),
    lambda words: "_".join(words).lower(),
    lambda words: "".join(word[0].upper() + word[1:] for word in words),
    lambda words: words[0].lower() + "".join(word[0].upper() + word[1:] for word in words[1:]),
    lambda words: "_".join([words[0][0].upper() + words[0][1:], *words[1:]]),
    lambda words: "_".join(word[0].upper() + word[1:] for word in words),
    lambda words: "_".join(words).upper(),
]


class Mint:
    """It goes by what most ids do: count up, spell the label, or be a UUID.

    >>> Mint({"GO:0000007": "cell", "GO:0000012": "organ"}, "").new("c1", "heart")
    'GO:0000013'
    >>> Mint({"https://zoo.example/SeaBird": "sea bird"}, "").new("c1", "little auk")
    'https://zoo.example/LittleAuk'
    """

    def __init__(self, labels: Mapping[str, str], text: str) -> None:
        """`labels` are those of the vocabulary, by id. Its `text` also has ids that are retired, or of no concept."""
        given = {id: label for id, label in labels.items() if is_given_id(id, label)}
        spaces = Counter(map(_namespace, given))
        self.has_ids = len(given) * 2 > len(labels)
        self.namespace = min(spaces, key=lambda space: (-spaces[space], space), default="")
        names = {id[len(self.namespace) :]: label for id, label in given.items() if _namespace(id) == self.namespace}
        self._taken = set(names)
        self._text = text
        self._names = self._style(names)

    def _style(self, names: Mapping[str, str]) -> Callable[[str, str], Iterator[str]]:
        numbered = [found for name in names if (found := _NUMBERED.fullmatch(name))]
        stems = Counter(found[1] for found in numbered)
        stem = min(stems, key=lambda stem: (-stems[stem], stem), default="")
        if sum(bool(_UUID.fullmatch(name)) for name in names) * 2 > len(names):
            return lambda own, label: (str(uuid.uuid5(uuid.NAMESPACE_URL, name)) for name in _numbered(own))
        if stems[stem] * 2 > len(names):
            digits = [found[2] for found in numbered if found[1] == stem]
            numbers, width = itertools.count(max(map(int, digits)) + 1), min(map(len, digits))
            self._taken |= set(re.findall(rf"(?<![\w.-]){re.escape(stem)}\d+\b", self._text))
            return lambda own, label: (f"{stem}{number:0{width}}" for number in numbers)
        if sum(not re.search(r"\d", name) for name in names) * 2 > len(names):
            self._taken |= set(re.findall(r'(?:[/#:<]|(?:about|ID)=")([\w-]+)(?=[\s">;,.])', self._text))
            spelled = [(name, _words(label)) for name, label in names.items() if _words(label)]
            spell = max(_SPELLINGS, key=lambda spell: sum(_fit(spell(words), name) for name, words in spelled))
            return lambda own, label: _numbered(spell(_words(label) or [own]))
        return lambda own, label: _numbered(own)

    def holds(self, id: str) -> bool:
        """Whether an id that was minted earlier still fits: the vocabulary may have used it since, or moved."""
        name = id[len(self.namespace) :]
        fits = _namespace(id) == self.namespace and name not in self._taken
        self._taken.add(name)
        return fits

    def new(self, own: str, label: str) -> str:
        """`own` is the concept's id in the project."""
        name = next(name for name in self._names(own, label) if name not in self._taken)
        self._taken.add(name)
        return self.namespace + name


def _namespace(id: str) -> str:
    found = _NAMESPACE.match(id)
    return found[0] if found and (is_iri(id) or found[0].endswith(":")) else ""


def _words(label: str) -> list[str]:
    return re.findall(r"[A-Za-z0-9]+", unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode())


def _fit(spelled: str, name: str) -> int:
    """A name that is short for its label still shows its case."""
    return 2 * (spelled == name) + (spelled[0].isupper() == name[:1].isupper())


def _numbered(name: str) -> Iterator[str]:
    return itertools.chain([name], (f"{name}{number}" for number in itertools.count(2)))
