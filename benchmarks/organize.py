"""How well `organize` rebuilds known taxonomies, with corpora/general and default settings.

    python -m benchmarks.organize DATA [CACHE [dev]]

With `dev`, it scores the lists that settings are chosen on. The corpus is read once for all lists.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np

from suchas.formats.termlists import read_terms
from suchas.graph.measures import Measures, flat_baseline, measure
from suchas.placing.placement import believe, place
from suchas.placing.ranking import Beliefs
from suchas.placing.testimony import Testimony, read_testimony
from suchas.placing.tree import Prices
from suchas.project.given import text_keys
from training.general import NO_TEXT, General, general
from training.regions import Task, bansal, dev_tasks


def rows(path: Path) -> list[tuple[str, ...]]:
    return [tuple(line.split("\t")) for line in path.read_text("utf-8").splitlines()[1:]]


def gold_tasks(folder: Path) -> Iterator[tuple[str, Task]]:
    for name, root in rows(folder / "roots.tsv"):
        terms = sorted(read_terms(folder / f"{name}.terms.txt"))
        root = next((term for term in terms if term.lower() == root), root)
        yield name, Task(root, sorted({*terms, root}), rows(folder / f"{name}.gold.tsv"))


def scored_tasks(data: Path) -> dict[str, list[Task]]:
    named = {name: [task] for folder in ("wordnet", "texeval2016") for name, task in gold_tasks(data / "gold" / folder)}
    return named | {"bansal": list(bansal(data, "test"))}


class Lists:
    def __init__(self, groups: dict[str, list[Task]], corpus: General, text: bool = True) -> None:
        labels = sorted({term for tasks in groups.values() for task in tasks for term in task.terms})
        self._rows, keys = {label: row for row, label in enumerate(labels)}, text_keys(labels)
        statements, source = (corpus.stated.statements, corpus.corpus) if text else ([], NO_TEXT)
        self._testimony: Testimony = read_testimony(keys, statements, source, corpus.run)
        self._vectors = corpus.embed(labels)

    def beliefs(self, task: Task, rooted: bool, vectors: bool = True) -> Beliefs:
        taken, root = np.array([self._rows[term] for term in task.terms]), task.terms.index(task.root)
        found = self._vectors[taken] if vectors else None
        return believe(text_keys(task.terms), self._testimony.of(taken), found, root if rooted else None)


def score(task: Task, beliefs: Beliefs, prices: Prices | None = None) -> Measures:
    return measure([(task.terms[a], task.terms[b]) for a, b in place(beliefs, prices).parent.items()], task.edges)


def means(found: list[Measures]) -> str:
    parts = [[getattr(m, kind) for m in found] for kind in ("ancestors", "edges")]
    figures = [fmean(getattr(one, name) for one in part) for part in parts for name in ("precision", "recall", "f1")]
    return " | ".join(f"{figure:.3f}" for figure in [*figures, fmean(m.coverage for m in found)])


def main() -> None:
    with general() as corpus:
        groups = dev_tasks(corpus.data) if sys.argv[3:] == ["dev"] else scored_tasks(corpus.data)
        with_text, without = Lists(groups, corpus), Lists(groups, corpus, text=False)
        print("| List | With | Ancestors: P | R | F1 | Edges: P | R | F1 | Placed |")
        for mode, lists in {
            "all": with_text,
            "no text": without,
            "no vectors": with_text,
            "all under the root": None,
        }.items():
            found = {
                name: [
                    score(task, lists.beliefs(task, name != "bansal", mode != "no vectors"))
                    if lists
                    else measure(flat_baseline(task.edges), task.edges)
                    for task in tasks
                ]
                for name, tasks in groups.items()
            }
            texeval = [name for name, _ in rows(corpus.data / "gold" / "texeval2016" / "roots.tsv") if name in found]
            found |= {"TExEval-2, mean": [found[name][0] for name in texeval]} if texeval else {}
            for name, measures in found.items():
                print(f"| {name} | {mode} | {means(measures)} |", flush=True)


if __name__ == "__main__":
    main()
