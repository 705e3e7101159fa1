"""Let a project's own verdicts correct the shipped score."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy import optimize, sparse

from suchas.isa.scoring.features import Knowledge
from suchas.isa.scoring.forest import Floats, log_odds_of, probability
from suchas.isa.scoring.stated import by_pair
from suchas.isa.scoring.support import Keys
from suchas.isa.sightings import Sighting
from suchas.language.keys import head_of
from suchas.model.decisions import Lessons
from suchas.model.draft import Pair

# How far one verdict may move the pairs that share each thing with it: a prior standard deviation, in log odds.
_REACH = {"basis": 0.3, "pattern": 0.4, "head": 0.8, "class": 1.0, "narrower": 0.6, "heads": 0.8, "sentence": 1.0}
_REACH_BY_MEANING = 1.2
_HOPELESS = 0.25


def refitted(
    pairs: Sequence[Pair], sightings: Sequence[Sighting], lessons: Lessons, knowledge: Knowledge
) -> list[Pair]:
    """A logistic regression on top of the shipped log odds, which stay as they are where no verdict reaches."""
    open_ones = [pair for pair in pairs if _is_open(pair, lessons)]
    keys = [(pair.narrower, pair.broader) for pair in open_ones]
    judged = [at for at, pair in enumerate(keys) if pair in lessons.accepted or pair in lessons.rejected]
    if not judged:
        return list(pairs)
    right = np.array([keys[at] in lessons.accepted for at in judged])
    prior = log_odds_of([pair.confidence for pair in open_ones])
    shared = _shared(open_ones, sightings)
    likeness = _likeness(keys, judged, knowledge)

    # In the dual form there is one weight a verdict, however many things the pairs share.
    def kernel(rows: Sequence[int]) -> Floats:
        return np.asarray((shared[rows] @ shared[judged].T).toarray() + likeness(rows))

    among_judged = kernel(judged)

    def loss(weights: Floats) -> tuple[float, Floats]:
        shift = among_judged @ weights
        odds = prior[judged] + shift
        value = np.logaddexp(0, np.where(right, -odds, odds)).sum() + weights @ shift / 2
        return float(value), among_judged @ (probability(odds) - right + weights)

    weights = optimize.minimize(loss, np.zeros(len(judged)), jac=True, method="L-BFGS-B").x
    step = max(4_000_000 // len(judged), 1)
    shift = np.concatenate([kernel(range(at, min(at + step, len(keys)))) @ weights for at in range(0, len(keys), step)])
    scores = probability(prior + shift).round(3).tolist()
    changed = [replace(pair, confidence=score) for pair, score in zip(open_ones, scores, strict=True)]
    return changed + [pair for pair in pairs if not _is_open(pair, lessons)]


def _is_open(pair: Pair, lessons: Lessons) -> bool:
    keys = pair.narrower, pair.broader
    return not pair.reason and (pair.confidence >= _HOPELESS or keys in lessons.accepted or keys in lessons.rejected)


def _shared(pairs: Sequence[Pair], sightings: Sequence[Sighting]) -> sparse.csr_array:
    """A row for each pair, and a column for each thing that pairs can have in common."""
    seen = by_pair(sightings)
    numbers: dict[tuple[str, object], int] = {}
    rows, columns, values = [], [], []
    for row, pair in enumerate(pairs):
        found = seen.get((pair.narrower, pair.broader), [])
        things: dict[str, Sequence[object]] = {
            "basis": [pair.basis],
            "pattern": sorted({sighting.passage.pattern.name for sighting in found}),
            "head": [head_of(pair.broader)],
            "class": [pair.broader],
            "narrower": [pair.narrower],
            "heads": [(head_of(pair.narrower), head_of(pair.broader))],
            "sentence": sorted({(sighting.passage.sentence, pair.broader) for sighting in found}),
        }
        for kind, names in things.items():
            for name in names:
                rows.append(row)
                columns.append(numbers.setdefault((kind, name), len(numbers)))
                values.append(_REACH[kind] / len(names))
    return sparse.csr_array((values, (rows, columns)))


def _likeness(keys: Sequence[Keys], judged: Sequence[int], knowledge: Knowledge) -> Callable[[Sequence[int]], Floats]:
    """Pairs are alike where both of their terms are."""
    if knowledge.similarity is None:
        return lambda rows: np.zeros((len(rows), len(judged)))
    knowledge.similarity.add([key for pair in keys for key in pair])
    known_narrower, known_broader, _ = knowledge.vectors_of([keys[at] for at in judged])

    def likeness(rows: Sequence[int]) -> Floats:
        narrower, broader, _ = knowledge.vectors_of([keys[at] for at in rows])
        low, high = narrower @ known_narrower.T, broader @ known_broader.T
        return np.asarray(_REACH_BY_MEANING**2 * high**2 * (0.5 + low), np.float64)

    return likeness
