"""Sparse matrices with a row and a column for each term, so that nothing ever holds all pairs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
from scipy import sparse

Matrix = Any  # a scipy.sparse.csr_array, for which SciPy ships no types
Numbers = npt.NDArray[Any]
_BLOCK = 512


def matrix(rows: npt.ArrayLike, columns: npt.ArrayLike, values: npt.ArrayLike, shape: tuple[int, int]) -> Matrix:
    """Values in the same cell add up."""
    places = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return sparse.csr_array((np.broadcast_to(np.asarray(values, np.float32), places[0].shape), places), shape=shape)


def shares(weights: Matrix, prior: float = 1e-6) -> Matrix:
    """Each row over its sum, to which `prior` is added: little evidence then gives small shares."""
    return sparse.csr_array(sparse.diags_array(1 / (weights.sum(axis=1) + prior), dtype=np.float32) @ weights)


def strongest(weights: Matrix, count: int) -> Matrix:
    """The `count` largest cells of each row."""
    cells = weights.tocoo()
    order = np.lexsort((cells.col, -cells.data, cells.row))
    rows = cells.row[order]
    kept = order[(np.arange(len(rows)) - np.searchsorted(rows, rows) < count) & (cells.data[order] > 0)]
    return matrix(cells.row[kept], cells.col[kept], cells.data[kept], weights.shape)


def blocks(count: int) -> Iterator[slice]:
    return (slice(at, min(at + _BLOCK, count)) for at in range(0, count, _BLOCK))


def strongest_of_product(left: Matrix, right: Matrix, count: int) -> Matrix:
    right = right.tocsr()
    return sparse.vstack([strongest(left[block] @ right, count) for block in blocks(left.shape[0])], format="csr")


def nearest(closeness: Callable[[Numbers], Numbers], rows: Numbers, size: int, count: int) -> Matrix:
    """For each of `rows`, the `count` other terms that are closest."""
    count = min(count, size - 1)
    columns, values = [np.zeros((0, count), int)], [np.zeros((0, count))]
    for block in blocks(len(rows)) if count else ():
        close = closeness(rows[block])
        close[np.arange(len(close)), rows[block]] = -np.inf
        columns.append(np.argpartition(-close, count - 1, axis=1)[:, :count])
        values.append(np.take_along_axis(close, columns[-1], axis=1))
    return matrix(np.repeat(rows, count), np.concatenate(columns).ravel(), np.concatenate(values).ravel(), (size, size))


@dataclass(frozen=True)
class Candidates:
    """The pairs that are scored, in the order of their narrower terms."""

    narrower: Numbers
    broader: Numbers
    size: int

    @classmethod
    def of(cls, suggestions: list[Matrix], allowed: Callable[[Numbers, Numbers], Numbers]) -> "Candidates":
        size = suggestions[0].shape[0]
        cells = [suggestion.tocoo() for suggestion in suggestions]
        narrower, broader = np.divmod(
            np.unique(np.concatenate([c.row.astype(int) * size + c.col for c in cells])), size
        )
        kept = allowed(narrower, broader)
        return cls(narrower[kept], broader[kept], size)

    def __len__(self) -> int:
        return len(self.narrower)

    def matrix(self, values: npt.ArrayLike) -> Matrix:
        return matrix(self.narrower, self.broader, values, (self.size, self.size))

    def cells(self, weights: Matrix) -> Numbers:
        return _cells(weights.tocsr(), self.narrower, self.broader)

    def product(self, left: Matrix, right: Matrix) -> Numbers:
        """The candidates' cells of `left @ right`, which is never whole in memory."""
        left, right, values = left.tocsr(), right.tocsr(), np.zeros(len(self), np.float32)
        for block in blocks(self.size):
            part = slice(*np.searchsorted(self.narrower, [block.start, block.stop]))
            if part.stop > part.start:
                values[part] = _cells(left[block] @ right, self.narrower[part] - block.start, self.broader[part])
        return values

    def dots(self, left: Numbers, right: Numbers) -> Numbers:
        parts = (slice(at, at + 20_000) for at in range(0, len(self) or 1, 20_000))
        return np.concatenate([np.einsum("ij,ij->i", left[self.narrower[p]], right[self.broader[p]]) for p in parts])

    def best(self, values: Numbers) -> Numbers:
        """For each pair, the largest value among the pairs of its narrower term."""
        largest = np.full(self.size, -np.inf, np.float32)
        np.maximum.at(largest, self.narrower, values)
        return largest[self.narrower]

    def rank(self, values: Numbers) -> Numbers:
        """For each pair, how many pairs of its narrower term have a larger value."""
        _, levels = np.unique(-values, return_inverse=True)
        places = self.narrower * (len(self) + 1) + levels
        return np.asarray(np.searchsorted(np.sort(places), places) - np.searchsorted(self.narrower, self.narrower))


def _cells(weights: Matrix, rows: Numbers, columns: Numbers) -> Numbers:
    if not len(rows) or not weights.nnz:
        return np.zeros(len(rows), np.float32)
    if weights.shape[0] * weights.shape[1] <= 200 * len(rows):  # quicker than sorting a crowded matrix
        return np.asarray(weights.toarray()[rows, columns], np.float32)
    weights.sum_duplicates()
    return np.asarray(weights[rows, columns], np.float32)
