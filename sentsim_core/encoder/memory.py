"""A model's outputs, kept so that each is worked out once."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from cachetools import LRUCache

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Remembered(Generic[K, V]):
    """Gives `compute` all the new keys at once, one call at a time."""

    def __init__(self, compute: Callable[[list[K]], Iterable[V]], size: int) -> None:
        self._compute = compute
        self._known: LRUCache[K, V] = LRUCache(size)
        self._lock = threading.Lock()

    def __call__(self, keys: Sequence[K]) -> list[V]:
        with self._lock:
            outputs = {key: self._known[key] for key in keys if key in self._known}
            if new := [key for key in dict.fromkeys(keys) if key not in outputs]:
                outputs.update(zip(new, self._compute(new), strict=True))
                self._known.update(outputs)
        return [outputs[key] for key in keys]
