"""What `harvest` keeps from corpora/general, and how fast.

    python -m benchmarks.harvest DATA PROJECT [--sample]

PROJECT is a scratch folder; its cache is kept. --sample prints the members to be labelled, without their scores.
"""

import csv
import random
import sys
import time
from pathlib import Path

import suchas
from suchas.corpus.inputs import find_files
from suchas.corpus.reading import read_corpus
from suchas.language.keys import term_key
from suchas.pipelines.findings import read_findings
from suchas.pipelines.settings import Settings
from suchas.runtime.run import Run
from suchas.sources.local import LocalSource

TASKS = {"animals": "lions", "plants": "cucumbers", "vehicles": "cars"}
LABELS = Path(__file__).with_name("labels") / "harvest.tsv"
SAMPLE = 100


def main() -> None:
    data, project = Path(sys.argv[1]), suchas.Project(sys.argv[2])
    corpus = [data / "corpora" / "general"]
    with LABELS.open(encoding="utf-8") as file:
        verdicts = {(row["root"], row["term"]): row["verdict"] for row in csv.DictReader(file, delimiter="\t")}
    with Run(project.folder / "cache") as run:  # the time to read the corpus is not the harvest's
        text = read_corpus(find_files([str(corpus[0])]), run)
        read_findings(text, Settings(), run)
        LocalSource(text, run)
    print("| Method | Root | Members | In WordNet under the root | Right in the sample | Seconds (CPU) |")
    for method in ("default", "kozareva"):
        for root, seed in TASKS.items():
            start, used = time.monotonic(), time.process_time()
            try:
                taxonomy = project.harvest(root, seed, corpus, method=method, knowledge="none", replace=True, workers=1)
            except suchas.SuchasError as error:  # the published pattern may never occur
                print(f"| {method} | {root} | 0 | {error} |")
                continue
            seconds = f"{time.monotonic() - start:.0f} ({time.process_time() - used:.0f})"
            members = sorted(concept.label for concept in taxonomy if concept.key != term_key(root))
            gold = (data / "gold" / "wordnet" / f"{root}.all.txt").read_text("utf-8").lower().splitlines()
            known = set(map(term_key, gold))
            listed = sum(term_key(member.lower()) in known for member in members) / len(members)
            # Each term draws its own lot, so a small change in the members changes little of the sample.
            sample = sorted(members, key=lambda member: random.Random(member).random())[:SAMPLE]
            judged = [verdicts[root, member] == "right" for member in sample if (root, member) in verdicts]
            right = f"{sum(judged)} of {len(judged)} labelled"
            print(f"| {method} | {root} | {len(members):,} | {listed:.0%} | {right} | {seconds} |", flush=True)
            if "--sample" in sys.argv:
                print(*(f"{root}\t{member}" for member in sample if (root, member) not in verdicts), sep="\n")


if __name__ == "__main__":
    main()
