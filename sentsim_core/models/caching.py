"""A model and its outputs, kept so that each is loaded or worked out once."""

import os
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from cachetools import LRUCache

from sentsim_core.exceptions import ModelUnavailableError
from sentsim_core.progress import Progress, quiet
from sentsim_core.storage.once import Once

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
_SECONDS_BEFORE_ANOTHER_TRY = 120


def cores() -> int:
    """How many cores a model may use. A worker gets one."""
    import joblib  # Its count knows of affinity, and of a container's quota.

    return 1 if os.environ.get("OMP_NUM_THREADS") == "1" else min(8, joblib.cpu_count())


class Remembered(Generic[K, V]):
    """A function of many keys that remembers its results. `compute` gets all the new keys at once."""

    def __init__(self, compute: Callable[[list[K]], Iterable[V]], size: int) -> None:
        self._compute = compute
        self._known: LRUCache[K, V] = LRUCache(size)
        self._memory_lock = threading.Lock()
        self._computing_lock = threading.Lock()

    def _remembered(self, keys: Sequence[K]) -> dict[K, V]:
        with self._memory_lock:
            return {key: self._known[key] for key in keys if key in self._known}

    def __call__(self, keys: Sequence[K]) -> list[V]:
        outputs = self._remembered(keys)
        if any(key not in outputs for key in keys):  # Those who need nothing new do not wait.
            with self._computing_lock:
                outputs |= self._remembered(keys)
                if new := [key for key in dict.fromkeys(keys) if key not in outputs]:
                    outputs.update(zip(new, self._compute(new), strict=True))
                    with self._memory_lock:
                        self._known.update(outputs)
        return [outputs[key] for key in keys]


class LazyModel(Generic[V]):
    """Loads a model on first use.

    A failure is remembered for a while, or every measure and every batch would wait for a hub that is out of reach.
    """

    def __init__(self, load: Callable[[Progress], V]) -> None:
        self._load = load
        self._model = Once(self._load_unless_it_just_failed)
        self._failure: tuple[float, str] | None = None

    def _load_noting_failure(self, progress: Progress) -> V:
        try:
            return self._load(progress)
        except ModelUnavailableError as error:
            self._failure = (time.monotonic(), str(error))
            raise

    def _load_unless_it_just_failed(self) -> V:
        if self._failure:
            when, message = self._failure
            if time.monotonic() - when < _SECONDS_BEFORE_ANOTHER_TRY:
                raise ModelUnavailableError(message)
        return self._load_noting_failure(quiet)

    def __call__(self) -> V:
        return self._model()

    def load(self, progress: Progress = quiet) -> None:
        """Get the model now, in view of the user, even if that has just failed."""
        self._model(lambda: self._load_noting_failure(progress))
