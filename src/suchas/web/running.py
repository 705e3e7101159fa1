"""A run in the background, which can be watched and cancelled."""

import json
import re
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from suchas.model.errors import SuchasError
from suchas.project.project import Project
from suchas.runtime.files import whole
from suchas.web.apart import Apart

_SHAPING = re.compile("--(?:root|min-confidence|max-concepts) ")
_SECONDS_BETWEEN_REPORTS = 0.2
Skipped = Sequence[tuple[str, str]]  # each file's name, and the reason


@dataclass
class Stage:
    name: str
    done: int
    total: int


@dataclass
class RunState:
    status: Literal["running", "done", "failed", "cancelled"]
    stages: list[Stage]
    seconds: float
    problem: str
    skipped: Skipped = ()  # by a run that failed; the summary has those of one that finished


class BackgroundRun(threading.Thread):
    """`report` is the file through which it tells its progress. `ending` is called before it counts as over."""

    def __init__(self, project: Project, without: list[str], report: Path, ending: Callable[[], object]) -> None:
        super().__init__(daemon=True)
        self._project, self._without, self._report, self._ending = project, without, report, ending
        self._apart, self._began = Apart(), time.monotonic()
        self._state = RunState("running", [], 0, "")
        self._cancelled = False
        report.unlink(missing_ok=True)

    @property
    def running(self) -> bool:
        return self._state.status == "running"

    def state(self) -> RunState:
        if (state := self._state).status == "running":
            state.seconds = round(time.monotonic() - self._began, 1)
            with suppress(OSError):
                state.stages = [Stage(*stage) for stage in json.loads(self._report.read_bytes())]
        return state

    def cancel(self) -> None:
        self._cancelled = True
        self._apart.close()
        self.join()

    def run(self) -> None:
        problem, before = "", None
        skipped: Skipped = ()
        try:
            before = self._project.runs
            self._apart.do(_update, self._project, self._without, self._report)
        except SuchasError as error:
            skipped = error.skipped
            problem, _, options = str(error).partition("\nRemembered")
            problem += " The shape that you kept may be the cause: see Shape." * bool(_SHAPING.search(options))
        finally:
            self._apart.close()
        stored = False
        try:
            stored = self._project.runs != before  # a Cancel may come too late
            self._ending()
        except SuchasError as error:
            problem = problem or str(error)
        last = self.state()
        if stored or self._cancelled:
            self._state = RunState("done" if stored else "cancelled", last.stages, last.seconds, "")
        else:
            self._state = RunState("failed", last.stages, last.seconds, problem, skipped)


def _update(project: Project, without: list[str], report: Path) -> None:
    stages: dict[str, tuple[str, int, int]] = {}
    reported = 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal reported
        stages[stage] = stage, done, total
        if done in (0, total) or time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            with suppress(OSError), whole(report) as partial:  # Windows cannot replace it while it is being read
                partial.write_text(json.dumps(list(stages.values())))

    project.update(without, progress=progress)
