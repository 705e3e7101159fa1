"""Fit the curve from a pair's confidence to a link's, on labelled links of whole builds.

python -m training.calibration
"""

import json

from sklearn.linear_model import LogisticRegression

from suchas.isa.scoring.forest import log_odds_of
from suchas.isa.scoring.probes import MODELS
from training.sheets import LABELS, read_labels

if __name__ == "__main__":
    labels = read_labels(LABELS / "links.tsv")
    odds = log_odds_of([float(label.source) for label in labels])
    curve = LogisticRegression().fit(odds[:, None], [label.verdict == "y" for label in labels])
    weights = [round(curve.intercept_.item(), 3), round(curve.coef_.item(), 3)]
    (MODELS / "links.json").write_text(json.dumps(weights) + "\n", "utf-8")
    print(f"{len(labels):,} links: intercept and slope {weights}")
