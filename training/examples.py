"""Features of the labelled sightings, and of those that WordNet can judge."""

import json
import pickle
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suchas.corpus.inputs import find_files
from suchas.corpus.reading import read_corpus
from suchas.isa.scoring.features import Knowledge
from suchas.isa.scoring.forest import Columns
from suchas.isa.scoring.stated import by_pair, objection
from suchas.isa.sightings import Sighting
from suchas.language.embeddings import Vectors
from suchas.project.pipeline import gather
from suchas.project.settings import Settings
from suchas.runtime.run import Run
from training import wordnet
from training.corpora import Gathered, gathered
from training.sheets import Label

MOST_SIGHTINGS = 8
DISTANT_SIGHTINGS = 40_000
# Small corpora cut from each large one: how many, of how many passages.
SMALL_CORPORA = [(10, 8), (3, 80), (1, 500)]
PASSAGE = 5  # sentences on either side


@dataclass
class Examples:
    """One row a sighting. `pair[row]` numbers its label, and `vectors` and `documents` go by label too."""

    labels: list[Label]
    pair: np.ndarray
    columns: Columns
    vectors: tuple[Vectors, Vectors, Vectors]
    documents: list[int]
    small: bool = False


def _examples(labels: Sequence[Label], corpus: Gathered, small: bool = False) -> Examples | None:
    grouped = by_pair(corpus.sightings)
    labels = [label for label in labels if (label.narrower, label.broader) in grouped]
    labels = [label for label in labels if not objection(label.narrower, label.broader, corpus.meanings)]
    if not labels:
        return None
    knowledge, rng = Knowledge(corpus.sightings, corpus.meanings, corpus.vectors), random.Random(0)
    keys = [(label.narrower, label.broader) for label in labels]
    chosen = [rng.sample(grouped[pair], min(len(grouped[pair]), MOST_SIGHTINGS)) for pair in keys]
    return Examples(
        labels=labels,
        pair=np.repeat(np.arange(len(labels)), list(map(len, chosen))),
        columns=knowledge.of_sightings([sighting for found in chosen for sighting in found], probes=False),
        vectors=knowledge.vectors_of(keys),
        documents=knowledge.support.documents(keys),
        small=small,
    )


def labelled_examples(name: str, labels: Sequence[Label], data: Path, work: Path) -> list[Examples]:
    """The labelled pairs as the whole corpus shows them, and as a few pages around their sentences would."""
    saved = work / f"{name}-examples-{len(labels)}.pickle"
    if not saved.exists():
        with gathered(name, data, work) as corpus:
            found = [_examples(labels, corpus)]
            if len(labels) >= 500:
                found += [_examples(some, small, True) for some, small in _small_corpora(labels, corpus, work)]
        saved.write_bytes(pickle.dumps([examples for examples in found if examples]))
    return pickle.loads(saved.read_bytes())


def _small_corpora(labels: Sequence[Label], corpus: Gathered, work: Path) -> Iterator[tuple[list[Label], Gathered]]:
    sentences = {(s.narrower.key, s.broader.key, s.passage.document): s.passage.sentence for s in corpus.sightings}
    labels = [label for label in labels if label[1:4] in sentences]
    wanted, texts = pa.array({label.source for label in labels}), dict[str, list[str]]()
    for shard in corpus.meanings.vocabulary.corpus.shards:
        table = shard.sentences("text")
        rows = table.filter(pc.is_in(table["document"], wanted)).to_pydict()
        for document, text in zip(rows["document"], rows["text"], strict=True):
            texts.setdefault(document, []).append(text)
    rng = random.Random(0)
    for size in (size for count, size in SMALL_CORPORA for _ in range(count)):
        some, records = rng.sample(labels, min(size, len(labels))), []
        for label in some:
            at = texts[label.source].index(sentences[label[1:4]])
            passage = texts[label.source][max(at - PASSAGE, 0) : at + PASSAGE]
            records.append(json.dumps({"id": label.source, "text": "\n\n".join(passage)}))
        with Run(work / "small" / labels[0].corpus) as run:
            path = run.scratch("input") / "passages.jsonl"
            path.write_text("\n".join(records), "utf-8")
            meanings, _, sightings = gather(read_corpus(find_files([str(path)]), run), Settings(rounds=0), run)
        yield some, Gathered(meanings, sightings, corpus.vectors)


def judged_by_wordnet(sightings: Sequence[Sighting], data: Path) -> Iterator[tuple[Sighting, bool]]:
    """The sightings with both terms in WordNet, outside its scored regions, and whether it has them as is-a."""
    net, held_out = wordnet.load(), wordnet.held_out(data)
    for sighting in sightings:
        keys = sighting.narrower.key.lower(), sighting.broader.key.lower()
        if all(key in net.senses and key not in held_out for key in keys):
            yield sighting, net.is_a(*keys)


def distant_examples(data: Path, work: Path) -> tuple[Columns, list[bool]]:
    with gathered("general", data, work) as corpus:
        judged = list(judged_by_wordnet(corpus.sightings, data))
        judged = random.Random(0).sample(judged, min(len(judged), DISTANT_SIGHTINGS))
        columns = Knowledge(corpus.sightings, corpus.meanings, None).of_sightings([sighting for sighting, _ in judged])
    return columns, [verdict for _, verdict in judged]
