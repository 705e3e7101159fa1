"""Results go to standard output, and progress to standard error."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def console(stderr: bool = False) -> Console:
    """Users' text is printed as it is, never as markup."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: str) -> str:
    """Text that cannot steer the terminal, of the same length."""
    return _CONTROL.sub(" ", text)


def notify(message: str) -> None:
    console(stderr=True).print(printable(message), style="yellow" if message.startswith("Skipped") else None)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """A bar with the time left for each stage; a line for each where there is no terminal."""
    from rich import progress

    errors = console(stderr=True)
    columns = (
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
    )
    with progress.Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def show(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
                if not errors.is_terminal:
                    errors.print(f"{stage}...")
            if not done:
                bars.reset(tasks[stage])
            bars.update(tasks[stage], completed=done, total=total)

        try:
            yield show
        except KeyboardInterrupt:
            errors.print("Stopped. The project is as it was, and the same command resumes.")
            raise
