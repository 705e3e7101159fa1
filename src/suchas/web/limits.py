"""Limits of rate."""

import time
from collections.abc import Hashable

from fastapi import HTTPException

_MOST_CALLERS = 20_000


class Buckets:
    """Each caller may spend `burst` requests at once, and regains `per_second`."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._left: dict[Hashable, tuple[float, float]] = {}

    def spend(self, caller: Hashable) -> None:
        now = time.monotonic()
        left, then = self._left.pop(caller, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.per_second)
        self._left[caller] = (left - 1 if left >= 1 else left), now
        if len(self._left) > _MOST_CALLERS:
            del self._left[next(iter(self._left))]  # the one that has been quiet longest
        if left < 1:
            raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "2"})
