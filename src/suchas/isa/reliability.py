"""The published score of a pair: Pantel and Pennacchiotti's (2006) reliability."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, repeat

from suchas.isa.sightings import Sighting
from suchas.model.draft import Pair

_KEPT = 10_000  # about as many as the paper had; the rest is mostly noise, and would tie all terms into one knot


def reliable_pairs(sightings: Sequence[Sighting]) -> list[Pair]:
    """Each pair with its reliability as a share of the best one's. That is a rank, and no probability."""
    counts = Counter((s.narrower.key, s.broader.key, s.passage.pattern) for s in sightings)
    of_pair = Counter((s.narrower.key, s.broader.key) for s in sightings)
    of_pattern = Counter(s.passage.pattern for s in sightings)
    reliability: dict[tuple[str, str], float] = defaultdict(float)
    for (narrower, broader, pattern), count in counts.items():
        pmi = math.log(count * len(sightings) / of_pair[narrower, broader] / of_pattern[pattern])
        reliability[narrower, broader] += max(pmi, 0.01) * count / (count + 1) * pattern.reliability
    best = max(reliability.values(), default=1.0)
    documents = Counter(found[:2] for found in {(s.narrower.key, s.broader.key, s.passage.document) for s in sightings})
    for sighting in sightings:
        sighting.score = sighting.passage.pattern.reliability
    ranked = sorted(reliability, key=lambda keys: (-round(reliability[keys], 6), keys))
    reasons = chain(repeat("", _KEPT), repeat(f"it is not among the {_KEPT:,} most reliable pairs"))
    return [
        Pair(*keys, round(reliability[keys] / best, 3), "stated", documents[keys], next(reasons)) for keys in ranked
    ]
