"""What an export must never replace."""

import glob
import os
from pathlib import Path

from suchas.corpus.own_files import is_export
from suchas.model.errors import SuchasError
from suchas.project.sheets import has_untaken_verdicts
from suchas.store import runs
from suchas.store.database import connect


def refuse_overwriting(database: Path, path: Path) -> None:
    if not path.is_file():
        return
    if _is_input(database, path):
        raise SuchasError(f"{path} is one of the project's inputs, and stays as it is. Choose another name.")
    if path.suffix.lower() in (".xlsx", ".csv", ".tsv") and has_untaken_verdicts(database, path):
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
