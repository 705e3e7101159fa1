"""Let a project's own verdicts correct the judge."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import optimize

from suchas.candidates.kinds import Candidates
from suchas.graph.matrices import Matrix, Numbers, Pairs, blocks, matrix
from suchas.judge.boosting import log_odds_of, probability
from suchas.judge.rounds import Chances
from suchas.language.keys import head_of
from suchas.model.decisions import Lessons
from suchas.model.draft import Evidence, Keys

# How far one verdict may move the pairs that share each thing with it: a prior standard deviation, in log odds.
_REACH = {"basis": 0.3, "pattern": 0.4, "head": 0.8, "class": 1.0, "narrower": 0.6, "heads": 0.8, "sentence": 1.0}
_REACH_BY_MEANING = 1.2
_HOPELESS = 0.25


def taught_by(lessons: Lessons, chances: Chances, candidates: Candidates) -> Chances:
    """A logistic regression on top of the judge's log odds, which stay as they are where no verdict reaches."""
    verdicts = dict.fromkeys(lessons.rejected, False) | dict.fromkeys(lessons.accepted, True)
    terms, vectors = candidates.task.terms, candidates.task.vectors
    ends = zip(chances.pairs.narrower.tolist(), chances.pairs.broader.tolist(), strict=True)
    every = [(terms[low].key, terms[high].key) for low, high in ends] if verdicts else []
    if not (has_verdict := np.array([keys in verdicts for keys in every])).any():
        return chances
    rows = np.flatnonzero(has_verdict | (chances.ancestor >= _HOPELESS))
    pairs, keys, judged = chances.pairs[rows], [every[row] for row in rows], np.flatnonzero(has_verdict[rows])
    right, prior = np.array([verdicts[keys[at]] for at in judged]), log_odds_of(chances.ancestor[rows])
    shared = _shared(keys, pairs, candidates)

    # In the dual form there is one weight a verdict, however many things the pairs share.
    def kernel(some: Numbers | slice) -> Numbers:
        overlap = (shared[some] @ shared[judged].T).toarray().astype(np.float64)
        if vectors is not None:  # pairs are alike where both of their terms are
            low, high = (vectors[end[some]] @ vectors[end[judged]].T for end in (pairs.narrower, pairs.broader))
            overlap += _REACH_BY_MEANING**2 * high**2 * (0.5 + low)
        return np.asarray(overlap)

    among_judged = kernel(judged)

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        shift = among_judged @ weights
        odds = prior[judged] + shift
        value = np.logaddexp(0, np.where(right, -odds, odds)).sum() + weights @ shift / 2
        return float(value), among_judged @ (probability(odds) - right + weights)

    weights = optimize.minimize(loss, np.zeros(len(judged)), jac=True, method="L-BFGS-B").x
    shift = np.concatenate([kernel(block) @ weights for block in blocks(len(rows), 1 + 4_000_000 // len(judged))])
    ancestor = chances.ancestor.copy()
    ancestor[rows] = probability(prior + shift)
    return chances.with_ancestor(ancestor)


def _shared(keys: Sequence[Keys], pairs: Pairs, candidates: Candidates) -> Matrix:
    """A row for each pair, and a column for each thing that pairs can have in common."""
    quotes: dict[Keys, list[Evidence]] = defaultdict(list)
    for quote in (quote for kind in candidates.kinds for quote in kind.quotes(pairs)):
        quotes[quote.narrower, quote.broader].append(quote)
    shown = np.array([kind.shows(pairs) for kind in candidates.kinds]).T
    numbers: dict[tuple[str, object], int] = defaultdict(lambda: len(numbers))
    cells = []
    for row, (narrower, broader) in enumerate(keys):
        things: dict[str, Sequence[object]] = {
            "basis": [shown[row].tobytes()],
            "pattern": sorted({quote.pattern for quote in quotes[narrower, broader]}),
            "head": [head_of(broader)],
            "class": [broader],
            "narrower": [narrower],
            "heads": [(head_of(narrower), head_of(broader))],
            "sentence": sorted({(quote.sentence, broader) for quote in quotes[narrower, broader]}),
        }
        cells += [
            (row, numbers[kind, name], _REACH[kind] / len(names)) for kind, names in things.items() for name in names
        ]
    rows, columns, values = zip(*cells, strict=True)
    return matrix(rows, columns, values, (len(keys), len(numbers)))
