"""Write a file for the user: whole or not at all, and never over an input or over verdicts."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from suchas.corpus.own_files import is_export, remember_export
from suchas.formats.delimited import write_delimited
from suchas.model.decisions import VERDICTS
from suchas.model.errors import SuchasError
from suchas.model.table import Table
from suchas.project.sheets import has_untaken_verdicts
from suchas.runtime.files import whole
from suchas.store import runs
from suchas.store.database import connect

SHEETS = (".xlsx", ".csv", ".tsv")


@contextmanager
def writing(database: Path, path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path`, which a later build then does not take for input."""
    try:
        _refuse_overwriting(database, path)
        with whole(path) as partial:
            yield partial
    except OSError as error:
        raise SuchasError(
            f"{path} cannot be written: {error.strerror}. Close it if it is open, or choose another place."
        ) from error
    with suppress(OSError):  # a project that is only readable can still be exported
        remember_export(database.parent, path)


def write_table(table: Table, path: Path, name: str) -> None:
    """A table of links gets an empty column that `suchas review` takes back."""
    reviewed = name in ("links", "pairs", "proposals")
    table = Table((*table.header, "verdict"), ((*row, "") for row in table.rows)) if reviewed else table
    if path.suffix.lower() == ".xlsx":
        from suchas.formats.workbook import write_workbook

        write_workbook(table, path, name, VERDICTS if reviewed else ())
    else:
        write_delimited(table, path)


def _refuse_overwriting(database: Path, path: Path) -> None:
    if not path.is_file():
        return
    if _is_input(database, path):
        raise SuchasError(f"{path} is one of the project's inputs, and stays as it is. Choose another name.")
    if path.suffix.lower() in SHEETS and has_untaken_verdicts(database, path):
        raise SuchasError(
            f"{path} holds verdicts that the project has not taken back. "
            f"Run `suchas review {path}` first, or choose another name."
        )


def _is_input(database: Path, path: Path) -> bool:
    with connect(database) as db:
        run = runs.last_run(db)
    if run is None:
        return False
    # A term list or a vocabulary is among a run's settings.
    named = [*run.inputs, *(value for value in run.settings.values() if isinstance(value, str))]
    if any(os.path.isfile(given) and path.samefile(given) for given in named):  # noqa: PTH113 (never raises)
        return True
    places = {Path(place).resolve() for given in run.inputs for place in [given, *glob.glob(given, recursive=True)]}  # noqa: PTH207
    ways = {path.resolve(), path.parent.resolve() / path.name}  # it may be a link
    inside = any(way in places or not places.isdisjoint(way.parents) for way in ways)
    return inside and not is_export(database.parent, path)
