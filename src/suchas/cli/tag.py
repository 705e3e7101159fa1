"""suchas tag"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from suchas.cli import options
from suchas.cli.output import count, notify
from suchas.model.document import Columns, Document, Tag
from suchas.model.errors import SuchasError
from suchas.project.project import Project

_NAMED = 20  # on a terminal


def tag(
    inputs: options.Texts,
    folder: options.ProjectFolder = options.DEFAULT_PROJECT,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write .xlsx, .csv, .tsv or .jsonl instead.")
    ] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Give only the N concepts that a document is most about.")
    ] = None,
    force: options.Force = False,
    text_columns: options.TextColumns = None,
    id_column: options.IdColumn = None,
    roots: options.Roots = None,
    min_confidence: options.MinConfidence = None,
    # As in every command that reads. Here it is the default.
    as_json: Annotated[bool, Option("--json", hidden=True)] = False,
) -> None:
    """Say which concepts each document is about.

    It prints JSON Lines with document, concept, label, count, path and score, the best score first.
    """
    from suchas.corpus.documents import read_documents
    from suchas.exporting.tags import write_lines

    taxonomy = Project(folder).taxonomy(roots=roots or (), min_confidence=min_confidence)
    tagged: dict[str, bool] = {}

    def documents() -> Iterator[Document]:
        for document in read_documents(inputs, Columns(tuple(text_columns or ()), id_column), notify, folder):
            tagged.setdefault(document.id, False)
            yield document
        if not tagged:
            raise SuchasError("No document could be read, so nothing was tagged.")

    def tags() -> Iterator[Tag]:
        for found in taxonomy.tag_all(documents(), top):
            tagged[found.document] = True
            yield found

    if output:
        taxonomy.export_tags(tags(), output, [given for given in inputs if given != "-"], force)
    else:
        write_lines(tags(), sys.stdout)
    notify(f"Read {count(len(tagged), 'document')}.")
    if untagged := [name for name, has_tags in tagged.items() if not has_tags]:
        named = untagged[:_NAMED] if sys.stderr.isatty() else untagged
        more = f" and {len(untagged) - len(named):,} more, which `2> FILE` lists" * (named != untagged)
        notify(f"{count(len(untagged), 'document')} got no tag: {', '.join(named)}{more}.")
    if output:
        notify(f"Wrote {output}.")
