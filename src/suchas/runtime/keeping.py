"""Results kept in the cache, made again where they are missing or damaged."""

import dataclasses
import io
import pickle
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa

from suchas.runtime.files import whole

Value = TypeVar("Value")
_ARRAY_MAKERS = {("numpy", "dtype"), ("numpy._core.numeric", "_frombuffer")}


def kept(path: Path, make: Callable[[], Value]) -> Value:
    """`make` may return built-in values, arrays and our own dataclasses."""
    try:
        content = path.read_bytes()
        if content[:4] == _checksum(content[4:]):
            unpacked = pa.input_stream(pa.py_buffer(content[4:]), compression="zstd").read()
            return _DataOnly(io.BytesIO(unpacked)).load()  # type: ignore[no-any-return]
    except (OSError, pickle.UnpicklingError):
        pass
    value = make()
    content = pa.compress(pickle.dumps(value, 5), "zstd", asbytes=True)
    with whole(path) as partial:
        partial.write_bytes(_checksum(content) + content)
    return value


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(b"kept" + content).to_bytes(4)


class _DataOnly(pickle.Unpickler):
    """A project may come from someone else, so its cache must not be able to run code."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _ARRAY_MAKERS:
            return super().find_class(module, name)
        ours = module.startswith(("suchas.isa.", "suchas.terms.")) and "." not in name
        if ours and dataclasses.is_dataclass(found := super().find_class(module, name)):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")
