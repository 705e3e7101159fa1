"""Other labels that a text has for the concepts of a vocabulary: abbreviations, expansions and spellings."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from suchas.corpus.shards import Corpus, Shard
from suchas.language.keys import term_key
from suchas.model.draft import Term
from suchas.runtime.run import Run
from suchas.store.imported import LabelProposal
from suchas.terms.stream import PhraseIndex, WordStream

Quote = tuple[bool, str, str]  # whether it lacks the concept's own label, its document, and the sentence


def propose_labels(
    concepts: Sequence[Term], meanings: Sequence[Term | None], corpus: Corpus, run: Run
) -> list[LabelProposal]:
    """`meanings` has what the text knows of each concept. A label that any concept has already is not proposed."""
    taken = {term_key(label).lower() for concept in concepts for label in (concept.label, *concept.variants)}
    offers = [
        (concept, label, (term_key(label), term_key(concept.label)))
        for concept, meaning in zip(concepts, meanings, strict=True)
        for label in ((meaning.label, *meaning.variants) if meaning else ())
        if term_key(label).lower() not in taken
    ]
    if not offers:
        return []
    wanted = list(dict.fromkeys(keys for _, _, keys in offers))
    keys = sorted({key for pair in wanted for key in pair})
    work = partial(_quote, index=PhraseIndex.write(keys, run.scratch("labels")), keys=keys, wanted=wanted)
    found = list(run.map("Finding other labels", work, corpus.shards))
    proposals = []
    for concept, label, pair in offers:
        if parts := [shard[pair] for shard in found if pair in shard]:
            documents, together = sum(part[0] for part in parts), sum(part[1] for part in parts)
            respelled = pair[0].replace(" ", "").lower() == pair[1].replace(" ", "").lower()
            # A rank rather than a probability: it grows with the documents that bear the label out.
            support = documents if respelled else together
            _, document, sentence = min(part[2] for part in parts)
            if support:
                confidence = round(min((support + 1) / (support + 2), 0.99), 3)
                proposals.append(LabelProposal(concept.key, label, confidence, documents, document, sentence))
    return proposals


def _quote(
    shard: Shard, index: PhraseIndex, keys: list[str], wanted: list[tuple[str, str]]
) -> dict[tuple[str, str], tuple[int, int, Quote]]:
    """For each label and its concept's: the documents with the label, those with both in a sentence, and a quote."""
    table = shard.sentences("text")
    stream = WordStream.of(shard)
    found = index.find(stream)
    sentences: dict[str, set[int]] = defaultdict(set)
    for phrase, sentence in zip(found.phrase.tolist(), stream.sentence[found.start].tolist(), strict=True):
        sentences[keys[phrase]].add(sentence)
    documents, results = table["document"].to_pylist(), {}
    for label, own in wanted:
        if alone := sentences.get(label):
            both = alone & sentences.get(own, set())
            row = min(both or alone)
            counts = (len({documents[at] for at in rows}) for rows in (alone, both))
            results[label, own] = next(counts), next(counts), (not both, documents[row], table["text"][row].as_py())
    return results
