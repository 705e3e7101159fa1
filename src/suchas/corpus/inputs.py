"""The files that the user's paths, folders and globs stand for."""

import glob
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from suchas.corpus.own_files import is_export, is_project_file
from suchas.model.errors import SuchasError


@dataclass(frozen=True, order=True)
class InputFile:
    """`name` is what evidence calls the file: the shortest ending of its path that is its own."""

    name: str
    path: Path


def find_files(inputs: Sequence[str], project: Path | None = None) -> list[InputFile]:
    """Each file once, in the order of their names. Hidden files and suchas's own are passed over."""
    own = project.resolve() if project else None
    paths: dict[Path, Path] = {}
    for given in inputs:
        start = Path(given).expanduser()
        matches = [start] if start.exists() else sorted(map(Path, glob.glob(str(start), recursive=True)))  # noqa: PTH207
        if not matches:
            raise SuchasError(f"{given}: there is no such file or folder. Check the path.")
        for match in matches:
            for path in _files_in(match) if match.is_dir() else [match]:
                if match == start == path or not (own and _is_own(own, path.resolve())):
                    paths.setdefault(path.resolve(), Path(os.path.abspath(path)))  # noqa: PTH100
    if not paths:
        raise SuchasError(f"{', '.join(inputs)}: there are no files there. Give a file or folder with text.")
    return sorted(InputFile(name, path) for path, name in _names(list(paths.values())).items())


def _is_own(project: Path, path: Path) -> bool:
    return is_project_file(project, path) or is_export(project, path)


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        # A project's folder may hold its inputs too.
        project = "project.db" in files or Path(parent, "cache", "run.lock").exists()
        folders[:] = [name for name in folders if not is_hidden(name) and not (project and name == "cache")]
        for path in (Path(parent, name) for name in files if not is_hidden(name)):
            if path.is_file() and not (project and _is_own(Path(parent).resolve(), path.resolve())):
                yield path


def is_hidden(name: str) -> bool:
    """With what Office, Windows and macOS leave beside people's files."""
    return name.startswith((".", "~$")) or name in ("Thumbs.db", "desktop.ini", "__MACOSX")


def _names(paths: list[Path]) -> dict[Path, str]:
    """The shortest ending of each path that no other has, so that no name shows where the files live."""
    names: dict[Path, str] = {}
    depth = 1
    while paths:
        by_ending: dict[tuple[str, ...], list[Path]] = {}
        for path in paths:
            by_ending.setdefault(path.parts[-depth:], []).append(path)
        names |= {same[0]: "/".join(ending).lstrip("/") for ending, same in by_ending.items() if len(same) == 1}
        paths = [path for path in paths if path not in names]
        depth += 1
    return names
