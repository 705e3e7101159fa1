"""suchas export"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from suchas.cli import options
from suchas.cli.output import console
from suchas.project.project import Project


def export(
    file: Annotated[Path, Argument(help="Its extension names the format: .tsv, .csv or .ttl (SKOS).")],
    folder: options.ProjectFolder = options.DEFAULT_PROJECT,
    table: Annotated[
        str | None, Option(help="links, pairs, terms, patterns or evidence.", show_default="links")
    ] = None,
    roots: options.Roots = None,
    max_concepts: options.MaxConcepts = None,
    min_confidence: options.MinConfidence = None,
) -> None:
    """Write the taxonomy, or one of its tables, to a file."""
    taxonomy = Project(folder).taxonomy(roots=roots or (), max_concepts=max_concepts, min_confidence=min_confidence)
    taxonomy.export(file, table=table)
    console(stderr=True).print(f"Wrote {file}.")
