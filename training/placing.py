"""Train the ranker of `organize`, `extend` and `harvest`.

    python -m training.placing DATA [CACHE]

CACHE is a folder that keeps the tagged corpus between runs.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from suchas.graph.measures import ancestor_pairs
from suchas.isa.scoring.forest import probability
from suchas.placing import ranking
from suchas.placing.clues import Clues
from suchas.placing.kinship import NETWORK, Kinship, Weights
from suchas.placing.newcomers import Newcomers
from suchas.placing.testimony import read_testimony
from suchas.project.given import text_keys
from training import forests
from training.general import NO_TEXT, General, general
from training.kinship import fit_kinship, halves
from training.regions import Regions, Task, training_tasks
from training.wordnet import key_of

ROWS = 340_000
TREES = {"learning_rate": 0.09, "num_leaves": 31, "min_data_in_leaf": 150, "feature_fraction": 0.25, "max_bin": 63}


@dataclass
class Lesson:
    """A task as a user could bring it. Only the `judged` terms are learned from."""

    region: str
    terms: list[str]
    parents: set[tuple[str, str]]
    ancestors: set[tuple[str, str]]
    judged: set[str]
    root: str | None = None
    settled: set[str] | None = None
    text: bool = True
    vectors: bool = True


def lessons(tasks: Sequence[Task], regions: Regions, newcomers: Newcomers) -> Iterator[Lesson]:
    chance = random.Random(0)
    strays = sorted({term for task in tasks for term in task.terms})
    for task in tasks:
        large, terms, root = len(task.terms) > ranking.LONG, set(task.terms), task.root
        text, vectors = chance.random() < 0.82, chance.random() < 0.92
        if large and chance.random() < 0.45:
            yield extension(task, regions, newcomers, chance)
        known = chance.random() < (0.7 if large else 0.12)
        if not known and chance.random() < (0.15 if large else 0.04):
            terms.remove(root)  # a list with several tops
        if chance.random() < (0.2 if large else 0.08):
            taken, others = set(map(key_of, terms)), chance.sample(strays, 1 + len(terms) // 20)
            terms |= {t for t in others if key_of(t) not in taken and not regions.net.is_a(key_of(t), key_of(root))}
        ancestors = ancestor_pairs(task.edges)
        region, top = task.synsets[root], root if known else None
        yield Lesson(region, sorted(terms), set(task.edges), ancestors, terms, top, None, text, vectors)


def extension(task: Task, regions: Regions, newcomers: Newcomers, chance: random.Random) -> Lesson:
    """Some leaves are hidden, or all but two levels; WordNet judges what the text brings in their place."""
    net, classes = regions.net, {broader for _, broader in task.edges}
    kept = {term for term in task.terms if term in classes or chance.random() < 0.75}
    if chance.random() < 0.3:
        kept = {task.root} | {narrower for narrower, broader in task.edges if broader == task.root}
    found = newcomers.find({key_of(term) for term in kept}, 4000)
    found = [term.label.lower() for term in found if key_of(term.label) not in regions.barred]
    found = list({key_of(label): label for label in chance.sample(found, min(len(found), 450))}.values())
    found = [label for label in found if key_of(label) not in set(map(key_of, kept))]
    region = net.region(task.synsets[task.root])
    meaning = {term: task.synsets[term] for term in kept}
    for label in found:
        if senses := net.senses.get(key_of(label)):
            meaning[label] = next((sense for sense in senses if sense in region), senses[0])
    named = {synset: term for term, synset in reversed(meaning.items())}
    above = {term: {named[s] for s in net.above(synset) if s in named} for term, synset in meaning.items()}
    parents = {(term, one) for term, up in above.items() for one in up.difference(*(above[other] for other in up))}
    ancestors = {(term, one) for term, up in above.items() for one in up}
    terms = sorted({*kept, *found})
    return Lesson(
        task.synsets[task.root], terms, parents, ancestors, set(meaning), None, kept, vectors=chance.random() < 0.9
    )


def all_clues(taught: Sequence[Lesson], corpus: General, unseen: Callable[[str], Weights]) -> Iterator[Clues]:
    """`unseen` gives a network that has not learned from a region, or the trees would trust it too much."""
    labels = sorted({term for lesson in taught for term in lesson.terms})
    rows, keys, vectors = {label: row for row, label in enumerate(labels)}, text_keys(labels), corpus.embed(labels)
    whole = read_testimony(keys, corpus.stated.statements, corpus.corpus, corpus.run)
    silence = read_testimony(keys, [], NO_TEXT, corpus.run)
    for lesson in taught:
        taken, own = np.array([rows[term] for term in lesson.terms]), {t: at for at, t in enumerate(lesson.terms)}
        settled = None if lesson.settled is None else {own[term]: [] for term in sorted(lesson.settled)}
        for narrower, broader in sorted(lesson.parents) if settled else ():
            if own[narrower] in settled and own[broader] in settled:
                settled[own[narrower]].append(own[broader])
        found = vectors[taken] if lesson.vectors else None
        text = (whole if lesson.text else silence).of(taken)
        kinship = Kinship.of(found, len(taken), unseen(lesson.region))
        yield Clues([keys[row] for row in taken], text, found, kinship, own.get(lesson.root), settled)


def fit(kind: str, taught: Sequence[Lesson], clues: Sequence[Clues]) -> None:
    states, chance = [ranking.Rounds(one) for one in clues], np.random.default_rng(0)
    for number in range(ranking.ROUNDS):
        parts, truths = [], []
        for lesson, state in zip(taught, states, strict=True):
            features = state.features()
            names = list(features)
            parts.append(np.stack(list(features.values()), dtype=np.float32))
            rows = zip(state.pairs.narrower.tolist(), state.pairs.broader.tolist(), strict=True)
            truths += [
                (pair in lesson.ancestors, pair in lesson.parents, lesson.judged.issuperset(pair))
                for pair in ((lesson.terms[low], lesson.terms[high]) for low, high in rows)
            ]
        table, ends = np.concatenate(parts, axis=1), np.cumsum([part.shape[1] for part in parts])
        del parts
        ancestor, parent, judged = np.array(truths).T
        # Most wrong pairs are left out, and those that stay weigh as much more.
        kept = min((ROWS - (ancestor & judged).sum()) / (~ancestor & judged).sum(), 1)
        sample = np.flatnonzero(judged & (ancestor | (chance.random(len(judged)) < kept)))
        print(f"round {number}: {len(sample):,} of {len(judged):,} pairs, {parent.sum():,} links", flush=True)
        columns, weights = dict(zip(names, table[:, sample], strict=True)), np.where(ancestor, 1, 1 / kept)[sample]
        beliefs = []
        for name, labels in (("ancestor", ancestor), ("parent", parent)):
            forest = forests.train(columns, labels[sample], 110 if number < 2 else 150, weights, **TREES)
            forests.save(forest, ranking.MODELS / f"{kind}-{name}-{number}.json")
            if number < ranking.ROUNDS - 1:
                beliefs.append(np.split(probability(forest.log_odds(dict(zip(names, table, strict=True)))), ends[:-1]))
        for state, *belief in zip(states, *beliefs, strict=True) if beliefs else ():
            state.believe(*belief)


def main() -> None:
    with general() as corpus:
        regions = Regions(corpus.data)
        weights = fit_kinship(regions, set(regions.labels), corpus.embed)
        np.savez(NETWORK, **{name: values.astype(np.float16) for name, values in weights.items()})
        parts = halves(regions)
        networks = [fit_kinship(regions, part, corpus.embed) for part in parts]
        newcomers = Newcomers(corpus.stated.statements, corpus.stated.terms)
        taught = list(lessons(training_tasks(corpus.data), regions, newcomers))
        clues = list(all_clues(taught, corpus, lambda region: networks[region in parts[0]]))
        fit("short", taught, clues)
        kept = [at for at, lesson in enumerate(taught) if len(lesson.terms) > ranking.LONG or at % 5 < 2]
        fit("long", [taught[at] for at in kept], [ranking.for_long(clues[at]) for at in kept])


if __name__ == "__main__":
    main()
