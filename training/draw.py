"""Draw pairs to label, as sheets of 400; and take the verdicts into labels/.

python -m training.draw DATA WORK SHEETS CORPUS stated=800 head=400 inferred=400
python -m training.draw --collect SHEETS
"""

import random
import sys
from pathlib import Path

from suchas.isa.heads import PLAUSIBLE, head_candidates, head_pairs, merged
from suchas.isa.inference import inference_candidates
from suchas.isa.scoring.probes import MODELS
from suchas.isa.scoring.stated import by_pair
from suchas.model.draft import Pair
from suchas.project.pipeline import salient_terms
from training import wordnet
from training.corpora import evaluation_documents, gathered, stated_in
from training.sheets import LABELS, Label, excerpt, read_labels, read_verdicts, write_labels, write_sheet

KINDS = ("stated", "head", "inferred")
SHEET = 400


def draw(data: Path, work: Path, sheets: Path, name: str, counts: dict[str, int]) -> None:
    held_out, scored, rng = wordnet.held_out(data), evaluation_documents(data), random.Random(0)
    with gathered(name, data, work) as corpus:
        knowledge, stated = stated_in(name, corpus, work)
        meanings, salient = corpus.meanings, salient_terms(corpus.meanings)
        sightings = by_pair([sighting for sighting in corpus.sightings if sighting.passage.document not in scored])
        plausible = [pair for pair in stated if pair.confidence >= PLAUSIBLE]
        keys = [*salient, *(key for pair in plausible for key in (pair.narrower, pair.broader))]
        heads = head_candidates(keys, {pair.broader for pair in plausible}, meanings)
        trained = (MODELS / "head.json").exists()
        by_head = head_pairs(stated, salient, knowledge) if trained else [Pair(*pair, 1.0, "head") for pair in heads]
        inferred = inference_candidates(salient, merged(stated, by_head), knowledge)
        # A verdict teaches most among the pairs that may be kept.
        weights = {
            "stated": {(p.narrower, p.broader): 1.0 for p in plausible if (p.narrower, p.broader) in sightings},
            "head": dict.fromkeys(heads, 1.0),
            "inferred": {pair: votes.share * votes.nearest**2 + 0.01 for pair, votes in inferred.items()},
        }
    for kind, count in counts.items():
        done = {label[1:3] for label in read_labels(LABELS / f"{kind}.tsv") if label.corpus == name}
        pool = [pair for pair in weights[kind] if pair not in done and pair[0].lower() not in held_out]
        chosen = sorted(pool, key=lambda pair: -(rng.random() ** (1 / weights[kind][pair])))[:count]
        rows = []
        for pair in rng.sample(chosen, len(chosen)):
            evidence = rng.choice(sightings[pair]).evidence() if kind == "stated" else None
            claim = " < ".join(map(meanings.label, pair)) + (f" || {excerpt(evidence)}" if evidence else "")
            rows.append((Label(name, *pair, evidence.document if evidence else ""), claim))
        for start in range(0, len(rows), SHEET):
            write_sheet(sheets / f"{kind}-{name}-{len(done) + start}.txt", rows[start : start + SHEET])
        print(f"{name}: {len(rows)} of {len(pool):,} {kind} pairs", flush=True)


def collect(sheets: Path) -> None:
    for kind in KINDS:
        new = [label for path in sorted(sheets.glob(f"{kind}-*.verdicts")) for label in read_verdicts(path)]
        labels = {label[:3]: label for label in read_labels(LABELS / f"{kind}.tsv") + new}
        write_labels(sorted(labels.values()), LABELS / f"{kind}.tsv")
        print(f"{len(labels):,} {kind} labels, {sum(label.verdict == 'y' for label in labels.values()):,} right")


if __name__ == "__main__":
    if sys.argv[1] == "--collect":
        collect(Path(sys.argv[2]))
    else:
        wanted = {kind: int(count) for kind, count in (option.split("=") for option in sys.argv[5:])}
        draw(*map(Path, sys.argv[1:4]), sys.argv[4], wanted)
