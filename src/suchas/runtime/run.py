"""A run: the workers, folders and progress display that every stage is handed."""

import gc
import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from suchas.model.errors import SuchasError

if TYPE_CHECKING:
    import duckdb

Task = TypeVar("Task")
Result = TypeVar("Result")
# Called with a stage's name, the steps done and the steps in all.
Progress = Callable[[str, int, int], None]

# Stages make millions of objects and hardly a cycle; by default Python would search them all again and again.
_RARE_COLLECTION = (200_000, 30, 100)
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# loky would take the models that a worker loads for a leak, and restart it.
_WORKER_ENVIRONMENT = _ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e12"}


def silent(stage: str, done: int, total: int) -> None:
    """Shows no progress."""


@dataclass
class Run:
    cache: Path
    workers: int = 1
    progress: Progress = silent
    _executor: Executor | None = field(default=None, repr=False)

    def folder(self, *names: str) -> Path:
        """A folder in the cache, kept for later runs."""
        folder = self.cache.joinpath(*names)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def scratch(self, name: str) -> Path:
        """An empty folder that goes when the run ends."""
        shutil.rmtree(self.cache / "scratch" / name, ignore_errors=True)
        return self.folder("scratch", name)

    def map(self, stage: str, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        """`work` on each task, on the workers, in the order of the tasks."""
        self.progress(stage, 0, len(tasks))
        alone = self.workers == 1 or (len(tasks) < 2 and self._executor is None)
        try:
            for done, result in enumerate(map(work, tasks) if alone else self._pool().map(work, tasks), 1):
                self.progress(stage, done, len(tasks))
                yield result
        except BrokenExecutor as error:
            raise SuchasError(
                f"A worker died ({stage}), most often for lack of memory. The project is as it was. "
                "Run the same command to resume, perhaps with fewer --workers."
            ) from error

    @contextmanager
    def step(self, stage: str) -> Iterator[None]:
        """Shows a stage that cannot tell how far it is."""
        self.progress(stage, 0, 1)
        yield
        self.progress(stage, 1, 1)

    def sql(self) -> "duckdb.DuckDBPyConnection":
        """A DuckDB connection that spills to disk before it fills the memory."""
        import duckdb

        spill = self.folder("scratch", "spill")
        settings = {"memory_limit": "700MB", "threads": min(self.workers, 4), "temp_directory": str(spill)}
        connection = duckdb.connect(config=settings)  # type: ignore[arg-type]
        connection.execute("SET enable_progress_bar = false")
        return connection

    def _pool(self) -> Executor:
        if self._executor is None:
            # Unlike the standard pool, loky's spawns workers without running the user's script again.
            from loky import ProcessPoolExecutor

            self._executor = ProcessPoolExecutor(self.workers, env=_WORKER_ENVIRONMENT, initializer=_serve)
        return self._executor

    def __enter__(self) -> "Run":
        import numpy  # noqa: F401 (only loaded libraries can be limited)
        from threadpoolctl import threadpool_limits

        # The matrices are small, so more threads would only spin, and take cores from the workers.
        self._limits = threadpool_limits(1)
        self._thresholds = gc.get_threshold()
        gc.set_threshold(*_RARE_COLLECTION)
        return self

    def __exit__(self, *problem: object) -> None:
        gc.set_threshold(*self._thresholds)
        self._limits.restore_original_limits()
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)  # type: ignore[call-arg]
            self._executor = None
        shutil.rmtree(self.cache / "scratch", ignore_errors=True)


def _serve() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*_RARE_COLLECTION)
    born_of = os.getppid()

    def watch() -> None:
        while os.getppid() == born_of:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
