"""CSV and TSV."""

import io
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from suchas.corpus.decoding import as_text
from suchas.corpus.grids import TOP_ROWS, Cells, plain_name, separated_rows
from suchas.corpus.readers import Item
from suchas.corpus.readers.records import KNOWN, documents
from suchas.model.document import Columns

_LONGEST_NAME = 6  # words


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Item]:
    return table_documents(separated_rows(as_text(stream), _names(columns)), columns)


def _names(columns: Columns) -> frozenset[str]:
    return KNOWN.union(map(plain_name, columns.text))


def table_documents(rows: Iterator[Cells], columns: Columns) -> Iterator[Item]:
    """The header is the row that has most known names, or else the first that is nearly as full as any."""
    if not (top := list(islice(rows, TOP_ROWS))):
        return
    names, filled = _names(columns), [sum(map(bool, cells)) for _, cells in top]

    def fit(at: int) -> tuple[bool, int]:
        cells = top[at][1]
        full = filled[at] * 2 > max(filled)
        worded = all(len(cell.split()) <= _LONGEST_NAME for cell in cells)
        return full, sum(plain_name(cell) in names for cell in cells) * (worded or not at)

    start = max(range(len(top)), key=fit)
    header = top[start][1]
    if not fit(start)[1] and any(len(cell.split()) > _LONGEST_NAME and cell.endswith(".") for cell in header):
        header, start = [""] * max(len(cells) for _, cells in top), start - 1  # there is none
    header = [
        name if plain_name(name) and name not in header[:at] else f"column {at + 1}" for at, name in enumerate(header)
    ]
    records = (
        (number, dict(zip_longest(header, cells[: len(header)], fillvalue="")))
        for number, cells in chain(top[start + 1 :], rows)
        if cells != header
    )
    yield from documents(records, columns, "row")
