"""A list of terms: one a line, or a column of a sheet."""

import re
from pathlib import Path

from suchas.corpus.grids import WORKBOOKS, plain_name
from suchas.formats.sheets import OTHER_NAMES, Sheet, read_sheets
from suchas.model.errors import SuchasError

_BULLET = re.compile(r"^(?:[-*•]|\d{1,5}[.)]) ")
_NUMBER = re.compile(r"[\d.,%-]*")


def read_terms(path: Path) -> list[str]:
    """Each term once, in the order and spelling given."""
    # In a plain list a comma belongs to its term: "beans, dried".
    table = path.suffix.lower() in (".csv", *WORKBOOKS)
    sheets = read_sheets(path, ["term"], "\t;,|" if table else "\t")
    terms = next((terms for terms in map(_headed, sheets) if terms is not None), None)
    if terms is None:
        terms = _only_column(max(sheets, key=lambda sheet: len(sheet.rows)), path)
    if not terms:
        raise SuchasError(f"{path} holds no terms. Write one on each line.")
    return list(dict.fromkeys(terms))


def _headed(sheet: Sheet) -> list[str] | None:
    for at, (number, cells) in enumerate(sheet.rows[:10]):
        if any(plain_name(cell) in ("term", *OTHER_NAMES["term"]) for cell in cells):
            above = [row for row in sheet.rows[:at] if not row[1][0].startswith("#")]
            filled, plain = sum(map(bool, cells)), {"term", "terms"}.intersection(map(plain_name, cells))
            # "name" or "concept" further down a list is one of its terms.
            titled = len(above) == 1 and plain and (filled > 1 or above[0][0] < number - 1)
            if titled or all(sum(map(bool, others)) < filled for _, others in above):
                return [row["term"] for row in Sheet(sheet.name, sheet.rows[at:]).under(["term"]) or ()]
    return None


def _only_column(sheet: Sheet, path: Path) -> list[str]:
    rows = [cells for _, cells in sheet.body()]
    if len(rows) == 1:
        return rows[0]
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    if len(columns) > 1:
        columns = [column for column in columns if not all(map(_NUMBER.fullmatch, column))]
    if len(columns) > 1:
        raise SuchasError(
            f"{path} has several columns, beginning with {', '.join(column[0] for column in columns[:8])}. "
            'Write "term" above the one that holds the terms.'
        )
    terms = columns[0] if columns else []
    return [_BULLET.sub("", term) for term in terms] if sum(map(bool, map(_BULLET.match, terms))) > 1 else terms
