"""Work in batches: in this process, in joblib's workers or a Dask cluster, or in the app's pool of processes."""

import gc
import multiprocessing
import os
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from functools import partial
from importlib.abc import MetaPathFinder
from itertools import islice
from traceback import walk_stack
from typing import Any, TypeVar

from sentsim_core.exceptions import ResourceError

T = TypeVar("T")
R = TypeVar("R")

WORKER_DIED = "The scoring process was stopped, perhaps for lack of memory."
_THREADS_OF_NUMPY = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class _NoTorchForSpacy(MetaPathFinder):
    """spaCy's thinc imports PyTorch if it can, which costs seconds and 300 MB. Our tagger has no use for it."""

    def find_spec(self, fullname: str, *arguments: object) -> None:
        if fullname == "torch" and any(
            frame.f_globals.get("__name__") == "thinc.compat" for frame, _ in walk_stack(None)
        ):
            raise ModuleNotFoundError(fullname)


_NO_TORCH_FOR_SPACY = _NoTorchForSpacy()


def tune_process() -> None:
    """Sets up a process of ours: the command, the app or a worker. Call it before NumPy is imported."""
    # Our matrices are small, so further threads would only spin.
    for variable in _THREADS_OF_NUMPY:
        os.environ.setdefault(variable, "1")
    if _NO_TORCH_FOR_SPACY not in sys.meta_path:
        sys.meta_path.insert(0, _NO_TORCH_FOR_SPACY)
    # Scoring makes millions of small objects and few cycles. At the usual pace, collecting takes a third of the time.
    gc.set_threshold(100_000, 20, 20)
    # While one visitor's pair is scored, the others wait this long for each turn at the interpreter.
    sys.setswitchinterval(0.001)


def use_one_core() -> None:
    """Holds the neural models to one core too, in this process and those that it starts."""
    os.environ["OMP_NUM_THREADS"] = "1"


def _end_with(parent_id: int) -> None:
    parent = multiprocessing.parent_process()
    if parent and parent.sentinel is not None:
        parent.join()
    else:  # On POSIX, joblib's workers get no handle on their parent.
        while os.getppid() == parent_id:
            time.sleep(0.5)
    os._exit(1)


def _start_worker(parent_id: int, niceness: int = 0) -> None:
    tune_process()
    use_one_core()
    if os.name == "posix":
        os.nice(niceness)
    threading.Thread(target=_end_with, args=(parent_id,), daemon=True).start()


def process_pool(size: int) -> Executor:
    """Its workers give way to visitors' clicks, and end with this process."""
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker, (os.getpid(), 10))


def _run_pickled(task: bytes) -> object:
    import cloudpickle

    return cloudpickle.loads(task)()


class SharedPool:
    """A free worker goes to the job that has had the least time, so that quick work is not held up by slow work."""

    def __init__(self, executor: Executor, size: int) -> None:
        self._executor = executor
        self._size = size
        self._free = size
        self._waiting: list[float] = []
        self._changed = threading.Condition()

    def close(self) -> None:
        self._executor.shutdown(wait=False)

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

    def _submit(self, task: Callable[[], R]) -> Future[Any]:
        if not isinstance(self._executor, ProcessPoolExecutor):
            return self._executor.submit(task)
        import cloudpickle  # A plug-in's measures are in no module that a worker could import.

        return self._executor.submit(_run_pickled, cloudpickle.dumps(task))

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
                future = self._submit(task)
            except BaseException:
                self._give_it_back()
                raise
            future.add_done_callback(partial(finished, time.monotonic()))
            handed_out.append(future)
            if len(handed_out) > self._size:
                yield handed_out.popleft().result()
        while handed_out:
            yield handed_out.popleft().result()


Workers = int | SharedPool
"""How many of joblib's processes to use, or the app's pool."""


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def _in_joblibs_worker(work: Callable[[Sequence[T]], R], batch: Sequence[T]) -> R:
    if multiprocessing.current_process().name.startswith("Loky"):
        # These workers collect every second, and would walk all of WordNet each time.
        gc.collect()
        gc.freeze()
    return work(batch)


def _through_joblib(work: Callable[[Sequence[T]], R], given: Iterable[list[T]], jobs: int) -> Iterator[R]:
    from joblib import Parallel, delayed

    # joblib takes a model that a worker loads late for a leak, and replaces that worker. No work is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")
    parallel = Parallel(jobs, return_as="generator", batch_size=1, initializer=_start_worker, initargs=(os.getpid(),))
    try:
        yield from parallel(delayed(_in_joblibs_worker)(work, batch) for batch in given)
    except BrokenExecutor as error:
        raise ResourceError(f"{WORKER_DIED} Try again with fewer --jobs.") from error


def in_batches(work: Callable[[Sequence[T]], R], items: Iterable[T], size: int, jobs: Workers) -> Iterator[R]:
    """The results for each batch, in order."""
    if isinstance(jobs, SharedPool):
        return jobs.results(partial(work, batch) for batch in batches(items, size))
    if jobs == 1:
        return map(work, batches(items, size))
    return _through_joblib(work, batches(items, size), jobs)
