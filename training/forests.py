"""Train boosted trees with LightGBM, and write them as the JSON that suchas runs."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import numpy.typing as npt

from suchas.isa.scoring.forest import Features, Forest

SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.04,
    "num_leaves": 12,
    "min_data_in_leaf": 25,
    "feature_fraction": 0.4,
    "bagging_fraction": 0.8,
    "bagging_freq": 1,
    "lambda_l2": 10,
    "use_missing": False,
    "deterministic": True,
    "num_threads": 1,
    "verbose": -1,
}


def train(
    features: Features, labels: npt.ArrayLike, trees: int = 300, weights: npt.ArrayLike | None = None, **settings: Any
) -> Forest:
    matrix = np.stack([np.asarray(column, np.float32) for column in features.values()], axis=1)
    booster = lightgbm.train(SETTINGS | settings, lightgbm.Dataset(matrix, np.asarray(labels), weight=weights), trees)
    return Forest(list(features), [_tree(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]])


def _tree(node: dict[str, Any]) -> Any:
    if "leaf_value" in node:
        return round(node["leaf_value"], 4)
    threshold = float(f"{node['threshold']:.6g}") if abs(node["threshold"]) > 1e-30 else 0.0
    return [node["split_feature"], threshold, _tree(node["left_child"]), _tree(node["right_child"])]


def save(forest: Forest, path: Path) -> None:
    path.write_text(json.dumps(asdict(forest), separators=(",", ":")) + "\n", "utf-8")
