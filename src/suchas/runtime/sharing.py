"""A large value that reaches each worker once, and not with every task."""

import pickle
import uuid
from pathlib import Path
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Shared(Generic[Value]):
    def __init__(self, value: Value, folder: Path) -> None:
        self.value = value
        self._path = folder / uuid.uuid4().hex

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._path.exists():
            with self._path.open("wb") as file:
                pickle.dump(self.value, file, pickle.HIGHEST_PROTOCOL)
        return _receive, (self._path,)


_latest: dict[Path, Shared[Any]] = {}


def _receive(path: Path) -> Shared[Any]:
    if shared := _latest.get(path):
        return shared
    _latest.clear()  # first, so that a worker never holds two
    with path.open("rb") as file:
        _latest[path] = shared = Shared(pickle.load(file), path.parent)
    shared._path = path
    return shared
