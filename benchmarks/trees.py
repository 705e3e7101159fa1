"""Whole trees, as their owners would read them: the five domains and the animals, with default settings.

    python -m benchmarks.trees DATA WORK [--only NAME...]

WORK keeps the projects, so delete it after changing suchas. It also gets a sheet of random links to label.
The `expected` and `tops` files are for scoring only. Geology and ecommerce show how the product carries to a field that
it never saw, so nothing is trained on them and their errors are not studied.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

import suchas
from benchmarks.precision import Samples, claim_of
from suchas.graph.measures import ancestor_pairs
from suchas.language.keys import term_key

NAMES = ["animals", "astronomy", "chemistry", "kubernetes", "geology", "ecommerce"]
LINKS_TO_LABEL = 200
Keys = tuple[str, str]


def key_of(label: str) -> str:
    """The same in any case, number and hyphenation."""
    return term_key(label.lower())


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def ancestors_by_label(taxonomy: suchas.Taxonomy) -> set[Keys]:
    """Each concept with each one above it, through any chain of links and under any of their labels."""
    keys = {concept: set(map(key_of, (concept.label, *concept.other_labels))) for concept in taxonomy}
    return {
        (low, high)
        for concept in taxonomy
        for above in concept.ancestors()
        for low in keys[concept]
        for high in keys[above]
    }


def expected_found(found: set[Keys], path: Path) -> float:
    return fmean(
        any((key_of(row["narrower"]), key_of(broader)) in found for broader in row["broader"].split("|"))
        for row in rows(path)
    )


def against_gold(found: set[Keys], terms: Iterable[str], path: Path) -> str:
    """Ancestor precision and recall, among the `terms` that the gold has too."""
    gold = ancestor_pairs((key_of(row["narrower"]), key_of(row["broader"])) for row in rows(path))
    shared = {key for pair in gold for key in pair}.intersection(terms)
    ours, theirs = ({pair for pair in pairs if shared.issuperset(pair)} for pairs in (found, gold))
    right = len(ours & theirs)
    return f"{right / max(len(ours), 1):.2f} / {right / max(len(theirs), 1):.3f} of {len(theirs):,}"


def figures(name: str, taxonomy: suchas.ProjectTaxonomy, data: Path, samples: Samples) -> list[str]:
    terms, found = taxonomy.to_pandas("terms"), ancestors_by_label(taxonomy)
    under = {concept for top in taxonomy.top[:20] for concept in (top, *top.descendants())}
    documents: dict[str, int] = defaultdict(int)
    for term in terms.itertuples():
        for label in (term.term, *filter(None, term.variants.split("|"))):
            documents[key_of(label)] = max(documents[key_of(label)], term.documents)
    expected, gold = (data / "domains" / f"{name}.{kind}.tsv" for kind in ("expected", "gold"))
    if name == "animals":
        gold = data / "gold" / "wordnet" / "animals.gold.tsv"
    return [
        f"{len(taxonomy):,}",
        f"{len(taxonomy.top):,}",
        f"{len(under) / len(taxonomy):.0%}",
        f"{fmean(terms['placed'][:500] == 'yes'):.0%}",
        f"{expected_found(found, expected):.0%}" if expected.exists() else "",
        against_gold(found, (key for key, count in documents.items() if count >= 5), gold) if gold.exists() else "",
        samples.right(name, map(claim_of, samples.links(taxonomy.links, LINKS_TO_LABEL))),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES)
    arguments = parser.parse_args()
    data, work = arguments.data, arguments.work
    work.mkdir(parents=True, exist_ok=True)
    samples = Samples(work / "sheets")
    print(
        "| Tree | Concepts | Top concepts | Under the 20 largest | Of the 500 best terms, placed "
        "| Expected pairs found | Gold ancestors: precision / recall | Links |"
    )
    for name in arguments.only:
        text = data / "corpora" / "demo" / "animals.jsonl.zst" if name == "animals" else data / f"domains/{name}.tar.gz"
        project = suchas.Project(work / name)
        try:
            taxonomy = project.taxonomy() if (project.folder / "project.db").exists() else project.build([text])
        except suchas.SuchasError as error:
            print(f"| {name} | {error} |")
            continue
        print(f"| {name} | {' | '.join(figures(name, taxonomy, data, samples))} |", flush=True)
    samples.save()


if __name__ == "__main__":
    main()
