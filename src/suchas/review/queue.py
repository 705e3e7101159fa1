"""Which link to ask about first."""

import math

from suchas.model.draft import Pair

_LEAST_DOUBT = 0.01


def worth(link: Pair, below: int, documents: int) -> float:
    """The chance that a link is wrong, times what then hangs in the wrong place; a much used term counts for more."""
    return round(max(1 - link.confidence, _LEAST_DOUBT) * (1 + below) * math.log2(2 + documents), 4)
