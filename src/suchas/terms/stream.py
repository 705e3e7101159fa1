"""Find many phrases in untagged text at once, with arrays in place of a loop over words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from suchas.language.keys import word_key
from suchas.runtime.files import hash64

Integers = npt.NDArray[np.int64]
BOUNDARY = "\n"  # stands as a word between sentences
_MIXER = 0x2545F4914F6CDD1D


@lru_cache(maxsize=300_000)
def _hashes(word: str) -> tuple[int, ...]:
    key = word_key(word)
    return tuple(map(hash64, key.split(" "))) if key else ()


class WordStream:
    """The words of many sentences in a row, each as its number in `vocabulary`."""

    def __init__(self, sentences: pa.ChunkedArray) -> None:
        lists = pc.split_pattern(pc.binary_join_element_wise(BOUNDARY, sentences, " "), " ")
        ending = pa.array([BOUNDARY] * 4)  # so that looking a few words ahead never leaves the array
        encoded = pa.concat_arrays([pc.list_flatten(lists).combine_chunks(), ending]).dictionary_encode()
        self.vocabulary: list[str] = encoded.dictionary.to_pylist()
        self.words: Integers = encoded.indices.to_numpy().astype(np.int64)
        self.sentence: Integers = np.cumsum(self.each(BOUNDARY.__eq__)) - 1

    def each(self, describe: Callable[[str], Any], dtype: npt.DTypeLike = bool) -> npt.NDArray[Any]:
        """`describe(word)` for every word of the stream, worked out once for each distinct word."""
        return np.fromiter(map(describe, self.vocabulary), dtype, len(self.vocabulary))[self.words]

    def pieces(self) -> tuple[Integers, Integers]:
        """The hash of each piece of each word's key, and the position of its word."""
        hashes = list(map(_hashes, self.vocabulary))
        sizes = np.fromiter(map(len, hashes), np.int64, len(hashes))
        flat = np.fromiter((piece for word in hashes for piece in word), np.int64)
        counts = sizes[self.words]
        position = np.repeat(np.arange(len(counts)), counts)
        within = np.arange(len(position)) - (np.cumsum(counts) - counts)[position]
        return flat[(np.cumsum(sizes) - sizes)[self.words[position]] + within], position


@dataclass(frozen=True)
class Occurrences:
    """Phrase number `phrase[i]` covers the words from `start[i]` up to `end[i]`."""

    phrase: Integers
    start: Integers
    end: Integers

    def take(self, which: npt.NDArray[Any]) -> "Occurrences":
        return Occurrences(self.phrase[which], self.start[which], self.end[which])

    def outermost(self) -> "Occurrences":
        """In reading order, without those that begin inside an earlier or longer one."""
        ordered = self.take(np.argsort((self.start << 8) - (self.end - self.start), kind="stable"))
        reached = np.maximum.accumulate(ordered.end)
        longest = ordered.take(ordered.end > np.concatenate([[0], reached])[:-1])
        # Of two that overlap, keep the later: the head of a phrase is at its end.
        return longest.take(longest.end <= np.concatenate([longest.start, [1 << 62]])[1:])


@dataclass(frozen=True)
class PhraseIndex:
    """The keys to look for: in memory, or in a file that every worker maps into memory."""

    table: Integers | Path

    @classmethod
    def write(cls, keys: Sequence[str], folder: Path) -> "PhraseIndex":
        np.save(folder / "phrases.npy", np.asarray(cls.of(keys).table))
        return cls(folder / "phrases.npy")

    @classmethod
    def of(cls, keys: Sequence[str]) -> "PhraseIndex":
        numbers: dict[int, int] = {}
        hash_of = lru_cache(maxsize=None)(hash64)
        for number, key in enumerate(keys):
            value = 0
            for piece in key.split(" "):
                value = (value * _MIXER + hash_of(piece)) & 0xFFFFFFFFFFFFFFFF
                numbers.setdefault(value, -1)  # only the beginning of a key
            numbers[value] = number
        values = np.fromiter(numbers, np.uint64, len(numbers)).view(np.int64)
        order = np.argsort(values)
        return cls(np.stack([values[order], np.fromiter(numbers.values(), np.int64)[order]]))

    def find(self, stream: WordStream) -> Occurrences:
        """Every occurrence, nested ones too, that begins and ends with a whole word."""
        values, numbers = np.load(self.table, mmap_mode="r") if isinstance(self.table, Path) else self.table
        hashes, position = stream.pieces()
        edge = np.concatenate([[True], position[1:] != position[:-1], [True]])
        first = np.flatnonzero(edge[:-1]) if len(values) else position[:0]
        value, length = np.zeros(len(first), np.int64), 0
        found = [(first[:0], first[:0], first[:0])]
        while len(first):
            value = value * _MIXER + hashes[first + length]
            length += 1
            distinct = pa.array(value).dictionary_encode()
            slot = np.searchsorted(values[:-1], distinct.dictionary.to_numpy())[distinct.indices.to_numpy()]
            alive = values[slot] == value
            first, value, number = first[alive], value[alive], numbers[slot[alive]]
            whole = (number >= 0) & edge[first + length]
            found.append((number[whole], position[first[whole]], position[first[whole] + length - 1] + 1))
        return Occurrences(*(np.concatenate(column) for column in zip(*found, strict=True)))
