"""Worker processes that several jobs share."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from typing import TypeVar

R = TypeVar("R")


class Pool:
    """A free worker goes to the job that has had the least time, so that quick work is not held up by slow work."""

    def __init__(self, executor: Executor, size: int) -> None:
        self.executor = executor
        self.size = size
        self._free = size
        self._waiting: list[float] = []
        self._changed = threading.Condition()

    def _take_a_worker(self, seconds_had: float) -> None:
        with self._changed:
            self._waiting.append(seconds_had)
            self._changed.wait_for(lambda: self._free and seconds_had == min(self._waiting))
            self._waiting.remove(seconds_had)
            self._free -= 1
            self._changed.notify_all()

    def _give_it_back(self) -> None:
        with self._changed:
            self._free += 1
            self._changed.notify_all()

    def results(self, tasks: Iterable[Callable[[], R]]) -> Iterator[R]:
        """One job's results, in order. Its tasks are handed out one by one, so a cancelled job ends soon."""
        seconds: list[float] = []

        def finished(start: float, future: Future[R]) -> None:
            seconds.append(time.monotonic() - start)
            self._give_it_back()

        handed_out: deque[Future[R]] = deque()
        for task in tasks:
            self._take_a_worker(sum(seconds))
            try:
                future = self.executor.submit(task)
            except BaseException:
                self._give_it_back()
                raise
            future.add_done_callback(partial(finished, time.monotonic()))
            handed_out.append(future)
            if len(handed_out) > self.size:
                yield handed_out.popleft().result()
        while handed_out:
            yield handed_out.popleft().result()
