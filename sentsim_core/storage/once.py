"""A value that is costly to make, and that many threads may ask for at the same moment."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Once(Generic[T]):
    """Calls `make` the first time, and gives the same value from then on."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._made: list[T] = []

    def __call__(self, make: Callable[[], T] | None = None) -> T:
        """`make` is another way to the same value, for a caller that knows a quicker one."""
        if not self._made:
            with self._lock:
                if not self._made:
                    self._made.append((make or self._make)())
        return self._made[0]
