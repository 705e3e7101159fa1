"""Work on arrays that only this process holds. NumPy and SciPy let other threads run meanwhile."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_THREADS = 4  # each holds a block of features, and they all share one interpreter
threads = ContextVar("threads", default=1)  # a run sets it, and a new thread does not inherit it


def side_by_side(work: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
    """`work` on each task, in the order of the tasks."""
    if len(tasks := list(tasks)) < 2 or threads.get() == 1:
        return list(map(work, tasks))
    with ThreadPoolExecutor(threads.get()) as pool:
        return list(pool.map(work, tasks))
