"""suchas tag"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from suchas.cli import options
from suchas.cli.output import count, notify
from suchas.model.document import Columns, Document
from suchas.model.errors import SuchasError
from suchas.project.project import Project


def tag(
    inputs: options.Texts,
    folder: options.ProjectFolder = options.DEFAULT_PROJECT,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write .xlsx, .csv, .tsv or .jsonl instead.")
    ] = None,
    force: options.Force = False,
    text_columns: options.TextColumns = None,
    id_column: options.IdColumn = None,
    roots: options.Roots = None,
    min_confidence: options.MinConfidence = None,
    # As in every command that reads. Here it is the default.
    as_json: Annotated[bool, Option("--json", hidden=True)] = False,
) -> None:
    """Print the concepts in each document, as JSON Lines: document, concept, label, count, path."""
    from suchas.corpus.documents import read_documents
    from suchas.exporting.tags import write_lines

    taxonomy = Project(folder).taxonomy(roots=roots or (), min_confidence=min_confidence)

    def documents() -> Iterator[Document]:
        read, last = 0, None
        for document in read_documents(inputs, Columns(tuple(text_columns or ()), id_column), notify, folder):
            read, last = read + (document.id != last), document.id
            yield document
        if not read:
            raise SuchasError("No document could be read, so nothing was tagged.")
        notify(f"Read {count(read, 'document')}.")

    if output:
        taxonomy.export_tags(taxonomy.tag_all(documents()), output, [given for given in inputs if given != "-"], force)
        notify(f"Wrote {output}.")
    else:
        write_lines(taxonomy.tag_all(documents()), sys.stdout)
