"""A pinned tree: one that an outline or a language model gave, and that takes the place of what a build proposes."""

from dataclasses import dataclass, field
from enum import IntEnum

from suchas.model.draft import Keys


@dataclass(frozen=True)
class PinnedTerm:
    """A concept, or with `same_as` a synonym of one. It keeps its `label` when the text no longer has it."""

    label: str
    same_as: str = ""
    instance: bool | None = None  # where a model has said whether it is one
    added_by: str = ""  # the model that made it up to gather others, or that merged it
    given: bool = False  # it came from the user's vocabulary or list, and goes when it leaves that


@dataclass(frozen=True)
class PinnedLink:
    topic: bool = False
    model: str = ""  # the one that chose it
    given: bool = False  # the vocabulary had it, so it serves only to lead past a concept that has left that


class Rating(IntEnum):
    """What a model made of a term."""

    ESSENTIAL = 1
    USEFUL = 2
    UNWANTED = 3
    UNASKED = 4


@dataclass
class PinnedTree:
    terms: dict[str, PinnedTerm] = field(default_factory=dict)
    links: dict[Keys, PinnedLink] = field(default_factory=dict)
    model: str = ""  # the one that edited it last; none if a person pinned the build's own tree
    size: int = 0  # the number of concepts that the model was asked for
