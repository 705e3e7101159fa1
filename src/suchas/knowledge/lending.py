"""The classes of a source that would gather several of the terms."""

from collections.abc import Container

import numpy as np

from suchas.knowledge.senses import Senses
from suchas.language.keys import term_key

_LEAST_GATHERED = 2.0  # terms, apart from those of its largest branch
_TAKEN = 0.4  # the chance that a term has the concept already


def gathering_classes(senses: Senses, used: Container[str], most: int) -> dict[int, str]:
    """The best concepts that no term has yet, each with its label: one that is among the `used` keys, if any is."""
    facts = senses.readings.facts
    below, at = senses.under.power(2).sum(axis=0), senses.exact.max(axis=0).toarray()
    np.maximum.at(largest := np.zeros(len(below)), facts.links[:, 1], (below + at**2)[facts.links[:, 0]])
    gathered = (below - largest).round(3) * (at < _TAKEN) * ~facts.vague
    best = np.argsort(-gathered, kind="stable")[:most]
    labels = {concept: facts.labels[concept].split("\t") for concept in best[gathered[best] >= _LEAST_GATHERED].tolist()}
    return {concept: min(own, key=lambda label: _unfit(label, concept, senses, used)) for concept, own in labels.items()}


def _unfit(label: str, concept: int, senses: Senses, used: Container[str]) -> tuple[bool, bool]:
    """A word whose commonest sense is another would mislead."""
    facts, key = senses.readings.facts, term_key(label)
    return facts.senses[facts.senses_of(key)[0], 0] != concept, key not in used
