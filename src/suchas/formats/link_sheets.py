"""A taxonomy in a table: one row a pair, or one column a level."""

import re
from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

from suchas.corpus.grids import TOP_ROWS, Cells, plain_name
from suchas.formats.assembly import Assembly
from suchas.formats.outline import ways_down
from suchas.formats.sheets import Row, Sheet, read_sheets
from suchas.model.errors import SuchasError
from suchas.model.table import Table
from suchas.model.taxonomy import Taxonomy

_LEVEL = re.compile(r"(?:level|l|tier|category)(\d{1,3})(?:term)?")
_NUMBER = re.compile(r"[\d.,%-]*")
_PAIR = ("narrower", "broader")
_OPTIONAL = ("confidence", "basis", "documents", "instance", "status", "id")


def levels_table(taxonomy: Taxonomy) -> Table:
    ways = [[concept.label for concept in way] for way in ways_down(taxonomy)]
    depth = max(map(len, ways), default=1)
    return Table([f"Level {n}" for n in range(1, depth + 1)], (way + [""] * (depth - len(way)) for way in ways))


def sheet_taxonomy(path: Path) -> Taxonomy:
    sheets = read_sheets(path, ["narrower", "broader", "level 1", "level 2", "level 1 term"])
    for sheet in sheets:
        # Terms may be called "level 1" or "narrower", so the header that comes first decides.
        for count in range(1, TOP_ROWS + 1):
            top = Sheet(sheet.name, sheet.rows[:count])
            if top.under(_PAIR) is not None:
                return _from_pairs(sheet.under(_PAIR, _OPTIONAL) or [], path)
            if _under_levels(top) is not None:
                return _from_levels(_under_levels(sheet) or [])
    return _without_header(max(sheets, key=lambda sheet: len(sheet.rows)).body(), path)


def _from_pairs(rows: Sequence[Row], path: Path) -> Taxonomy:
    found = Assembly()
    ids = {row["id"] for row in rows} - {""}
    by_id = any(row["broader"] for row in rows) and all(row["broader"] in ids for row in rows if row["broader"])
    for row in rows:
        if row["status"].lower() in ("rejected", "implied") or not (row["narrower"] or row["broader"]):
            continue
        if not row["narrower"]:
            raise SuchasError(f'{path}, row {row.number}: "{row["broader"]}" has no narrower term. Fill in the cell.')
        concept = found.concept((by_id and row["id"]) or row["narrower"])
        concept.label = row["narrower"]
        concept.instance |= row["instance"].lower() in ("yes", "true")
        if row["broader"]:
            confidence = _number(row["confidence"])
            confidence = confidence if confidence is not None and 0 <= confidence <= 1 else 1.0
            found.link(
                concept.id, row["broader"], confidence, row["basis"].lower(), int(_number(row["documents"]) or 0)
            )
    return found.taxonomy()


def _number(text: str) -> float | None:
    found = re.fullmatch(
        r"(\d{1,12}(?:\.\d+)?(?:e[-+]?\d\d?)?) ?(%?)", normalize("NFKC", text).lower().replace(",", ".")
    )
    return float(found[1]) / (100 if found[2] else 1) if found else None


def _under_levels(sheet: Sheet) -> list[list[str]] | None:
    for at, (_, header) in enumerate(sheet.rows[:TOP_ROWS]):
        named = ((_LEVEL.fullmatch(plain_name(cell)), place) for place, cell in enumerate(header))
        levels = sorted((int(level[1]), place) for level, place in named if level)
        # "L1" and "L2" may be terms, so a header has the first level and says "level", or stands first.
        if levels and levels[0][0] <= 1 and ("level" in header[levels[0][1]].lower() or (at == 0 and len(levels) > 1)):
            below = [cells + [""] * len(header) for _, cells in sheet.rows[at + 1 :]]
            return [[cells[place] for _, place in levels] for cells in below]
    return None


def _from_levels(rows: list[list[str]]) -> Taxonomy:
    """An empty cell at the start of a row repeats the one above it."""
    found, way = Assembly(), list[str]()
    for cells in filter(any, rows):
        first = next(at for at, cell in enumerate(cells) if cell)
        way = (way + [""] * first)[:first] + cells[first:]
        labels = list(filter(None, way))
        found.concept(labels[0])
        for broader, narrower in zip(labels, labels[1:], strict=False):  # noqa: RUF007
            if narrower != broader:  # sheets pad short branches by repeating the last term
                found.link(narrower, broader)
    return found.taxonomy()


def _without_header(rows: list[Cells], path: Path) -> Taxonomy:
    columns = list(zip(*(cells for _, cells in rows), strict=True))
    if len(columns) > 2:  # row numbers or scores beside the pairs
        columns = [column for column in columns if not all(map(_NUMBER.fullmatch, column))]
    if len(columns) > 1 and columns[0].count("") * 3 > len(rows):
        return _from_levels([list(cells) for cells in zip(*columns, strict=True)])
    half_a_header = any(plain_name(column[0]) in _PAIR for column in columns)
    if len(columns) != 2 or half_a_header:
        raise SuchasError(
            f"{path} is not a table of pairs: it begins with {', '.join(column[0][:40] for column in columns[:8])}. "
            'Write "narrower" and "broader" above two columns, or "Level 1", "Level 2" and so on above each.'
        )
    pairs = zip(rows, *columns, strict=True)
    return _from_pairs([Row(number, {"narrower": low, "broader": high}) for (number, _), low, high in pairs], path)
