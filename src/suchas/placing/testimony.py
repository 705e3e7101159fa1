"""What a text shows of some terms: what it states of them, and where they stand together."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import partial

import numpy as np
from scipy import sparse

from suchas.corpus.shards import Corpus, Shard
from suchas.language.lexicon import FUNCTION_WORDS
from suchas.language.number import is_plural
from suchas.placing.matrices import Matrix, Numbers, matrix, shares
from suchas.placing.statements import Statement
from suchas.runtime.run import Run
from suchas.terms.stream import PhraseIndex, WordStream

_LEAD = 4  # the sentences at the start of a document that say what its subject is
_NEAR = 8  # words
_ARTICLES = frozenset(["a", "an", "the"])
_SQUARE = ("stated", "widened", "loose", "chained", "near", "before")


@dataclass(frozen=True)
class Testimony:
    """Each has a row for each term. The square ones have narrower terms in rows and broader ones in columns."""

    # The sum over documents of -log(1 - score), so that 1 - exp(-cell) is the chance that one of them is right.
    stated: Matrix
    widened: Matrix  # the broader term ends a longer phrase
    loose: Matrix  # the narrower one does
    chained: Matrix  # through a third term, given or not
    near: Matrix  # times that the second follows the first within a few words
    before: Matrix  # times that it follows at once: "oak tree"
    classes: Matrix  # as `stated`, but with a column for every class in the text
    members: Matrix  # the weight of its members, and their number
    lists: Matrix  # a column for each list
    sentences: Matrix  # a column for each sentence
    subjects: Matrix  # the sentences that it opens
    documents: Matrix
    topics: Matrix  # the documents that it opens
    leads: Matrix  # the documents that have it in their first sentences; the earlier, the larger
    uses: Matrix  # its occurrences: all, in the plural, with a capital, and at the end of a phrase

    def of(self, rows: Numbers) -> "Testimony":
        taken = {field.name: getattr(self, field.name)[rows] for field in fields(self)}
        return Testimony(**taken | {name: taken[name][:, rows] for name in _SQUARE})


def read_testimony(keys: Sequence[str], statements: Sequence[Statement], corpus: Corpus, run: Run) -> Testimony:
    """A key may come twice. Without text, all is zero."""
    distinct = {key: row for row, key in enumerate(dict.fromkeys(keys))}
    index = PhraseIndex.write(list(distinct), run.scratch("terms"))
    work = partial(_occurrences, index=index, size=len(distinct))
    found = list(run.map("Finding the terms", work, corpus.shards)) if corpus.shards else [_nothing(len(distinct))]
    summed = {name: sum(part[name] for part in found) for name in ("near", "before", "uses")}
    joined = {name: sparse.hstack([part[name] for part in found], format="csr") for name in found[0].keys() - summed}
    testimony = Testimony(**_stated(list(distinct), statements), **summed, **joined)
    return testimony.of(np.array([distinct[key] for key in keys], int))


def _stated(keys: list[str], statements: Sequence[Statement]) -> dict[str, Matrix]:
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    rows = np.array([numbers[key.lower()] for key in keys], int)
    given = set(numbers)
    weights: dict[str, dict[tuple[int, int, str], float]] = {"stated": {}, "widened": {}, "loose": {}}
    listed = set()
    for statement in statements:
        low, high = statement.narrower, statement.broader
        if given.isdisjoint(low.exact + low.endings + high.exact + high.endings):
            continue
        narrower = [numbers[key] for at, key in enumerate(low.exact) if not at or key in given]
        broader = [numbers[key] for at, key in enumerate(high.exact) if not at or key in given]
        shorter = [numbers[key] for key in low.endings if key in given]
        wider = [numbers[key] for key in high.endings]
        weight = -math.log(1 - min(statement.evidence.score, 0.97))
        sides = {"stated": (narrower, broader), "widened": (narrower, wider), "loose": (shorter, broader + wider)}
        for name, (lows, highs) in sides.items():
            for cell in ((i, j, statement.evidence.document) for i in lows for j in highs if i != j):
                weights[name][cell] = max(weights[name].get(cell, 0), weight)
        listed |= {(i, statement.match) for i in narrower}
    size = len(numbers)
    whole = {
        name: matrix([c[0] for c in cells], [c[1] for c in cells], list(cells.values()), (size, size))
        for name, cells in weights.items()
    }
    either = whole["stated"] + whole["widened"]
    likely = shares(either, 1.0)
    members = np.stack([either.sum(axis=0), (either > 0).sum(axis=0)], axis=1)
    cells = np.array(sorted(listed), int).reshape(-1, 2)
    return {name: found[rows][:, rows] for name, found in whole.items()} | {
        "chained": likely[rows] @ likely[:, rows],
        "classes": either[rows],
        "members": sparse.csr_array(members[rows].astype(np.float32)),
        "lists": matrix(cells[:, 0], cells[:, 1], 1, (size, cells[:, 1].max(initial=0) + 1))[rows],
    }


def _nothing(size: int) -> dict[str, Matrix]:
    widths = dict.fromkeys(["sentences", "subjects", "documents", "topics", "leads"], 1)
    return {
        name: matrix([], [], [], (size, n)) for name, n in (widths | {"near": size, "before": size, "uses": 4}).items()
    }


def _occurrences(shard: Shard, index: PhraseIndex, size: int) -> dict[str, Matrix]:
    table = shard.sentences()
    if not len(table):
        return _nothing(size)
    stream = WordStream.of(shard)
    found = index.find(stream)
    found = found.take(np.argsort(found.start, kind="stable"))
    term, sentence = found.phrase, stream.sentence[found.start]
    document_of = table["document"].combine_chunks().dictionary_encode().indices.to_numpy()
    document = document_of[sentence]
    place = sentence - np.unique(document_of, return_index=True)[1][document]
    column = found.start - np.searchsorted(stream.sentence, sentence) - 1

    def holds(test: Callable[[str], bool], places: Numbers) -> Numbers:
        words, which = np.unique(stream.words[places], return_inverse=True)
        return np.array([test(stream.vocabulary[word]) for word in words.tolist()], bool)[which]

    ends = holds(lambda word: word.lower() in FUNCTION_WORDS or not word[0].isalnum(), found.end)
    opens = (column == 0) | ((column == 1) & holds(lambda word: word.lower() in _ARTICLES, found.start - 1))

    def marks(which: Numbers, columns: Numbers, width: int) -> Matrix:
        return matrix(term[which], columns[which], 1, (size, width)).sign()

    everywhere, documents = np.ones(len(term), bool), int(document_of.max()) + 1
    lead = np.flatnonzero(place < _LEAD)
    lead = lead[np.unique(term[lead] * documents + document[lead], return_index=True)[1]]
    earliness = (0.5 + 0.5 * ends[lead]) / (1 + place[lead] + column[lead] / 20)
    plural, capital = holds(is_plural, found.end - 1), holds(lambda word: word[0].isupper(), found.end - 1)
    uses = [np.bincount(term, mark, size) for mark in (everywhere, plural, capital & (column > 0), ends)]
    return {
        "sentences": marks(everywhere, sentence, len(table)),
        "subjects": marks(opens, sentence, len(table)),
        "documents": marks(everywhere, document, documents),
        "topics": marks(opens & ends & (place == 0), document, documents),
        "leads": matrix(term[lead], document[lead], earliness, (size, documents)),
        "uses": sparse.csr_array(np.stack(uses, axis=1).astype(np.float32)),
    } | _neighbours(term, found.start, found.end, sentence, size)


def _neighbours(term: Numbers, start: Numbers, end: Numbers, sentence: Numbers, size: int) -> dict[str, Matrix]:
    near = before = matrix([], [], [], (size, size))
    for step in range(1, _NEAR + 1):
        gap = np.where(sentence[step:] == sentence[:-step], start[step:] - end[:-step], -1)
        first, second = term[:-step], term[step:]
        close = (gap > 0) & (gap <= _NEAR)
        near = near + matrix(first[close], second[close], 1, (size, size))
        before = before + matrix(first[gap == 0], second[gap == 0], 1, (size, size))
    return {"near": near, "before": before}
