"""suchas export"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from suchas.cli import options
from suchas.cli.output import notify
from suchas.formats.iris import BASE_IRI
from suchas.project.project import Project

_FILE = (
    "Its extension names the format: .ttl, .rdf, .jsonld (SKOS), .owl, .obo, .xlsx, .csv, .tsv, .json, .graphml, "
    ".dot, .md, .html, or .txt (synonyms for Solr and Elasticsearch)."
)


class _Choices:
    table: Annotated[
        str | None,
        Option(
            metavar="NAME", help="links, pairs, terms, patterns, evidence, synonyms or decisions.", show_default="links"
        ),
    ]
    layout: Annotated[
        str | None, Option(metavar="pairs|levels", help="One row a link, or one column a level.", show_default="pairs")
    ]
    max_depth: Annotated[int | None, Option(min=0, metavar="N", help="Keep only N levels below the top.")]
    single_parent: Annotated[bool, Option("--single-parent", help="Keep only the surest link upward.")] = False
    accepted_only: Annotated[bool, Option("--accepted-only", help="Keep only accepted and imported links.")] = False
    evidence: Annotated[bool, Option("--evidence", help="Quote the documents: sentences and definitions.")] = False
    proposals: Annotated[bool, Option("--proposals", help="Keep only what `suchas extend` proposes.")] = False
    base_iri: Annotated[
        str | None,
        Option(metavar="IRI", help="What each IRI begins with.", show_default=f"the release's, or {BASE_IRI}"),
    ]
    force: options.Force = False


@options.taking(options.View, _Choices)
def export(
    file: Annotated[Path, Argument(help=_FILE)], folder: options.ProjectFolder = options.DEFAULT_PROJECT, **given: Any
) -> None:
    """Write the taxonomy, or one of its tables, to a file."""
    from suchas.exporting.export import FORMATS

    Project(folder).taxonomy().export(file, **given)
    notify(f"Wrote {file} as {FORMATS[file.suffix.lower()]}.")
