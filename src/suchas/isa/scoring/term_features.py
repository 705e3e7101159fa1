"""What the corpus shows of a term. Shares and rates, not words, so that the score carries to other domains."""

import math
from collections.abc import Sequence

import numpy as np

from suchas.isa.scoring.forest import Columns
from suchas.language.keys import head_of
from suchas.language.lexicon import EMPTY_NOUNS, PASSING_MODIFIERS, TRANSPARENT_NOUNS, VAGUE_NOUNS, zipf
from suchas.terms.meanings import Meanings
from suchas.terms.ranking import keyness
from suchas.terms.usage import Usage

_SHARES = Usage._fields[3:]
_OF_HEAD = ("plural", "capitalised", "after_quantity", "after_verb_cue", "before_of", "before_determiner")
_OF_FIRST = ("after_degree", "after_verb_cue", "before_determiner", "before_boundary", "capitalised")


def _describe(key: str, meanings: Meanings) -> dict[str, float]:
    vocabulary, usage, label = meanings.vocabulary, meanings.usage(key), meanings.label(key)
    words, head = key.split(" "), head_of(key)
    head_usage, first_usage = vocabulary.usage(head), vocabulary.usage(words[0])
    seen, whole = meanings.tagged(key)
    commonness = [zipf(word) for word in words]
    return {
        "frequency": math.log1p(usage.frequency),
        "documents": math.log1p(usage.documents),
        "rate": math.log((usage.frequency + 1) / (vocabulary.corpus.words + 1000)),
        "burst": usage.frequency / max(usage.documents, 1),
        "termhood": meanings.score(key),
        "whole": (whole + 0.5) / (seen + 1),
        "nominal": min((seen + 0.5) / (usage.frequency + 1), 1.0),
        "words": len(words),
        "letters": len(label),
        "name": meanings.is_name(key),
        "capitals": label.isupper(),
        "digits": any(map(str.isdigit, label)),
        "hyphens": label.count("-"),
        "with_of": " of " in label,
        "variants": len(meanings.aliases.get(key, ())),
        "empty_head": head in EMPTY_NOUNS,
        "vague_head": head in VAGUE_NOUNS,
        "transparent_head": head in TRANSPARENT_NOUNS,
        "passing_first": words[0] in PASSING_MODIFIERS,
        "participle_first": len(words) > 1 and words[0].endswith(("ing", "ed")),
        "gerund_head": head.endswith("ing"),
        "head_zipf": zipf(head),
        "first_zipf": commonness[0],
        "least_zipf": min(commonness),
        "head_keyness": keyness(head, vocabulary),
        "first_keyness": keyness(words[0], vocabulary),
        "rarest_word": math.log1p(min(vocabulary.frequency(word) for word in words)),
        "share_of_head": (usage.frequency + 0.1) / (head_usage.frequency + 1),
        "share_of_first": (usage.frequency + 0.1) / (first_usage.frequency + 1),
        **{name: getattr(usage, name) / (usage.frequency + 1) for name in _SHARES},
        **{f"head_{name}": getattr(head_usage, name) / (head_usage.frequency + 1) for name in _OF_HEAD},
        **{f"first_{name}": getattr(first_usage, name) / (first_usage.frequency + 1) for name in _OF_FIRST},
    }


class TermFeatures:
    """Worked out once for each term, and laid out for any list of terms."""

    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self._names = list(_describe("term", meanings))
        self._rows: dict[str, int] = {}
        self._matrix = np.zeros((0, len(self._names)), np.float32)

    def columns(self, prefix: str, keys: Sequence[str]) -> Columns:
        if new := [key for key in dict.fromkeys(keys) if key not in self._rows]:
            self._rows |= zip(new, range(len(self._rows), len(self._rows) + len(new)), strict=True)
            described = (list(_describe(key, self._meanings).values()) for key in new)
            self._matrix = np.concatenate([self._matrix, np.fromiter(described, (np.float32, len(self._names)))])
        rows = self._matrix[[self._rows[key] for key in keys]]
        return {f"{prefix}_{name}": rows[:, at] for at, name in enumerate(self._names)}
