"""Who does a run's work, and who hears of it. None of this changes the result."""

from collections.abc import Callable
from typing import NamedTuple

# Called with a stage's name, the steps done and the steps in all.
Progress = Callable[[str, int, int], None]


class Crew(NamedTuple):
    workers: int | None = None  # all cores
    scheduler: str | None = None
    progress: Progress | None = None
