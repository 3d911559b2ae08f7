"""Work through pairs a batch at a time, here or through joblib, whose backend may be a Dask cluster."""

import gc
import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from itertools import islice
from typing import NamedTuple, TypeVar

from sentsim_core.scoring.process import tune_process

T = TypeVar("T")
R = TypeVar("R")


class Pool(NamedTuple):
    """Worker processes that several jobs share."""

    executor: Executor
    size: int


Jobs = int | Pool
"""How many processes of joblib's to use, or a pool."""


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def in_batches(work: Callable[[Sequence[T]], R], items: Iterable[T], size: int, jobs: Jobs) -> Iterator[R]:
    """The results for each batch, in order."""
    if isinstance(jobs, Pool):
        return _in_turn(work, batches(items, size), jobs)
    if jobs == 1:
        return map(work, batches(items, size))
    from joblib import Parallel, delayed

    tasks = (delayed(_in_worker)(work, one, os.getpid()) for one in batches(items, size))
    results: Iterator[R] = Parallel(jobs, return_as="generator", batch_size=1)(tasks)
    return results


def _in_turn(work: Callable[[Sequence[T]], R], some: Iterable[Sequence[T]], pool: Pool) -> Iterator[R]:
    """Hands out only a few batches at a time, so that other jobs get their turn, and a cancelled one ends soon."""
    handed_out: deque[Future[R]] = deque()
    for batch in some:
        handed_out.append(pool.executor.submit(_in_worker, work, batch, os.getpid()))
        if len(handed_out) > pool.size:
            yield handed_out.popleft().result()
    while handed_out:
        yield handed_out.popleft().result()


def _in_worker(work: Callable[[Sequence[T]], R], batch: Sequence[T], caller: int) -> R:
    if os.getpid() != caller:
        tune_process()
    if multiprocessing.current_process().name.startswith("Loky"):
        # joblib's own workers collect every second, and would walk all of WordNet each time.
        gc.collect()
        gc.freeze()
    return work(batch)
