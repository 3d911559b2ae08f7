"""Work that goes on while its visitor does something else. Those who ask for the same work share it."""

import os
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from typing import Any, Generic, TypeVar

import joblib
from cachetools import TTLCache
from joblib.externals.loky import ProcessPoolExecutor

from sentsim_core.errors import ResourceError
from sentsim_core.scoring.pool import Pool
from sentsim_core.scoring.runner import Runner

T = TypeVar("T")
MOST_WORKERS = 4
IDLE_SECONDS = 600
"""A worker that has had nothing to do for so long ends, and gives back its memory."""


def _start_worker(server: int) -> None:
    def leave_with_the_server() -> None:
        while os.getppid() == server:
            time.sleep(1)
        os._exit(0)

    if os.name == "posix":
        os.nice(3)  # Visitors' clicks come first. At 10, scoring all but stops on a busy machine.
        threading.Thread(target=leave_with_the_server, daemon=True).start()


class _WatchfulExecutor(ProcessPoolExecutor):  # type: ignore[misc]
    """loky lists the workers to watch before it replaces one that has ended, so would miss the new one's death."""

    def _adjust_process_count(self) -> None:
        super()._adjust_process_count()
        self._executor_manager_thread_wakeup.wakeup()


def _new_pool() -> Pool:
    size = min(MOST_WORKERS, max(1, joblib.cpu_count() - 1))
    one_core_each = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    executor = _WatchfulExecutor(
        size, timeout=IDLE_SECONDS, initializer=_start_worker, initargs=(os.getpid(),), env=one_core_each
    )
    return Pool(executor, size)


class Job(Generic[T]):
    """It stops at its next report of progress once nobody waits for it."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.done = 0.0
        self.doing = "Starting"
        self.visitors: set[str] = set()
        self.outcome: Future[T] = Future()


class Workshop:
    """A server's jobs. Each is led by a thread, and its scoring is done in worker processes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool = _new_pool()
        self._running: dict[Hashable, Job[Any]] = {}
        self._ended: TTLCache[Hashable, Job[Any]] = TTLCache(64, ttl=600)

    def join(self, visitor: str, key: Hashable, title: str, work: Callable[[Runner], T]) -> Job[T]:
        """The job with this key, started now if there is none."""
        with self._lock:
            job = self._ended.get(key) or self._running.get(key)
            if job is None:
                job = self._running[key] = Job(title)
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
        """So that a job that has ended is done again when it is next asked for."""
        with self._lock:
            self._ended.pop(key, None)

    def _lead(self, key: Hashable, job: Job[T], work: Callable[[Runner], T], pool: Pool) -> None:
        def report(done: float, doing: str) -> None:
            with self._lock:
                if not job.visitors:
                    raise CancelledError
            job.done, job.doing = done, doing

        try:
            job.outcome.set_result(work(Runner(report, pool)))
        except BrokenExecutor:
            with self._lock:
                if self._pool is pool:
                    self._pool = _new_pool()
            job.outcome.set_exception(ResourceError("The scoring process was stopped, perhaps for lack of memory."))
        except Exception as error:  # It is raised again for whoever asks for the result.
            job.outcome.set_exception(error)
        with self._lock:
            if self._running.get(key) is job:
                self._ended[key] = self._running.pop(key)
