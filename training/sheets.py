"""Sheets to label, without scores, and the files that keep the verdicts. labels/README.md has the guideline."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from suchas.model.draft import Evidence

LABELS = Path(__file__).with_name("labels")
VERDICTS = "ynvb"


class Label(NamedTuple):
    corpus: str
    narrower: str
    broader: str
    source: str  # the document whose sentence was shown, if any
    verdict: str = ""


def read_labels(path: Path) -> list[Label]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return [Label(**row) for row in csv.DictReader(file, delimiter="\t")]


def write_labels(labels: Iterable[Label], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([Label._fields, *labels])


def excerpt(evidence: Evidence) -> str:
    """The sentence around the two terms, with the middle of a long list cut."""
    first, second = sorted([evidence.narrower_span, evidence.broader_span])
    text, start, end = evidence.sentence, max(first[0] - 40, 0), second[1] + 35
    if second[0] - first[1] > 110:
        return f"{text[start : first[1] + 60]} … {text[second[0] - 35 : end]}"
    return text[start:end]


def write_sheet(path: Path, rows: Sequence[tuple[Label, str]]) -> None:
    """`path` shows each row's text under a number. Its verdicts go in PATH.verdicts, as `12y`, parted by spaces."""
    write_labels((label for label, _ in rows), path.with_suffix(".rows"))
    path.write_text("".join(f"{number} {text}\n" for number, (_, text) in enumerate(rows, 1)), "utf-8")


def read_verdicts(path: Path) -> list[Label]:
    verdicts = {int(word[:-1]): word[-1] for word in path.with_suffix(".verdicts").read_text("utf-8").split()}
    rows = read_labels(path.with_suffix(".rows"))
    if set(verdicts) != set(range(1, len(rows) + 1)) or not set(verdicts.values()) <= set(VERDICTS):
        raise SystemExit(f"{path}: each of its {len(rows)} rows needs one verdict of {VERDICTS}.")
    return [row._replace(verdict=verdicts[number]) for number, row in enumerate(rows, 1)]
