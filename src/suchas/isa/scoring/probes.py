"""Small models over embeddings alone: what the two terms mean, whatever the text says of them."""

from functools import cache
from pathlib import Path

import numpy as np

from suchas.isa.scoring.forest import Floats
from suchas.language.embeddings import Vectors

MODELS = Path(__file__).with_name("models")
Weights = dict[str, Vectors]


@cache
def load_weights(name: str) -> Weights:
    with np.load(MODELS / f"{name}.npz") as arrays:
        return {key: arrays[key].astype(np.float32) for key in arrays}


def joined(narrower: Vectors, broader: Vectors) -> Vectors:
    # The product of two unit vectors is small; scaled, all three parts weigh about the same.
    return np.concatenate([narrower, broader, narrower * broader * 12], axis=1)


def wordnet_belief(narrower: Vectors, broader: Vectors) -> Floats:
    """The log odds of is-a, by a network with one hidden layer that learned from WordNet."""
    weights = load_weights("wordnet")
    hidden = np.maximum(joined(narrower, broader) @ weights["hidden"] + weights["hidden_bias"], 0)
    return np.asarray(hidden @ weights["output"] + weights["output_bias"], np.float64)


def probe_inputs(narrower: Vectors, broader: Vectors, head: Vectors) -> dict[str, Vectors]:
    """What each linear probe reads. They learned from the labelled pairs."""
    parent = np.concatenate([broader, head], axis=1)
    return {
        "probe_narrower": narrower,
        "probe_broader": parent,
        "probe_not_vague": parent,
        "probe_pair": joined(narrower, broader),
    }
