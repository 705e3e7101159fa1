"""suchas text"""

import io
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from suchas.cli import options
from suchas.cli.output import console, printable
from suchas.model.document import Columns, Document

if TYPE_CHECKING:
    from suchas.corpus.inputs import InputFile


def text(
    inputs: Annotated[
        list[str], Argument(metavar="INPUT...", help="Files, folders, globs or archives, or - for standard input.")
    ],
    text_columns: options.TextColumns = None,
    id_column: options.IdColumn = None,
    as_json: options.Json = False,
) -> None:
    """Print the text as it is read, a paragraph a line. With --json, a record a line."""
    from suchas.corpus import isolation
    from suchas.corpus.inputs import InputFile, find_files

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    paths = [given for given in inputs if given != "-"]
    files, columns = find_files(paths) if paths else [], Columns(tuple(text_columns or ()), id_column)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if "-" in inputs:
            files.append(InputFile("standard-input", Path(scratch, "input")))
            with files[-1].path.open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        try:
            printed = sum(_print_file(file, columns, Path(scratch), as_json) for file in files)
        finally:
            isolation.stop()
    if not printed:
        raise Exit(1)


def _print_file(file: "InputFile", columns: Columns, scratch: Path, as_json: bool) -> bool:
    from suchas.corpus.cleaning import paragraphs
    from suchas.corpus.english import is_english
    from suchas.corpus.files import document_name, place_name, read_file
    from suchas.corpus.readers import Choice, Failure

    errors, last, skipped = console(stderr=True), None, False
    for item in read_file(file.path, columns, scratch):
        if isinstance(item, Choice):
            errors.print(printable(f"{file.name}: {item.text}."))
        elif not isinstance(item, Document):
            reason, skipped = item.error if isinstance(item, Failure) else item.reason, True
            errors.print(printable(f"Skipped {place_name(file.name, item.name)}: {reason}."), style="yellow")
        elif lines := [paragraph for _, paragraph in paragraphs(item.text)]:
            name, english = document_name(file.name, item.id), is_english(item.text)
            if as_json:
                about = {"id": name, "title": item.title, "year": item.year, "keywords": item.keywords}
                print(json.dumps(about | {"english": english, "text": "\n\n".join(lines)}))
            else:
                warning = "" if english else " (not in English, so a build skips it)"
                heading = [f"==> {' '.join(name.split())}{warning} <=="] if name != last or warning else []
                print(printable("\n\n".join(heading + lines)), end="\n\n")
            last = name
    if last is None and not skipped:
        errors.print(printable(f"Skipped {file.name}: it holds no text."), style="yellow")
    return last is not None
