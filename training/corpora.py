"""The training corpora, read once into a work folder."""

import json
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from suchas.corpus.inputs import find_files
from suchas.corpus.reading import read_corpus
from suchas.isa.heads import head_pairs, merged
from suchas.isa.scoring.features import Knowledge
from suchas.isa.scoring.stated import stated_pairs
from suchas.isa.sightings import Sighting
from suchas.language.embeddings import find_model
from suchas.model.draft import Pair
from suchas.project.pipeline import gather, salient_terms
from suchas.project.settings import Settings
from suchas.runtime.run import Run
from suchas.terms.meanings import Meanings
from suchas.terms.vectors import TermVectors

CORPORA = {
    "papers": "nlp/papers-*.jsonl.zst",
    "abstracts": "nlp/abstracts-*.jsonl.zst",
    "wescience": "nlp/wescience.jsonl.zst",
    "animals": "demo/animals.jsonl.zst",
    "general": "general/*.jsonl.zst",
    "textbooks": "general/*[sy].jsonl.zst",  # OpenStax biology, and the openings of Wikipedia's vital articles
}


@dataclass
class Gathered:
    meanings: Meanings
    sightings: list[Sighting]
    vectors: TermVectors


@contextmanager
def gathered(name: str, data: Path, work: Path) -> Iterator[Gathered]:
    """Delete WORK/NAME.pickle after a change to the reading, the terms or the matcher."""
    saved = work / f"{name}.pickle"
    with Run(work / name, workers=2) as run:
        if not saved.exists():
            corpus = read_corpus(find_files([str(data / "corpora" / CORPORA[name])]), run)
            saved.write_bytes(pickle.dumps(gather(corpus, Settings(), run)))
        meanings, _, sightings = pickle.loads(saved.read_bytes())
        model = find_model("default")
        assert model
        vectors = TermVectors(model, run)
        yield Gathered(meanings, sightings, vectors)
        vectors.save(unused=True)


def evaluation_documents(data: Path) -> set[str]:
    """Anthology papers whose abstracts are in an evaluation set."""
    paths = [*(data / "gold" / "scierc").glob("*.jsonl"), data / "gold" / "terms" / "acl_rd_tec.jsonl"]
    return {
        json.loads(line)["id"].removesuffix("_abstr") for path in paths for line in path.read_text("utf-8").splitlines()
    }


def scored_in(name: str, corpus: Gathered, work: Path) -> tuple[Knowledge, list[Pair], list[Pair]]:
    """The stated pairs, and those with the head pairs. Delete WORK/NAME-scored.pickle after training either score."""
    knowledge, saved = Knowledge(corpus.sightings, corpus.meanings, corpus.vectors), work / f"{name}-scored.pickle"
    if not saved.exists():
        stated = stated_pairs(corpus.sightings, knowledge)
        heads = head_pairs(stated, salient_terms(corpus.meanings), knowledge)
        saved.write_bytes(pickle.dumps((stated, merged(list(map(copy, stated)), heads))))
    return knowledge, *pickle.loads(saved.read_bytes())
