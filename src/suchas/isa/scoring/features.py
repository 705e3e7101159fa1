"""All that is known of pairs and sightings in one corpus, as columns of numbers."""

import copy
from collections.abc import Sequence

import numpy as np

from suchas.isa.scoring.forest import Columns
from suchas.isa.scoring.probes import load_weights, probe_inputs, wordnet_belief
from suchas.isa.scoring.sentence_features import sentence_features
from suchas.isa.scoring.similarity import Similarity
from suchas.isa.scoring.support import Keys, Support
from suchas.isa.scoring.term_features import TermFeatures
from suchas.isa.sightings import Sighting
from suchas.language.embeddings import Vectors
from suchas.language.keys import head_of
from suchas.terms.meanings import Meanings
from suchas.terms.vectors import TermVectors


class Knowledge:
    """Names of columns that need embeddings begin with "embedded"."""

    def __init__(self, sightings: Sequence[Sighting], meanings: Meanings, vectors: TermVectors | None) -> None:
        self.meanings = meanings
        self.support = Support(sightings, meanings)
        self.similarity = Similarity(vectors, self.support) if vectors else None
        self._terms = TermFeatures(meanings)

    def without_embeddings(self) -> "Knowledge":
        plain = copy.copy(self)
        plain.similarity = None
        return plain

    @property
    def variant(self) -> str:
        """The ending of the names of the models that fit."""
        return "" if self.similarity else "-plain"

    def vectors_of(self, pairs: Sequence[Keys]) -> tuple[Vectors, Vectors, Vectors]:
        """Of the narrower terms, the broader terms and the broader terms' heads."""
        assert self.similarity
        of = self.similarity.of
        return of([n for n, _ in pairs]), of([b for _, b in pairs]), of([head_of(b) for _, b in pairs])

    def of_pairs(self, pairs: Sequence[Keys], probes: bool = True) -> Columns:
        columns = self.support.columns(pairs)
        columns |= self._terms.columns("narrower", [narrower for narrower, _ in pairs])
        columns |= self._terms.columns("broader", [broader for _, broader in pairs])
        if self.similarity:
            embedded = self.similarity.columns(pairs)
            narrower, broader, head = self.vectors_of(pairs)
            embedded["wordnet"] = wordnet_belief(narrower, broader)
            embedded["wordnet_by_head"] = wordnet_belief(narrower, head)
            embedded["wordnet_reversed"] = wordnet_belief(broader, narrower)
            for name, inputs in probe_inputs(narrower, broader, head).items() if probes else ():
                embedded[name] = np.asarray(inputs @ load_weights("probes")[name], np.float64)
            columns |= {f"embedded_{name}": np.round(column, 3) for name, column in embedded.items()}
        return columns

    def of_sightings(self, sightings: Sequence[Sighting], probes: bool = True) -> Columns:
        rows: dict[Keys, int] = {}
        row = np.array([rows.setdefault((s.narrower.key, s.broader.key), len(rows)) for s in sightings])
        columns = {name: column[row] for name, column in self.of_pairs(list(rows), probes).items()}
        columns |= sentence_features(sightings) | self.support.of_lists(sightings)
        if self.similarity:
            columns |= {f"embedded_{name}": column for name, column in self.similarity.of_lists(sightings).items()}
        return columns
