"""Counts of pairs of numbers, in arrays."""

import numpy as np

from suchas.terms.stream import Integers


class Tally:
    """Entry `i` says that the pair (`first[i]`, `second[i]`) has `counts[i]`. Entries are in the order of the pairs."""

    def __init__(self, first: Integers, second: Integers, witnesses: Integers | None = None) -> None:
        """With `witnesses`, the occurrences of a pair that have the same witness count as one."""
        codes = first << 32 | second
        if witnesses is not None:
            order = np.lexsort((witnesses, codes))
            codes, witnesses = codes[order], witnesses[order]
            codes = codes[(np.diff(codes, prepend=-1) != 0) | (np.diff(witnesses, prepend=-1) != 0)]
        self._codes, self.counts = np.unique(codes, return_counts=True)

    @property
    def first(self) -> Integers:
        return self._codes >> 32

    @property
    def second(self) -> Integers:
        return self._codes & 0xFFFFFFFF

    def __getitem__(self, pairs: tuple[Integers, Integers]) -> Integers:
        codes = pairs[0] << 32 | pairs[1]
        slots = np.searchsorted(self._codes[:-1], codes)
        return np.where(self._codes[slots] == codes, self.counts[slots], 0)
