"""The files that suchas itself wrote, which are neither input to read nor input to protect."""

from pathlib import Path

from suchas.runtime.files import digest, file_digest


def _record(project: Path, path: Path) -> Path:
    return project / "cache" / "exports" / digest(str(path.resolve()))


def remember_export(project: Path, path: Path) -> None:
    record = _record(project, path)
    record.parent.parent.mkdir(0o700, exist_ok=True)
    record.parent.mkdir(exist_ok=True)
    record.write_text(file_digest(path))


def is_export(project: Path, path: Path) -> bool:
    """Exported from `project`, and not changed since."""
    record = _record(project, path)
    return record.is_file() and record.read_bytes() == file_digest(path).encode()


def is_project_file(folder: Path, path: Path) -> bool:
    """Whether `path` is one of those that make `folder` a project. Both are resolved."""
    if not path.is_relative_to(folder) or path == folder:
        return False
    first = path.relative_to(folder).parts[0]
    return first in ("cache", "suchas.toml") or first.startswith("project.db")
