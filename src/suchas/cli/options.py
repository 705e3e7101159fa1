"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

DEFAULT_PROJECT = Path("taxonomy")

ProjectFolder = Annotated[Path, Option("--project", "-p", metavar="DIR", help="The project's folder.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Workers = Annotated[int | None, Option(min=1, help="Processes to use.", show_default="all cores")]
Replace = Annotated[bool, Option("--replace", help="Go ahead even if this drops what the project held.")]
Model = Annotated[str | None, Option(help="A spaCy pipeline to tag with.", show_default="built in")]
Embeddings = Annotated[
    str | None,
    Option(metavar="DIR|none", help="A folder with the embedding model, or none.", show_default="fetched once"),
]
TextColumns = Annotated[
    list[str] | None, Option("--text-column", metavar="NAME", help="A table's column of text (repeatable).")
]
IdColumn = Annotated[str | None, Option(metavar="NAME", help="A table's column that names each document.")]
Roots = Annotated[list[str] | None, Option("--root", metavar="TERM", help="Keep only this branch (repeatable).")]
MaxConcepts = Annotated[int | None, Option(min=1, metavar="N", help="Keep only the N most important concepts.")]
MinConfidence = Annotated[float | None, Option(min=0, max=1, help="Keep only links at least this sure.")]


def given(**options: Any) -> dict[str, Any]:
    """The options that the user set."""
    return {name: value for name, value in options.items() if value is not None}
