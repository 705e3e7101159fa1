"""Term candidates: the noun phrases of the tagged sentences."""

import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from suchas.corpus.shards import Shard
from suchas.corpus.tagging import Sentence, Tagging
from suchas.language.keys import is_slashed, phrase_key
from suchas.language.lexicon import FUNCTION_WORDS, zipf
from suchas.language.phrases import is_passing, noun_phrases, roles, spell
from suchas.terms import abbreviations

LONGEST = 5
_CANDIDATES = pa.schema({"key": pa.string(), "spelling": pa.string(), "seen": pa.int64(), "whole": pa.int64()})
_CONTEXTS = pa.schema({"key": pa.string(), "word": pa.string()})


def is_wordlike(word: str) -> bool:
    """Not an address, a number, a formula or a run of scanning noise."""
    return len(word) <= 40 and "@" not in word and ("/" not in word or is_slashed(word)) and not word.startswith("www.")


def uncapitalised(word: str) -> str:
    """The first word of a sentence as it would stand elsewhere, if it is an ordinary word."""
    return word.lower() if word[1:].islower() and zipf(word.partition("-")[0]) > 0 else word


def collect_candidates(shard: Shard, tagging: Tagging, folder: Path) -> list[tuple[str, str, str]]:
    """Write the shard's candidates and context words into `folder`, and return its abbreviations."""
    settings = tagging.name, tagging.cue, tagging.sample
    files, definitions = shard.kept("candidates", settings, lambda: (_phrases(shard, tagging), _definitions(shard)))
    for name, content in files.items():
        (folder / f"{name}-{shard.number}.parquet").write_bytes(content)
    return definitions


def _phrases(shard: Shard, tagging: Tagging) -> dict[str, bytes]:
    seen: Counter[tuple[str, ...]] = Counter()
    whole: Counter[tuple[str, ...]] = Counter()
    contexts: set[tuple[tuple[str, ...], str]] = set()
    for sentence in tagging.sentences(shard):
        words, tags = sentence.words, sentence.tags
        if tags[0] not in ("NNP", "NNPS") and not (len(words) > 1 and words[1].istitle()):
            words = [uncapitalised(words[0]), *words[1:]]
        for start, end, is_whole in _candidates(sentence):
            phrase = tuple(words[start:end])
            seen[phrase] += 1
            if is_whole:
                whole[phrase] += 1
                if end - start > 1:
                    beside = (at for at in (start - 1, end) if 0 <= at < len(words) and tags[at][0] in "NJV")
                    contexts.update((phrase, words[at].lower()) for at in beside)
    keys = {phrase: phrase_key(phrase) for phrase in seen if all(map(is_wordlike, phrase))}
    columns = [list(keys.values()), list(map(spell, keys)), [seen[p] for p in keys], [whole[p] for p in keys]]
    candidates = _parquet(pa.table(columns, schema=_CANDIDATES))
    pairs = [(keys[phrase], word) for phrase, word in contexts if phrase in keys and word not in FUNCTION_WORDS]
    columns = [[key for key, _ in pairs], [word for _, word in pairs]]
    return {"candidates": candidates, "contexts": _parquet(pa.table(columns, schema=_CONTEXTS))}


def _parquet(table: pa.Table) -> bytes:
    pq.write_table(table, content := io.BytesIO())
    return content.getvalue()


def _definitions(shard: Shard) -> list[tuple[str, str, str]]:
    table = shard.sentences("words")
    defining = table.filter(pc.match_substring_regex(table["words"], abbreviations.CUE)).to_pydict()
    return [
        (document, short, expansion)
        for document, line in zip(defining["document"], defining["words"], strict=True)
        for short, expansion in abbreviations.find_definitions(line.split(" "))
    ]


def _candidates(sentence: Sentence) -> Iterator[tuple[int, int, bool]]:
    """Each ending of each noun phrase, and whether nothing but passing modifiers stands before it."""
    words, tags = sentence.words, sentence.tags
    previous = (-2, -2)
    for start, end in noun_phrases(roles(words, tags)):
        core = start
        while core < end - 1 and is_passing(words[core], tags[core]):
            core += 1
        for first in range(max(start, end - LONGEST), end):
            if words[first][0].isalnum() and (len(words[first]) > 1 or end - first > 1):
                yield first, end, first == core
        if previous[1] == start - 1 and words[start - 1] == "of" and end - previous[0] <= LONGEST:
            yield previous[0], end, True  # "part of speech"
        previous = (core, end)
