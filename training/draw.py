"""Draw pairs to label, as sheets of 400; and take the verdicts into labels/.

python -m training.draw DATA WORK SHEETS CORPUS stated=800 head=400 inferred=400 chain=400
python -m training.draw --collect SHEETS
"""

import random
import sys
from pathlib import Path

from suchas.isa.chains import Chains
from suchas.isa.heads import PLAUSIBLE
from suchas.isa.inference import inferred_pairs
from suchas.isa.scoring.stated import by_pair
from suchas.model.draft import Pair
from suchas.project.pipeline import salient_terms
from training import wordnet
from training.corpora import evaluation_documents, gathered, scored_in
from training.sheets import LABELS, Label, excerpt, read_labels, read_verdicts, write_labels, write_sheet

KINDS = ("stated", "head", "inferred", "chain")
SHEET = 400


def draw(data: Path, work: Path, sheets: Path, name: str, counts: dict[str, int]) -> None:
    held_out, scored, rng = wordnet.held_out(data), evaluation_documents(data), random.Random(0)
    with gathered(name, data, work) as corpus:
        knowledge, _, pairs = scored_in(name, corpus, work)
        inferred = inferred_pairs(salient_terms(corpus.meanings), pairs, knowledge)
    sightings = by_pair([sighting for sighting in corpus.sightings if sighting.passage.document not in scored])
    chains = Chains(pairs)

    def label(pair: Pair) -> Label:
        return Label(name, pair.narrower, pair.broader, "")

    # A verdict teaches most among the pairs that may be kept, and under the links that have much below them.
    plausible = [pair for pair in pairs if pair.confidence >= PLAUSIBLE]
    weights = {
        "stated": {label(pair): 1.0 for pair in plausible if (pair.narrower, pair.broader) in sightings},
        "head": {label(pair): 1.0 for pair in pairs if pair.basis == "head"},
        "inferred": {label(pair): pair.confidence**3 + 1e-4 for pair in inferred},
        "chain": {
            Label(name, member, top, middle): len(chains.members[middle]) ** 0.3
            * chains.pairs[middle, top].confidence ** 3
            for member, middle, top in chains.tried()
            if not member.endswith(f" {top}")
        },
    }
    for kind, count in counts.items():
        done = {old[1:3] for old in read_labels(LABELS / f"{kind}.tsv") if old.corpus == name}
        pool = [row for row in weights[kind] if row[1:3] not in done and row.narrower.lower() not in held_out]
        chosen = sorted(pool, key=lambda row: -(rng.random() ** (1 / weights[kind][row])))[:count]
        rows = []
        for row in rng.sample(chosen, len(chosen)):
            claim = " < ".join(map(corpus.meanings.label, row[1:3]))
            if kind == "stated":
                evidence = rng.choice(sightings[row[1:3]]).evidence()
                row, claim = row._replace(source=evidence.document), f"{claim} || {excerpt(evidence)}"
            elif kind == "chain":
                claim += f" || by way of {corpus.meanings.label(row.source)}"
            rows.append((row, claim))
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
