"""The chance that a sighting is right: from its sentence, the other sightings, and how the corpus uses its terms."""

from collections.abc import Sequence

import numpy as np

from suchas.graph.matrices import Columns, blocks
from suchas.isa.patterns import IN_LAYOUT, KNOWN
from suchas.isa.sightings import Sighting
from suchas.isa.traits import unpacked
from suchas.judge.boosting import load_model, probability
from suchas.judge.support import Support
from suchas.judge.term_features import term_features
from suchas.terms.meanings import Meanings

_NUMBERS = {pattern.name: number for number, pattern in enumerate((*KNOWN, *IN_LAYOUT))}


class SightingFeatures:
    def __init__(self, sightings: Sequence[Sighting], keys: Sequence[str], meanings: Meanings) -> None:
        """`keys` has those of all the sighted terms, and perhaps more."""
        self.keys, self._rows = keys, {key: row for row, key in enumerate(keys)}
        self.of_terms = term_features(keys, meanings)
        if sightings:
            self._support = Support(sightings, meanings)
            self.of_terms |= self._support.of_classes(keys)

    def of(self, sightings: Sequence[Sighting]) -> Columns:
        pairs = [(s.narrower.key, s.broader.key) for s in sightings]
        columns = _of_sentences(sightings) | self._support.of_pairs(pairs) | self._support.of_lists(sightings)
        for side, keys in zip(("narrower", "broader"), zip(*pairs, strict=True), strict=True):
            rows = np.array([self._rows[key] for key in keys])
            columns |= {f"{side} {name}": column[rows] for name, column in self.of_terms.items()}
        return columns


def score_sightings(sightings: Sequence[Sighting], features: SightingFeatures) -> None:
    for block in blocks(len(sightings), 20_000) if sightings else ():
        scores = probability(load_model("sighting")["right"](features.of(sightings[block])))
        for sighting, score in zip(sightings[block], scores.tolist(), strict=True):
            sighting.score = score


def _of_sentences(sightings: Sequence[Sighting]) -> Columns:
    def describe(s: Sighting) -> tuple[float, ...]:
        pattern, heads = s.passage.pattern, [side.head for side in s.siblings]
        return (
            _NUMBERS.get(pattern.name, -1),
            pattern.round > 0,
            pattern.form == "subject",
            pattern.form == "layout",
            s.margin,
            abs(s.narrower.at - s.broader.at),
            (heads.count(s.narrower.head) - 1) / (len(heads) - 1) if len(heads) > 1 else -1.0,
            s.broader.head in heads,
        )

    names = ["learned_pattern", "copular", "layout", "margin", "distance", "agree_head", "member_with_head"]
    pattern, *others = np.array(list(map(describe, sightings)), np.float32).T
    columns = {f"pattern {name}": pattern == number for name, number in _NUMBERS.items()}
    traits = unpacked([s.narrower.traits for s in sightings], [s.broader.traits for s in sightings])
    return columns | dict(zip(names, others, strict=True)) | traits
