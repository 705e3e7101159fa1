"""The tree that `build` gives by default: the yardstick, and the guards that outrank it.

    python -m benchmarks.default DATA WORK

WORK keeps the projects, so delete it after changing suchas. It also gets a sheet of random links to label.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import suchas
from benchmarks import yardstick
from benchmarks.precision import Samples, claim_of
from benchmarks.trees import ancestors_by_label, expected_found
from training.answers import HELD_OUT, TREES

UNSEEN = (*HELD_OUT, "geology", "ecommerce")
LINKS_TO_LABEL = 50  # of each
BANDS = ((0.7, 0.85), (0.85, 0.95), (0.95, 1.0))  # of confidence


def with_topics(project: suchas.Project, work: Path) -> suchas.ProjectTaxonomy:
    copy = suchas.Project(work / f"{project.folder.name}-topics")
    if not copy.folder.exists():
        shutil.copytree(project.folder, copy.folder)
        copy.build(max_concepts=400, topics=True)
    return copy.taxonomy()


def against_edited(name: str, taxonomy: suchas.ProjectTaxonomy, data: Path) -> yardstick.Figures:
    """The one edited tree stands for both references, which is stricter."""
    with tempfile.TemporaryDirectory() as folder:
        for which in "ab":
            shutil.copy(TREES / f"{name}.txt", Path(folder, f"{name}.{which}.txt"))
        return yardstick.score(name, taxonomy, data, Path(folder))


def print_precision(trees: dict[str, suchas.ProjectTaxonomy], samples: Samples) -> None:
    drawn = {name: samples.links(trees[name].links, LINKS_TO_LABEL) for name in UNSEEN}
    print("links:", samples.pooled({name: map(claim_of, links) for name, links in drawn.items()}))
    for low, high in BANDS:
        claims = {name: [claim_of(x) for x in links if low <= x.confidence < high] for name, links in drawn.items()}
        print(f"  from {low} to {high}:", samples.pooled(claims))
    samples.save()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    data, work = arguments.data, arguments.work
    projects = {name: yardstick.built(name, data, work) for name in (*yardstick.NAMES, *HELD_OUT)}
    for names, score in ((yardstick.NAMES, yardstick.score), (HELD_OUT, against_edited)):
        yardstick.print_table({name: score(name, with_topics(projects[name], work), data) for name in names})

    trees = {name: project.taxonomy() for name, project in projects.items()}
    for name, tree in trees.items():
        alone = len(tree.alone)
        line = f"{name}: {len(tree):,} concepts, {len(tree.top) - alone} branches, {alone} alone"
        if (expected := data / "domains" / f"{name}.expected.tsv").exists():
            found = expected_found(ancestors_by_label(projects[name].taxonomy(max_concepts="all")), expected)
            line += f"; with all concepts, {found:.0%} of the expected pairs"
        print(line, flush=True)
    print_precision(trees, Samples(work / "sheets", "default.tsv"))


if __name__ == "__main__":
    main()
