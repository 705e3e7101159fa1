"""Train the network that guesses is-a from two embeddings, on WordNet without its scored regions.

python -m training.beliefs DATA WORK
"""

import random
import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier

from suchas.isa.scoring.probes import MODELS, joined
from suchas.language.embeddings import find_model
from suchas.runtime.run import Run
from suchas.terms.vectors import TermVectors
from training import wordnet

SYNSETS = 40_000
EPOCHS = 4


def examples(data: Path) -> list[tuple[str, str, bool]]:
    """Ancestors up to four steps away; against them reversed pairs, siblings, uncles and the ancestors of others."""
    net, held_out, rng = wordnet.load(), wordnet.held_out(data), random.Random(0)
    names = {synset: wordnet.key_of(lemmas[0]) for synset, lemmas in net.lemmas.items()}
    names = {synset: key for synset, key in names.items() if key and key not in held_out}
    usual = [synset for synset, key in names.items() if synset in net.senses.get(key, ())[:2]]
    true, false = [], []
    for synset in rng.sample(usual, SYNSETS):
        above = synset
        for step in range(4):
            if len(net.above(above)) < 4:
                break  # entity, object, abstraction
            below, above = above, rng.choice(net.parents[above])
            if step < 2 or rng.random() < 0.5:
                true.append((synset, above))
            if step < 2 and (beside := rng.choice(net.children[above])) != below:
                false.append((synset, beside))
    false += [(broader, narrower) for narrower, broader in rng.sample(true, len(true) // 4)]
    false += [(narrower, rng.choice(true)[1]) for narrower, _ in true]
    pairs = {(names[n], names[b]) for n, b in true + false if n in names and b in names and names[n] != names[b]}
    return [(narrower, broader, net.is_a(narrower, broader)) for narrower, broader in sorted(pairs)]


def main(data: Path, work: Path) -> None:
    rows, model = examples(data), find_model("default")
    assert model
    with Run(work / "wordnet", workers=2) as run:
        vectors = TermVectors(model, run)
        vectors.add(key for row in rows for key in row[:2])
        vectors.save()
    rng = random.Random(0)
    checked = set(rng.sample(sorted({narrower for narrower, _, _ in rows}), 1000))
    training, check = [row for row in rows if row[0] not in checked], [row for row in rows if row[0] in checked]

    def inputs(batch: list[tuple[str, str, bool]]) -> np.ndarray:
        return joined(vectors[[row[0] for row in batch]], vectors[[row[1] for row in batch]])

    network = MLPClassifier((128,), alpha=1e-3, batch_size=250, learning_rate_init=0.003, random_state=0)
    for _ in range(EPOCHS):
        rng.shuffle(training)
        for start in range(0, len(training) - 250, 10_000):
            batch = training[start : start + 10_000]
            network.partial_fit(inputs(batch), [row[2] for row in batch], classes=[False, True])
        area = roc_auc_score([row[2] for row in check], network.predict_proba(inputs(check))[:, 1])
        print(f"{len(training):,} pairs; area under the ROC curve on unseen terms {area:.3f}", flush=True)
    weights = {
        "hidden": network.coefs_[0],
        "hidden_bias": network.intercepts_[0],
        "output": network.coefs_[1][:, 0],
        "output_bias": network.intercepts_[1],
    }
    np.savez(MODELS / "wordnet.npz", **{name: array.astype(np.float16) for name, array in weights.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
