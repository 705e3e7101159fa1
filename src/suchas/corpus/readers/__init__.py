"""One reader a format. Each has `read(stream, columns)`, which yields documents and what it has to tell."""

from dataclasses import dataclass

from suchas.model.document import Document, Skipped
from suchas.model.errors import UnreadableError

_EXTRAS = {"warcio": "dumps", "mwparserfromhell": "dumps", "docutils": "rst"}


class UnknownFormatError(UnreadableError):
    """A picture or a program among the documents: passed over, but no sign that the input is bad."""


class PassingError(UnreadableError):
    """The same file might be read next time, so this is not cached."""


@dataclass(frozen=True)
class Choice:
    """What was chosen for the user, such as the columns of a table."""

    text: str


@dataclass(frozen=True)
class Failure:
    """A whole file, or the member `name` of an archive, was not read to its end."""

    name: str
    error: UnreadableError


Item = Document | Skipped | Choice | Failure


def as_unreadable(error: Exception) -> UnreadableError:
    if isinstance(error, UnreadableError):
        return error
    if isinstance(error, ModuleNotFoundError):
        extra = f"[{_EXTRAS[error.name]}]" if error.name in _EXTRAS else ""
        return PassingError(f'it needs {error.name}: run pip install ".{extra}" in your clone of suchas')
    if isinstance(error, MemoryError):
        return PassingError("there is not enough memory to read it")
    if isinstance(error, RecursionError):
        return UnreadableError("its brackets or elements are nested too deeply; some may never be closed")
    if isinstance(error, OSError) and error.strerror:
        return PassingError(error.strerror.lower())
    return UnreadableError(f"it is damaged ({' '.join(str(error).split())[:150] or type(error).__name__})")
