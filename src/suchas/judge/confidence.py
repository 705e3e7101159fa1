"""The judge's last step: a curve that makes its chance of a pair the confidence of a link in a whole tree."""

import numpy as np

from suchas.candidates.kinds import Candidates
from suchas.graph.matrices import Numbers, Pairs, shares, strongest
from suchas.judge.boosting import load_weights, log_odds_of, probability
from suchas.judge.rounds import Chances, uncalibrated
from suchas.model.draft import View

_MOST_CHANGE = 0.2
_BASES = ("stated", "structure", "head", "known")
# For a class to be nested: the least chance of the pair, its fewest members, and the share that the other class holds.
_POSSIBLE, _MEMBERS, _HELD = 0.35, 4, 0.75
_NESTED = 0.75  # the confidence that it then has


def judge(candidates: Candidates) -> Chances:
    """The chances are calibrated on the links of whole builds, which the models themselves never see."""
    raw = uncalibrated(candidates)
    curve = probability(curve_inputs(raw, candidates) @ load_weights("pair-in-tree", "curve"))
    # The curve says little of unlikely pairs, and nothing of terms that a person chose.
    curve = raw.ancestor + (curve - raw.ancestor).clip(-_MOST_CHANGE, _MOST_CHANGE) * (2 * raw.ancestor).clip(max=1)
    curve = np.where(held_by_another(raw.pairs, curve), _NESTED, curve)
    return raw.with_ancestor(np.where(candidates.task.given[raw.pairs.narrower], raw.ancestor, curve))


def held_by_another(pairs: Pairs, confidence: Numbers) -> Numbers:
    """The pairs that put a class with no parent under a larger one, which holds most of its members anyway."""
    sure = pairs.matrix(confidence >= View().min_confidence)
    own, other = sure.sum(axis=0)[[pairs.narrower, pairs.broader]]
    found = (sure.sum(axis=1)[pairs.narrower] == 0) & (confidence >= _POSSIBLE) & (own >= _MEMBERS) & (other > own)
    if found.any():
        found[found] = pairs[found].product(sure.T, sure) >= _HELD * own[found]
    return np.asarray(found)


def curve_inputs(raw: Chances, candidates: Candidates) -> Numbers:
    """The models see few links of large classes, so the curve has what matters most for those."""
    pairs, odds = raw.pairs, log_odds_of(raw.ancestor)
    sure = pairs.matrix(raw.ancestor * (raw.ancestor >= 0.5))
    size, width = np.log1p(sure.sum(axis=0))[[pairs.narrower, pairs.broader]]
    agreed = pairs.product(shares(strongest(sure.T, 20), 1.0), sure)  # its members are under the broader term too
    shown = [
        np.any([kind.shows(pairs) for kind in candidates.kinds if kind.basis == basis], axis=0) for basis in _BASES
    ]
    signs = [odds, agreed, *shown, ~np.any(shown, axis=0)]
    return np.stack([np.ones(len(pairs)), width, *signs, *(size * sign for sign in signs)], axis=1, dtype=np.float32)
