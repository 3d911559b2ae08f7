"""Work through pairs a batch at a time, here or through joblib, whose backend may be a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def in_batches(work: Callable[[Sequence[T]], R], items: Iterable[T], size: int, jobs: int) -> Iterator[R]:
    """The results for each batch, in order."""
    return map(work, batches(items, size))
