"""A taxonomy over time: its releases, and how it differs from one."""

from dataclasses import dataclass
from typing import Literal, get_args

from suchas.model.annotations import Annotation

Fate = Literal["added", "moved", "renamed", "edited", "merged", "retired", "cut", "unsupported"]
FATES: tuple[Fate, ...] = get_args(Fate)


@dataclass(frozen=True)
class Release:
    """Number 0 has no name: it is the taxonomy as the last build found it."""

    number: int
    name: str
    time: str
    author: str
    concepts: int
    links: int
    base_iri: str


@dataclass(frozen=True, slots=True)
class Difference:
    """`before` and `after` hold labels: of the parents, the concept's own in a renaming, or its replacements.

    Of an edited concept they hold what it lost and gained: "label: viol", "definition: …", "related: bow", "instance".
    """

    change: Fate
    id: str
    label: str
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


@dataclass(frozen=True)
class Diff:
    since: Release
    differences: list[Difference]


@dataclass(frozen=True, slots=True)
class Deprecated:
    """A released or imported concept that was merged or retired. `replacements` are ids."""

    id: str
    key: str
    label: str
    replacements: tuple[str, ...] = ()
    annotations: tuple[Annotation, ...] = ()
