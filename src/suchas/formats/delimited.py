"""TSV and CSV."""

import csv
from pathlib import Path

from suchas.model.table import Cell, Table


def write_delimited(table: Table, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",", lineterminator="\n")
        writer.writerow(table.header)
        writer.writerows(map(_as_text, row) for row in table.rows)


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
