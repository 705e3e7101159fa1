"""The confidence of a pair that sentences state."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from suchas.isa.scoring.features import Knowledge
from suchas.isa.scoring.forest import Columns, load_forest, probability
from suchas.isa.scoring.probes import MODELS
from suchas.isa.scoring.support import Keys
from suchas.isa.sightings import Sighting
from suchas.language.lexicon import EMPTY_NOUNS
from suchas.model.draft import Pair
from suchas.terms.meanings import Meanings
from suchas.terms.vectors import TermVectors

CHUNK = 10_000  # rows of features held at once
_WORTH_EMBEDDING = 0.4


def objection(narrower: str, broader: str, meanings: Meanings) -> str:
    """Why a pair can be no link, however sure its sentences are; empty if nothing speaks against it."""
    if broader in EMPTY_NOUNS:
        return f'"{broader}" names a role, not a class'
    if narrower in EMPTY_NOUNS:
        return f'"{narrower}" is too vague to be a concept'
    if broader.endswith(f" {narrower}") and " of " not in broader:
        return "the names say that it is the other way round"
    if ambiguous := next(filter(meanings.is_ambiguous, (narrower, broader)), None):
        return f"{meanings.label(ambiguous)} has several meanings, and the document does not say which"
    return ""


def by_pair(sightings: Sequence[Sighting]) -> dict[Keys, list[Sighting]]:
    grouped: dict[Keys, list[Sighting]] = defaultdict(list)
    for sighting in sightings:
        grouped[sighting.narrower.key, sighting.broader.key].append(sighting)
    return grouped


def with_distant_score(columns: Columns) -> Columns:
    """Adds the opinion of the trees that learned from WordNet's verdicts on a general corpus."""
    return columns | {"distant": load_forest(MODELS / "distant.json").log_odds(columns).round(3)}


def summed_up(log_odds: Sequence[float], documents: int) -> list[float]:
    """What the score of a pair reads of its sightings."""
    return [1.0, sum(log_odds) / len(log_odds), max(log_odds), math.log(documents)]


def score_stated(sightings: Sequence[Sighting], meanings: Meanings, vectors: TermVectors | None) -> list[Pair]:
    """Each sighted pair with the probability that it is right. Sets the score of each sighting."""
    return stated_pairs(sightings, Knowledge(sightings, meanings, vectors)) if sightings else []


def stated_pairs(sightings: Sequence[Sighting], knowledge: Knowledge) -> list[Pair]:
    grouped = by_pair(sightings)
    reasons = {keys: objection(*keys, knowledge.meanings) for keys in grouped}
    hopeful = {keys: found for keys, found in grouped.items() if not reasons[keys]}
    confidence = _confidences(hopeful, knowledge.without_embeddings())
    if knowledge.similarity:
        # Embedding is the dear part, and could not save a pair that is so unlikely without it.
        hopeful = {keys: found for keys, found in hopeful.items() if confidence[keys] >= _WORTH_EMBEDDING}
        knowledge.similarity.add(
            [side.key for found in hopeful.values() for s in found for side in (s.broader, *s.siblings)]
        )
        confidence |= _confidences(hopeful, knowledge)
    counted = zip(grouped, knowledge.support.documents(list(grouped)), strict=True)
    return [Pair(*keys, confidence.get(keys, 0.0), "stated", documents, reasons[keys]) for keys, documents in counted]


def _confidences(grouped: dict[Keys, list[Sighting]], knowledge: Knowledge) -> dict[Keys, float]:
    name = f"stated{knowledge.variant}"
    forest, weights = load_forest(MODELS / f"{name}.json"), json.loads((MODELS / "pairs.json").read_text("utf-8"))[name]
    sightings = [sighting for found in grouped.values() for sighting in found]
    log_odds: list[float] = []
    for start in range(0, len(sightings), CHUNK):
        columns = knowledge.of_sightings(sightings[start : start + CHUNK])
        log_odds += forest.log_odds(with_distant_score(columns)).tolist()
    for sighting, score in zip(sightings, probability(np.array(log_odds)).tolist(), strict=True):
        sighting.score = score
    values = iter(log_odds)
    counted = zip(grouped.values(), knowledge.support.documents(list(grouped)), strict=True)
    summed = [summed_up([next(values) for _ in found], documents) for found, documents in counted]
    scores = probability(np.array(summed).reshape(-1, len(weights)) @ weights)
    return dict(zip(grouped, scores.round(3).tolist(), strict=True))
