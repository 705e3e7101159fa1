"""What the terms' vectors alone suggest of their order. training/kinship.py makes the network."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from suchas.language.embeddings import Vectors
from suchas.placing.matrices import Numbers

NETWORK = Path(__file__).with_name("models") / "kinship.npz"
Weights = Mapping[str, Numbers]


@dataclass(frozen=True)
class Kinship:
    """`lower[a] @ upper[b]` is the log odds that a is under b, so many pairs cost one product."""

    lower: Numbers
    upper: Numbers
    breadth: Numbers  # how much a term tends to have below it

    @classmethod
    def of(cls, vectors: Vectors | None, size: int, weights: Weights | None = None) -> "Kinship":
        if vectors is None:
            return cls(np.zeros((size, 1), np.float32), np.zeros((size, 1), np.float32), np.zeros(size))
        weights = weights or _shipped()
        centred = centre(vectors)
        hidden = np.maximum(np.hstack([vectors, centred]) @ weights["hidden"] + weights["bias"], 0)
        return cls(*towers(centred, hidden, weights), vectors @ weights["breadth"])


def centre(vectors: Vectors) -> Numbers:
    """Without what all the terms share, which says nothing of who is near whom."""
    centred = vectors - 0.8 * vectors.mean(axis=0)
    return np.asarray(centred / np.linalg.norm(centred, axis=1, keepdims=True))


def towers(centred: Numbers, hidden: Numbers, weights: Weights) -> tuple[Numbers, Numbers]:
    """Each has a learned part, a part that gives the cosine, and a column for the broader term's own odds."""
    lower = [hidden @ weights["lower"], centred * weights["cosine"], np.ones((len(hidden), 1), np.float32)]
    return np.hstack(lower), np.hstack([hidden @ weights["upper"], centred, hidden @ weights["own"]])


@cache
def _shipped() -> Weights:
    with np.load(NETWORK) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays}
