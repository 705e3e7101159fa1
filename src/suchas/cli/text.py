"""suchas text"""

import json

from typer import Exit

from suchas.cli import options
from suchas.cli.output import notify, printable
from suchas.model.document import Columns


def text(
    inputs: options.Texts,
    text_columns: options.TextColumns = None,
    id_column: options.IdColumn = None,
    as_json: options.Json = False,
) -> None:
    """Print the text as it is read, a paragraph a line. With --json, a record a line."""
    from suchas.corpus.cleaning import paragraphs
    from suchas.corpus.documents import read_documents
    from suchas.corpus.english import is_english

    last = None
    for document in read_documents(inputs, Columns(tuple(text_columns or ()), id_column), notify):
        if not (lines := [paragraph for _, paragraph in paragraphs(document.text)]):
            continue
        name, english = document.id, is_english(document.text)
        if as_json:
            about = {"id": name, "title": document.title, "year": document.year, "keywords": document.keywords}
            print(json.dumps(about | {"english": english, "text": "\n\n".join(lines)}))
        else:
            warning = "" if english else " (not in English, so a build skips it)"
            heading = [f"==> {' '.join(name.split())}{warning} <=="] if name != last or warning else []
            print(printable("\n\n".join(heading + lines)), end="\n\n")
        last = name
    if last is None:
        raise Exit(1)
