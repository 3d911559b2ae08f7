"""Work through pairs a batch at a time, here or through joblib, whose backend may be a Dask cluster."""

import gc
import multiprocessing
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from sentsim_core.scoring.pool import Pool
from sentsim_core.scoring.process import tune_process

T = TypeVar("T")
R = TypeVar("R")


Jobs = int | Pool
"""How many processes of joblib's to use, or a pool."""


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def in_batches(work: Callable[[Sequence[T]], R], items: Iterable[T], size: int, jobs: Jobs) -> Iterator[R]:
    """The results for each batch, in order."""
    if isinstance(jobs, Pool):
        return jobs.results(partial(_in_worker, work, one, os.getpid()) for one in batches(items, size))
    if jobs == 1:
        return map(work, batches(items, size))
    from joblib import Parallel, delayed

    tasks = (delayed(_in_worker)(work, one, os.getpid()) for one in batches(items, size))
    results: Iterator[R] = Parallel(jobs, return_as="generator", batch_size=1)(tasks)
    return results


def _in_worker(work: Callable[[Sequence[T]], R], batch: Sequence[T], caller: int) -> R:
    if os.getpid() != caller:
        tune_process()
    if multiprocessing.current_process().name.startswith("Loky"):
        # joblib's own workers collect every second, and would walk all of WordNet each time.
        gc.collect()
        gc.freeze()
    return work(batch)
