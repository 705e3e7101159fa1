"""The copies of the files that were given in the browser. They lie in the project, and move with it."""

import filecmp
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal, get_args

from suchas.corpus.inputs import is_hidden
from suchas.corpus.limits import Budget
from suchas.model.errors import NotFoundError, SuchasError
from suchas.runtime.files import readable_name

Guide = Literal["vocabulary", "terms"]  # what `extend` or `organize` is given
Role = Literal["documents"] | Guide
LARGEST_UPLOAD = 4 << 30
_MOST_UNPACKED = 10_000  # files; a larger archive is read as it is
_DEEPEST, _LONGEST_STEP = 8, 120
_ARCHIVE = re.compile(r"(?i)\.(?:zip|tgz|tbz2|txz|tzst|tar(?:\.(?:gz|bz2|xz|zst))?)$")
_UNSAFE = re.compile(r'[\0-\x1f\x7f<>:"|?*]')
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)")


@dataclass
class Entry:
    """A file, or a folder with so many `files` below it. `name` begins at the top of the uploads."""

    name: str
    is_folder: bool
    files: int
    bytes: int


def safe_steps(name: str) -> list[str]:
    r"""A name that anyone may have chosen, as steps that every system takes for plain names. A hidden file has none.

    >>> safe_steps("../../etc/passwd"), safe_steps("C:\\docs\\nul.txt"), safe_steps("docs/.git/config")
    (['etc', 'passwd'], ['C_', 'docs', '_nul.txt'], [])
    """
    steps = [step.rstrip(". ").strip() for step in re.split(r"[/\\]", _UNSAFE.sub("_", readable_name(name)))]
    if any(map(is_hidden, steps)):
        return []
    return [_shortened("_" * bool(_DEVICE.match(step)) + step) for step in steps if step][-_DEEPEST:]


def _shortened(step: str) -> str:
    if len(encoded := step.encode()) <= _LONGEST_STEP:
        return step
    return f"{encoded[: _LONGEST_STEP - 23].decode(errors='ignore')}…{encoded[-20:].decode(errors='ignore')}"


class Uploads:
    def __init__(self, project: Path) -> None:
        self.folder = project.absolute() / "suchas-uploads"
        self.documents = self.folder / "documents"
        self._unread = self.folder / ".unread"

    @property
    def unread(self) -> bool:
        """Whether a file has come or gone since the last run."""
        return self._unread.exists()

    def mark_read(self) -> None:
        self._unread.unlink(missing_ok=True)

    def holds(self, path: str) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.folder.resolve())

    def guide(self) -> tuple[Guide, Path] | None:
        return next(((role, path) for role in get_args(Guide) for path in (self.folder / role).glob("[!.]*")), None)

    def entries(self, folder: str = "") -> list[Entry]:
        """What one folder of the documents holds, its folders first."""
        found = []
        for path in self.documents.joinpath(*safe_steps(folder)).glob("*"):
            if not is_hidden(path.name):
                sizes = list(_sizes(path)) if path.is_dir() else [path.stat().st_size]
                name = readable_name(path.relative_to(self.documents).as_posix())
                found.append(Entry(name, path.is_dir(), len(sizes), sum(sizes)))
        return sorted(found, key=lambda entry: (not entry.is_folder, entry.name.casefold()))

    @contextmanager
    def scratch(self, size: int = 0) -> Iterator[Path]:
        """A place on the project's disk for a file of that size, while it arrives."""
        try:
            self.folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            self.folder.mkdir(0o700, exist_ok=True)
            if size > (free := shutil.disk_usage(self.folder).free):
                raise SuchasError(f"It has {size >> 20:,} MB, and the disk has {free >> 20:,} MB free. Make room.")
            with tempfile.TemporaryDirectory(prefix=".", dir=self.folder, ignore_cleanup_errors=True) as folder:
                yield Path(folder, "file")
        except OSError as error:
            raise SuchasError(
                f"It cannot be stored in {self.folder}: {error.strerror}. Check the folder and the free space."
            ) from error

    def take(self, arrived: Path, name: str, role: Role = "documents") -> list[str]:
        """Move a file from `scratch` to its place. Returns the names of what is new.

        An archive becomes a folder. A file never replaces a document: another of the same name gets a number.
        """
        if not (steps := safe_steps(name)):
            if role == "documents":
                return []
            raise SuchasError(f'"{name}" is the name of a hidden file. Rename it.')
        if role != "documents":
            self.remove_guide()
            new = [self._put(arrived, self.folder / role, steps[-1:])]
        elif _ARCHIVE.search(steps[-1]) and (members := _unpacked(arrived, steps[-1])):
            tops = {inside[0] if len(inside) > 1 else "" for _, inside in members}
            above = steps[:-1] + [_ARCHIVE.sub("", steps[-1])] * (len(tops) > 1 or "" in tops)
            new = [self._put(path, self.documents, above + inside) for path, inside in members]
        else:
            new = [self._put(arrived, self.documents, steps)]
        return list(filter(None, new))

    def remove(self, name: str) -> None:
        """Delete the copy of a document, or of a folder of them."""
        path = self.documents.joinpath(*safe_steps(name))
        if path == self.documents or not path.exists():
            raise NotFoundError(f'No upload is called "{name}". It may have been removed already.')
        shutil.rmtree(path) if path.is_dir() else path.unlink()
        while (path := path.parent) != self.documents and not any(path.iterdir()):
            path.rmdir()
        self._unread.touch()

    def remove_guide(self) -> None:
        if guide := self.guide():
            guide[1].unlink()
            self._unread.touch()

    def _put(self, file: Path, folder: Path, steps: list[str]) -> str:
        """Nothing, if the same file is there already."""
        place = folder
        for step in steps[:-1]:
            place = next(path for path in _numbered(place / step) if path.is_dir() or not path.exists())
        place.mkdir(parents=True, exist_ok=True)
        for target in _numbered(place / steps[-1]):
            if not target.exists():
                break
            if filecmp.cmp(file, target, shallow=False):
                return ""
        self._unread.touch()
        return file.rename(target).relative_to(folder).as_posix()


def _numbered(path: Path) -> Iterator[Path]:
    """a.txt.gz, a (2).txt.gz, and so on."""
    yield path
    stem, dot, ending = path.name.partition(".")
    yield from (path.with_name(f"{stem} ({number}){dot}{ending}") for number in count(2))


def _sizes(folder: str | Path) -> Iterator[int]:
    with os.scandir(folder) as inside:
        for entry in inside:
            yield from _sizes(entry.path) if entry.is_dir(follow_symlinks=False) else [entry.stat().st_size]


def _unpacked(archive: Path, name: str) -> list[tuple[Path, list[str]]]:
    """Its files, beside it. None if it is too large or damaged: it then stays whole, for a run to read."""
    from suchas.corpus.unpacking import decompressed, tar_members, zip_members

    budget, found = Budget(LARGEST_UPLOAD, _MOST_UNPACKED), list[tuple[Path, list[str]]]()
    try:
        with decompressed(archive, budget) as stream:
            for given, content in (zip_members if name.lower().endswith(".zip") else tar_members)(stream, budget):
                if steps := safe_steps(given):
                    found.append((archive.with_name(str(len(found))), steps))
                    with content() as source, found[-1][0].open("wb") as target:
                        shutil.copyfileobj(source, target)
    except Exception:  # each library fails in its own way
        return []
    return found
