"""What the sentence shows of a sighting."""

from collections.abc import Sequence

import numpy as np

from suchas.isa.patterns import KNOWN
from suchas.isa.scoring.forest import Columns
from suchas.isa.sightings import Sighting
from suchas.isa.traits import unpacked

_NUMBERS = {pattern.name: number for number, pattern in enumerate(KNOWN)}


def sentence_features(sightings: Sequence[Sighting]) -> Columns:
    def describe(s: Sighting) -> tuple[float, ...]:
        pattern, heads = s.passage.pattern, [side.head for side in s.siblings]
        return (
            _NUMBERS.get(pattern.name, -1),
            pattern.round > 0,
            pattern.form == "subject",
            s.margin,
            abs(s.narrower.at - s.broader.at),
            (heads.count(s.narrower.head) - 1) / (len(heads) - 1) if len(heads) > 1 else -1.0,
            s.broader.head in heads,
        )

    names = ["learned_pattern", "copular", "margin", "distance", "agree_head", "member_with_head"]
    pattern, *others = np.array(list(map(describe, sightings)), np.float32).T
    columns = {f"pattern {name}": pattern == number for name, number in _NUMBERS.items()}
    traits = unpacked([s.narrower.traits for s in sightings], [s.broader.traits for s in sightings])
    return columns | dict(zip(names, others, strict=True)) | traits
