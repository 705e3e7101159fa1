"""The concepts in new text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suchas.corpus.cleaning import paragraphs
from suchas.corpus.contacts import words_without_contacts
from suchas.corpus.sentences import split_sentences
from suchas.language.tokens import without_citations
from suchas.model.document import Document, Tag
from suchas.model.taxonomy import Taxonomy
from suchas.terms.senses import Senses, phrases_of
from suchas.terms.spotting import spot
from suchas.terms.stream import PhraseIndex

_BATCH = 4_000_000  # characters
_REMEMBERED = 500_000


class _Words(dict[str, str]):
    """The words of sentences. None reaches over a space, so each distinct run between two spaces is split once."""

    def of(self, sentences: list[str]) -> pa.ChunkedArray:
        bare = pc.ascii_trim_whitespace(pa.array(map(without_citations, sentences), pa.string()))
        runs = pc.ascii_split_whitespace(bare)
        distinct = runs.flatten().dictionary_encode()
        words = pa.array(map(self.__getitem__, distinct.dictionary.to_pylist()), pa.string()).take(distinct.indices)
        return pa.chunked_array([pc.binary_join(pa.ListArray.from_arrays(runs.offsets, words), " ")])

    def __missing__(self, run: str) -> str:
        if len(self) > _REMEMBERED:
            self.clear()
        self[run] = run if run.isalpha() else " ".join(words_without_contacts(run))
        return self[run]


class Tagger:
    def __init__(self, taxonomy: Taxonomy, ids: Mapping[str, str]) -> None:
        """`ids` are those of an imported vocabulary, by key."""
        concepts = taxonomy.concepts
        labels = phrases_of(concepts)
        phrases = list(dict.fromkeys(phrase for own in labels for phrase in own))
        self._words = _Words()
        self._index = PhraseIndex.of(phrases)
        self._senses = Senses(concepts, labels, {phrase: at for at, phrase in enumerate(phrases)})
        self._concepts = [
            (concept.id if ids.get(concept.key, concept.label) == concept.label else ids[concept.key], concept.path())
            for concept in concepts
        ]

    def tag(self, documents: Iterable[Document]) -> Iterator[Tag]:
        """In the order of the documents, and for each the most used concept first."""
        counted = (each for batch in _batches(documents) for each in self._count(batch))
        for name, pieces in groupby(counted, itemgetter(0)):
            total: Counter[int] = Counter()
            for _, uses in pieces:
                total.update(uses)
            for at, count in sorted(total.items(), key=lambda item: (-item[1], item[0])):
                id, path = self._concepts[at]
                yield Tag(name, id, path[-1], count, path)

    def _count(self, batch: list[Document]) -> Iterator[tuple[str, dict[int, int]]]:
        names, sentences, sizes = [], list[str](), []
        for name, pieces in groupby(batch, lambda document: document.id):
            before = len(sentences)
            for paragraph in (paragraph for piece in pieces for _, paragraph in paragraphs(piece)):
                sentences += split_sentences(paragraph)
            names.append(name)
            sizes.append(len(sentences) - before)
        spots = spot(self._words.of(sentences), np.repeat(np.arange(len(names)), sizes), self._index)
        uses = self._senses.count(spots, len(names))
        concepts, counts, edges = uses.indices.tolist(), uses.data.tolist(), uses.indptr.tolist()
        for name, start, end in zip(names, edges, edges[1:], strict=False):
            yield name, dict(zip(concepts[start:end], counts[start:end], strict=True))


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = list[Document](), 0
    for document in documents:
        batch.append(document)
        if (size := size + len(document.text)) >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
