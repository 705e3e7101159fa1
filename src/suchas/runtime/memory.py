"""Memory that a stage has freed goes back to the system, so that the next stage's does not come on top of it."""

import ctypes
import sys

import pyarrow as pa


def release_memory() -> None:
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):  # only glibc holds on
        trim(0)
