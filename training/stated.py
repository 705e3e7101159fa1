"""Train the scores of stated pairs, and print how they do on labels and on corpora that they did not see.

python -m training.stated DATA WORK [--distant] [--across]
"""

import argparse
import json
import zlib
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from suchas.isa.scoring.forest import Columns, Forest
from suchas.isa.scoring.probes import MODELS, probe_inputs
from suchas.isa.scoring.stated import summed_up, with_distant_score
from training import forests
from training.corpora import CORPORA
from training.examples import Examples, distant_examples, labelled_examples
from training.sheets import LABELS, read_labels

FOLDS = 4
TREES = 500
FIELDS = {
    "language technology": ["papers", "abstracts", "wescience"],
    "encyclopedia": ["general", "textbooks", "animals"],
}


class Training:
    def __init__(self, parts: list[Examples]) -> None:
        self.labels = [label for part in parts for label in part.labels]
        self.right = np.array([label.verdict == "y" for label in self.labels])
        self.small = np.array([part.small for part in parts for _ in part.labels])
        self.documents = [count for part in parts for count in part.documents]
        starts = np.cumsum([0, *(len(part.labels) for part in parts)])
        self.pair = np.concatenate([part.pair + start for part, start in zip(parts, starts, strict=False)])
        columns = {name: np.concatenate([part.columns[name] for part in parts]) for name in parts[0].columns}
        self.columns = with_distant_score(columns)
        self.inputs = probe_inputs(*(np.concatenate([part.vectors[at] for part in parts]) for at in range(3)))
        # A class is in one fold, so that the trees learn how far to trust a probe on classes that it never saw.
        self.fold = np.array([zlib.crc32(label.broader.encode()) % FOLDS for label in self.labels])
        self.corpus = np.array([label.corpus for label in self.labels])

    def probes(self, known: np.ndarray) -> dict[str, np.ndarray]:
        verdicts = np.array([label.verdict for label in self.labels])
        weights = {}
        for name, inputs in self.inputs.items():
            rows = known & ~self.small & (np.isin(verdicts, ["y", "v"]) if name == "probe_not_vague" else True)
            weights[name] = LogisticRegression(C=0.7, max_iter=200).fit(inputs[rows], self.right[rows]).coef_[0]
        return weights

    def with_probes(self, known: np.ndarray) -> Columns:
        """Each pair's probes come from the `known` labels of the other folds."""
        values = {name: np.zeros(len(self.labels)) for name in self.inputs}
        for fold in range(FOLDS):
            for name, weights in self.probes(known & (self.fold != fold)).items():
                values[name][self.fold == fold] = self.inputs[name][self.fold == fold] @ weights
        return self.columns | {f"embedded_{name}": column[self.pair] for name, column in values.items()}

    def forest(self, columns: Columns, known: np.ndarray) -> Forest:
        rows = known[self.pair]
        weights = (1 / np.bincount(self.pair))[self.pair]
        kept = {name: column[rows] for name, column in columns.items()}
        return forests.train(kept, self.right[self.pair][rows], TREES, weights[rows], feature_fraction=0.25, max_bin=63)

    def by_pair(self, log_odds: np.ndarray) -> np.ndarray:
        groups = np.split(log_odds, np.cumsum(np.bincount(self.pair))[:-1])
        return np.array([summed_up(group, count) for group, count in zip(groups, self.documents, strict=True)])

    def report(self, title: str, confidence: np.ndarray, among: np.ndarray) -> None:
        groups = {name: (self.corpus == name) & ~self.small for name in CORPORA} | {"small corpora": self.small}
        print(title)
        for name, rows in groups.items():
            if (rows := rows & among).any():
                area = roc_auc_score(self.right[rows], confidence[rows])
                kept = [rows & (confidence >= least) for least in (0.6, 0.7, 0.8)]
                shares = "  ".join(f"{self.right[k].sum() / max(k.sum(), 1):.2f} of {k.sum():4}" for k in kept)
                print(f"  {name:14} {self.right[rows].mean():.2f} of {rows.sum():4}  AUC {area:.3f}  from .6: {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--distant", action="store_true", help="first train the trees that learn from WordNet")
    parser.add_argument("--across", action="store_true", help="also train on one field and test on the other")
    arguments = parser.parse_args()
    if arguments.distant:
        columns, verdicts = distant_examples(arguments.data, arguments.work)
        print(f"WordNet judges {len(verdicts):,} sightings, {np.mean(verdicts):.0%} of them true")
        # WordNet knows only frequent words, and the corpus has one size: neither must become a rule.
        columns = {name: column for name, column in columns.items() if not name.endswith(("frequency", "_documents"))}
        forests.save(forests.train(columns, verdicts, 120, learning_rate=0.1, max_bin=63), MODELS / "distant.json")
    labels = read_labels(LABELS / "stated.tsv")
    by_corpus = {name: [label for label in labels if label.corpus == name] for name in CORPORA}
    training = Training(
        [p for n, some in by_corpus.items() if some for p in labelled_examples(n, some, arguments.data, arguments.work)]
    )
    everything = np.ones(len(training.labels), bool)
    np.savez(MODELS / "probes.npz", **{n: w.astype(np.float32) for n, w in training.probes(everything).items()})
    plain = {name: column for name, column in training.columns.items() if not name.startswith("embedded")}
    pair_weights = {}
    for name, columns in {"stated": training.with_probes(everything), "stated-plain": plain}.items():
        log_odds = np.zeros(len(training.pair))
        for fold in range(FOLDS):
            unseen = (training.fold == fold)[training.pair]
            log_odds[unseen] = training.forest(columns, training.fold != fold).log_odds(columns)[unseen]
        summed = training.by_pair(log_odds)
        calibration = LogisticRegression(fit_intercept=False).fit(summed, training.right)
        pair_weights[name] = calibration.coef_[0].round(4).tolist()
        training.report(f"{name}, on unseen classes", calibration.predict_proba(summed)[:, 1], everything)
        forests.save(training.forest(columns, everything), MODELS / f"{name}.json")
        for field, corpora in FIELDS.items() if arguments.across and name == "stated" else ():
            known = np.isin(training.corpus, corpora)
            across = training.with_probes(known)
            summed = training.by_pair(training.forest(across, known).log_odds(across))
            training.report(f"{name}, trained on {field} alone", calibration.predict_proba(summed)[:, 1], ~known)
    (MODELS / "pairs.json").write_text(json.dumps(pair_weights) + "\n", "utf-8")


if __name__ == "__main__":
    main()
