"""Train the scores of head pairs, inferred pairs and chains, and print how they do on classes that they did not see.

python -m training.unstated DATA WORK
"""

import pickle
import sys
import zlib
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from suchas.isa.chains import Chains
from suchas.isa.heads import head_features
from suchas.isa.inference import inference_candidates, inference_features
from suchas.isa.scoring.forest import Columns, probability
from suchas.isa.scoring.probes import MODELS
from training import forests
from training.corpora import CORPORA, gathered, scored_in
from training.sheets import LABELS, Label, read_labels

FOLDS = 4
TREES = 250


def examples(
    name: str, labels: dict[str, list[Label]], data: Path, work: Path
) -> dict[str, tuple[list[Label], Columns]]:
    saved = work / f"{name}-unstated-{sum(map(len, labels.values()))}.pickle"
    if not saved.exists():
        with gathered(name, data, work) as corpus:
            knowledge, stated, pairs = scored_in(name, corpus, work)
            heads = [label for label in labels["head"] if all(key in corpus.meanings.aliases for key in label[1:3])]
            orphans = sorted({label.narrower for label in labels["inferred"]} & corpus.meanings.aliases.keys())
            hidden = set(orphans)
            votes = inference_candidates(orphans, [pair for pair in pairs if pair.narrower not in hidden], knowledge)
            inferred = [label for label in labels["inferred"] if label[1:3] in votes]
            chains = Chains(pairs)
            linked = [
                c for c in labels["chain"] if (c.source, c.broader) in chains.pairs and c.source in chains.members
            ]
            found = {
                "head": (heads, head_features([label[1:3] for label in heads], stated, knowledge)),
                "inferred": (inferred, inference_features({one[1:3]: votes[one[1:3]] for one in inferred}, knowledge)),
                "chain": (linked, chains.features([(c.narrower, c.source, c.broader) for c in linked], knowledge)),
            }
        saved.write_bytes(pickle.dumps(found))
    return pickle.loads(saved.read_bytes())


def train(name: str, labels: list[Label], columns: Columns) -> None:
    right = np.array([label.verdict == "y" for label in labels])
    fold = np.array([zlib.crc32(label.broader.encode()) % FOLDS for label in labels])
    settings = {"feature_fraction": 0.25, "max_bin": 63, "num_leaves": 8}
    confidence = np.zeros(len(labels))
    for unseen in (fold == number for number in range(FOLDS)):
        forest = forests.train(
            {key: column[~unseen] for key, column in columns.items()}, right[~unseen], TREES, **settings
        )
        confidence[unseen] = probability(forest.log_odds(columns))[unseen]
    kept = [confidence >= least for least in (0.6, 0.7, 0.8, 0.9)]
    shares = "  ".join(f"{right[rows].sum() / max(rows.sum(), 1):.2f} of {rows.sum()}" for rows in kept)
    print(f"{name}: {right.mean():.2f} of {len(right)}  AUC {roc_auc_score(right, confidence):.3f}  from .6: {shares}")
    forests.save(forests.train(columns, right, TREES, **settings), MODELS / f"{name}.json")


def main(data: Path, work: Path) -> None:
    labels = {kind: read_labels(LABELS / f"{kind}.tsv") for kind in ("head", "inferred", "chain")}
    by_corpus = {
        name: {kind: [one for one in some if one.corpus == name] for kind, some in labels.items()} for name in CORPORA
    }
    parts = [examples(name, some, data, work) for name, some in by_corpus.items() if some["head"]]
    for kind in labels:
        rows = [label for part in parts for label in part[kind][0]]
        columns = {name: np.concatenate([part[kind][1][name] for part in parts]) for name in parts[0][kind][1]}
        train(kind, rows, columns)
        if kind != "inferred":
            train(
                f"{kind}-plain",
                rows,
                {name: column for name, column in columns.items() if not name.startswith("embedded")},
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
