"""Work that goes on while its visitor does something else. Those who ask for the same work share it."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

import joblib
from cachetools import TTLCache

from sentsim_core.exceptions import ResourceError
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.workers import WORKER_DIED, SharedPool, Workers, process_pool

T = TypeVar("T")
MOST_WORKERS = 4
IDLE_SECONDS = 600
"""After so long without a job the workers end, and give back their memory."""
GRACE_SECONDS = 20
"""A job outlasts its visitors' connections by this much, so that a reload does not start it again."""


class Job(Generic[T]):
    """It stops at its next report of progress once nobody waits for it."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.done = 0.0
        self.doing = "Starting"
        self.so_far: T | None = None
        """The result as the work last published it. Each is a new value, which nothing changes later."""
        self.visitors: set[str] = set()
        self.last_wanted = time.monotonic()
        self.outcome: Future[T] = Future()


class JobQueue:
    """A server's jobs. Each is led by a thread, and its data sets are scored in worker processes."""

    def __init__(self, is_connected: Callable[[str], bool] = lambda visitor: True) -> None:
        self._is_connected = is_connected
        self._lock = threading.Lock()
        self._pool: SharedPool | None = None
        self._lanes = defaultdict[str, ThreadPoolExecutor](lambda: ThreadPoolExecutor(1))
        self._leading = 0
        self._idle_timer = threading.Timer(IDLE_SECONDS, self._close_if_idle)
        self._running: dict[Hashable, Job[Any]] = {}
        self._ended: TTLCache[Hashable, Job[Any]] = TTLCache(64, ttl=600)

    def join(self, visitor: str, key: Hashable, title: str, work: Callable[[Runner], T], lane: str = "") -> Job[T]:
        """The job with this key, started if there is none. A `lane` runs its jobs in order, with no workers."""
        with self._lock:
            job = self._ended.get(key) or self._running.get(key)
            if job is None:
                job = self._running[key] = Job(title)
                self._leading += 1
                if lane:
                    self._lanes[lane].submit(self._lead, key, job, work, 1)
                else:
                    size = min(MOST_WORKERS, max(1, joblib.cpu_count() - 1))
                    self._pool = self._pool or SharedPool(process_pool(size), size)
                    threading.Thread(target=self._lead, args=(key, job, work, self._pool), daemon=True).start()
            job.visitors.add(visitor)
            return job

    def leave(self, visitor: str, key: Hashable) -> None:
        with self._lock:
            job = self._running.get(key)
            if job:
                job.visitors.discard(visitor)
            if job and not job.visitors:
                del self._running[key]

    def forget(self, key: Hashable) -> None:
        """Drops a job that has ended, so that it is done again when it is next asked for."""
        with self._lock:
            self._ended.pop(key, None)
            if key in self._running and self._running[key].outcome.done():
                del self._running[key]

    def _stop_if_unwanted(self, key: Hashable, job: Job[Any]) -> None:
        with self._lock:
            if any(map(self._is_connected, job.visitors)):
                job.last_wanted = time.monotonic()
            elif not job.visitors or time.monotonic() - job.last_wanted > GRACE_SECONDS:
                if self._running.get(key) is job:
                    del self._running[key]
                raise CancelledError

    def _close_if_idle(self) -> None:
        with self._lock:
            if self._pool and not self._leading:
                self._pool.close()
                self._pool = None

    def _lead(self, key: Hashable, job: Job[T], work: Callable[[Runner], T], pool: Workers) -> None:
        def report(done: float, doing: str) -> None:
            self._stop_if_unwanted(key, job)
            job.done, job.doing = done, doing

        def publish(so_far: T) -> None:
            job.so_far = so_far

        try:
            self._stop_if_unwanted(key, job)
            job.outcome.set_result(work(Runner(report, pool, publish)))
        except BrokenExecutor:
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            job.outcome.set_exception(ResourceError(WORKER_DIED))
        except Exception as error:  # It is raised again for whoever asks for the result.
            job.outcome.set_exception(error)
        with self._lock:
            if self._running.get(key) is job:
                self._ended[key] = self._running.pop(key)
            self._leading -= 1
            self._idle_timer.cancel()
            self._idle_timer = threading.Timer(IDLE_SECONDS, self._close_if_idle)
            self._idle_timer.daemon = True
            self._idle_timer.start()
