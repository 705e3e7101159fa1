"""Boosted trees, read from JSON and run with NumPy.

LightGBM trains them. It is not needed to run them, since on macOS it wants a library that pip does not install.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float64]
Columns = dict[str, npt.NDArray[Any]]
Features = Mapping[str, npt.ArrayLike]  # a column of numbers for each name; no value is missing


@dataclass(frozen=True)
class Forest:
    """A tree is a leaf's value, or [feature number, threshold, tree if at most that, tree if more]."""

    features: list[str]
    trees: list[Any]

    def log_odds(self, features: Features) -> Floats:
        columns = [np.ascontiguousarray(features[name], np.float32) for name in self.features]
        total = np.zeros(len(columns[0]))
        for tree in self.trees:
            values: list[float] = []
            leaves = _leaves(tree, columns, values)
            total += np.array(values).take(leaves)
        return total


def _leaves(node: Any, columns: list[npt.NDArray[np.float32]], values: list[float]) -> Any:
    """Each row's leaf, as its place in `values`. Arithmetic on bytes is far quicker than choosing row by row."""
    if not isinstance(node, list):
        values.append(node)
        return np.uint8(len(values) - 1)
    low, high = _leaves(node[2], columns, values), _leaves(node[3], columns, values)
    return low + (columns[node[0]] > node[1]).view(np.uint8) * (high - low)


@cache
def load_forest(path: Path) -> Forest:
    return Forest(**json.loads(path.read_text("utf-8")))


def probability(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def log_odds_of(confidence: npt.ArrayLike) -> Floats:
    bounded = np.clip(np.asarray(confidence, np.float64), 0.002, 0.998)
    return np.asarray(np.log(bounded / (1 - bounded)))
