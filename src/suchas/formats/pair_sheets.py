"""A table with a row for each link or concept, whose parent column holds names, ids or paths."""

import re
from collections.abc import Container, Sequence
from pathlib import Path
from unicodedata import normalize

from suchas.formats.assembly import Assembly
from suchas.formats.entries import listed, synonyms_in
from suchas.formats.sheets import Row, Sheet
from suchas.formats.ways import Way, path_separator, taxonomy_of_ways
from suchas.model.errors import SuchasError
from suchas.model.taxonomy import Taxonomy

PAIR = ("narrower", "broader")
OPTIONAL = ("id", "broader id", "definition", "confidence", "basis", "documents", "instance", "status", "accepted")
_NO_PARENT = frozenset(["", "-", "–", "—", "none", "(none)", "null", "n/a", "#n/a"])
_NO_ID = _NO_PARENT | {"0", "0.0", "-1", "root", "na", "nan"}


def pairs_taxonomy(rows: Sequence[Row], synonyms: Sequence[int], sheet: Sheet, path: Path) -> Taxonomy:
    rows = [
        row
        for row in rows
        if row["status"].lower() not in ("rejected", "implied") and (row["narrower"] or row["broader"])
    ]
    for row in rows:
        if not row["narrower"]:
            raise SuchasError(f'{path}, row {row.number}: "{row["broader"]}" has no narrower term. Fill in the cell.')
    found = Assembly()
    if ids := _ids_of_parents(rows, sheet, path):
        parents = _parents_by_id(rows, ids, found, sheet, path)
    elif not rows or rows[0]["basis"] or not (arrow := path_separator([row["broader"] for row in rows])):
        ids, parents = _by_name(rows, sheet)
    else:
        steps = ((*filter(None, arrow.split(row["broader"])), row["narrower"]) for row in rows)
        return taxonomy_of_ways(
            [
                Way(labels, row["id"], "", synonyms_in(row.whole, synonyms, sheet), row["definition"])
                for labels, row in zip(steps, rows, strict=True)
            ]
        )
    for row, id, above in zip(rows, ids, parents, strict=True):
        concept = found.concept(id)
        concept.label = row["narrower"]
        concept.instance |= row["instance"].lower() in ("yes", "true")
        found.describe(id, synonyms_in(row.whole, synonyms, sheet), row["definition"])
        confidence = _number(row["confidence"])
        confidence = confidence if confidence is not None and 0 <= confidence <= 1 else 1.0
        for parent in above:
            found.link(id, parent, confidence, row["basis"].lower(), int(_number(row["documents"]) or 0))
    return found.taxonomy()


def _ids_of_parents(rows: Sequence[Row], sheet: Sheet, path: Path) -> list[str]:
    """Each row's id, if that is what the parents are given by. Their column is known by what it holds."""
    cells = {cell for row in rows if (cell := row["broader id"] or row["broader"]).lower() not in _NO_ID}
    labels, named = [row["narrower"] for row in rows], [row["id"] for row in rows]

    def covered(column: list[str]) -> int:
        values = set(column)
        return sum(values.issuperset(_references(cell, values, sheet)) for cell in cells)

    columns = [[row.whole[at] for row in rows] for at in range(min((len(row.whole) for row in rows), default=0))]
    keys = [ids for ids in columns if all(ids) and len(set(ids)) == len(set(zip(ids, labels, strict=True)))]
    parents = [[row[name] for row in rows] for name in ("broader", "broader id")]
    best = max((ids for ids in [named, *keys] if ids not in parents), key=covered, default=named)
    by_name = 0 if any(row["broader id"] for row in rows) else covered(labels)
    if covered(best) > by_name and (best is named or covered(best) * 2 > len(cells)):
        return best
    numbers = all(_as_id(cell).isdigit() for cell in cells)
    if not by_name and any(named) and (any(parents[1]) or numbers):
        return named
    if not by_name and len(cells) > 1 and numbers:
        raise SuchasError(
            f"{path}: the parents are numbers, such as {min(cells)}, and no column gives each row's own. "
            'Add a column "id", or write the names of the parents.'
        )
    return []


def _references(cell: str, ids: Container[str], sheet: Sheet) -> list[str]:
    """A cell may list several ids."""
    if cell in ids:
        return [cell]
    return [name if name in ids else _as_id(name) for name in listed(cell, sheet)] or [cell]


def _as_id(cell: str) -> str:
    """A data frame writes 10 as 10.0, and a spreadsheet may write it as 1.0E+01."""
    number = _number(cell)
    return str(int(number)) if number is not None and number.is_integer() else cell


def _parents_by_id(rows: Sequence[Row], ids: list[str], found: Assembly, sheet: Sheet, path: Path) -> list[list[str]]:
    for at, row in enumerate(rows):
        ids[at] = ids[at] or row["narrower"]
        if ids[at] in found.concepts and (other := found.concepts[ids[at]].label) != row["narrower"]:
            raise SuchasError(
                f'{path}, row {row.number}: "{row["narrower"]}" has the id {ids[at]}, and so has "{other}". '
                "Give each its own."
            )
        found.concept(ids[at]).label = row["narrower"]
    for row in rows:
        if row["broader id"] not in found.concepts and row["broader id"].lower() not in _NO_ID and row["broader"]:
            found.concept(row["broader id"]).label = row["broader"]
    known = found.concepts
    cells = (row["broader id"] or row["broader"] for row in rows)
    parents = [
        [parent for parent in _references(cell, known, sheet) if parent != id]
        if cell in known or cell.lower() not in _NO_ID
        else []
        for cell, id in zip(cells, ids, strict=True)
    ]
    by_label = {concept.label: id for id, concept in known.items()}
    parents = [[each if each in known else by_label.get(each, each) for each in above] for above in parents]
    unknown = {each: row for row, above in zip(rows, parents, strict=True) for each in above if each not in known}
    # A branch that was cut from a larger table has no top of its own, and one parent outside.
    if len(unknown) > 1 or (unknown and not all(parents)):
        parent, row = next(iter(unknown.items()))
        raise SuchasError(
            f'{path}, row {row.number}: the parent of "{row["narrower"]}" is {parent}, and no row has that id. '
            "Correct it, or empty the cell for a top concept."
        )
    return [[parent for parent in above if parent in known] for above in parents]


def _by_name(rows: Sequence[Row], sheet: Sheet) -> tuple[list[str], list[list[str]]]:
    """The table's ids count only if each goes with one name, since they may also number the links."""
    ids, both = {row["narrower"]: row["id"] for row in rows}, {(row["narrower"], row["id"]) for row in rows}
    if not all(ids.values()) or not len(both) == len(ids) == len(set(ids.values())):
        ids = {label: label for label in ids}
    parents = []
    for row in rows:
        names = [cell] if (cell := row["broader"]) else []
        if cell not in ids and not row["basis"]:  # suchas writes one parent a row, whatever it is called
            several = listed(cell, sheet, commas=False)
            names = [] if cell.lower() in _NO_PARENT else several if ids.keys() & several else names
        parents.append([ids.get(name, name) for name in names])
    return [ids[row["narrower"]] for row in rows], parents


def _number(text: str) -> float | None:
    found = re.fullmatch(
        r"(\d{1,12}(?:\.\d+)?(?:e[-+]?\d\d?)?) ?(%?)", normalize("NFKC", text).lower().replace(",", ".")
    )
    return float(found[1]) / (100 if found[2] else 1) if found else None
