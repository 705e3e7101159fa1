"""A large value that reaches each worker once, and not with every task."""

import pickle
import uuid
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Shared(Generic[Value]):
    def __init__(self, value: Value, folder: Path) -> None:
        self.value = value
        self._path = folder / uuid.uuid4().hex

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._path.exists():
            self._path.write_bytes(pickle.dumps(self.value, pickle.HIGHEST_PROTOCOL))
        return _receive, (self._path,)


@lru_cache(maxsize=1)
def _receive(path: Path) -> Shared[Any]:
    shared = Shared(pickle.loads(path.read_bytes()), path.parent)
    shared._path = path
    return shared
