"""From the confidence of a pair to that of a link.

The scores are calibrated on all pairs. But among the less sure ones, many of the true are implied by other links, and
what is left to be a link is right less often.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from suchas.isa.scoring.forest import log_odds_of, probability
from suchas.isa.scoring.probes import MODELS
from suchas.model.draft import Pair

_MOST_CHANGE = 0.08  # the curve was fitted on links alone, and says little of unlikely pairs


def calibrated(pairs: Sequence[Pair]) -> list[Pair]:
    intercept, slope = json.loads((MODELS / "links.json").read_text("utf-8"))
    before = np.array([pair.confidence for pair in pairs])
    after = np.clip(probability(intercept + slope * log_odds_of(before)), before - _MOST_CHANGE, 0.995)
    return [replace(pair, confidence=score) for pair, score in zip(pairs, after.round(3).tolist(), strict=True)]
