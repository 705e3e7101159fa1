"""A document as a reader hands it over."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    """One text. Blank lines part its paragraphs, and a form feed starts a new page.

    Without an `id` it is named after its file. A reader gives a very long text as several
    documents with the same id, which count as one.
    """

    text: str
    id: str = ""
    title: str = ""
    year: int | None = None
    keywords: tuple[str, ...] = ()


@dataclass(slots=True)
class Tag:
    """`document` uses a concept `count` times. `concept` is its id, and `path` the labels from the top down to it."""

    document: str
    concept: str
    label: str
    count: int
    path: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns of a table that the user named. Those not named are found."""

    text: tuple[str, ...] = ()
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file, or a part of one, that was not read."""

    name: str
    reason: str
