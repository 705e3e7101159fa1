"""A whole tree against a collection's two model-labelled reference trees, by the scorer that lies beside DATA."""

import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean

import suchas

NAMES = ["animals", "astronomy", "chemistry", "kubernetes", "geology", "ecommerce"]
Figures = dict[str, float]


def text_of(name: str, data: Path) -> Path:
    if name == "animals":
        return data / "corpora" / "demo" / "animals.jsonl.zst"
    return data / ("domains" if name in NAMES else "collections") / f"{name}.tar.gz"


def built(name: str, data: Path, work: Path) -> suchas.Project:
    """WORK keeps it."""
    project = suchas.Project(work / name)
    if not project.runs:
        project.build([text_of(name, data)])
    return project


def score(name: str, taxonomy: suchas.ProjectTaxonomy, data: Path, references: Path | None = None) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        tables = [Path(folder, f"{table}.tsv") for table in ("links", "terms")]
        for path in tables:
            taxonomy.export(path, table=path.stem)
        command = [sys.executable, data.parent / "tools" / "score.py", references or data / "references", name, *tables]
        words = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()[1:]
    return dict(zip(words[::2], map(float, words[1::2]), strict=True))


def print_table(rows: Mapping[str, Figures]) -> None:
    columns = list(next(iter(rows.values())))
    means = {column: fmean(row[column] for row in rows.values()) for column in columns}
    print("| | " + " | ".join(columns) + " |")
    for name, row in {**rows, "mean": means}.items():
        print(f"| {name} | " + " | ".join(f"{round(row[column], 3):,g}" for column in columns) + " |", flush=True)
