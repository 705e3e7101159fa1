"""Temporary folders that hold the user's text. One that a killed program has left is known by its free lock."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as name, _lock(Path(name)):
        yield Path(name)


def clear_abandoned(parent: Path, prefix: str) -> None:
    """Delete the scratch folders that no program is using. `tempfile` ends their names in eight characters."""
    for folder in parent.glob(prefix + "[a-z0-9_]" * 8):
        with suppress(OSError):  # it is in use, or another user's
            if folder.is_dir() and not folder.is_symlink():
                with _lock(folder).acquire(timeout=0):
                    pass
                shutil.rmtree(folder)


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / "in-use.lock", thread_local=False)
