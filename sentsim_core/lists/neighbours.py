"""Each text's few nearest by cosine."""

import importlib.util
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.models.encoder import MINILM
from sentsim_core.models.protocol import Embeddings
from sentsim_core.progress import Progress
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.workers import in_batches

MOST_EXACT = 200_000
"""Past about this many entries, building an index is quicker than comparing with them all."""
_BLOCK = 256
_ENCODED_AT_ONCE = 500


class Nearest(NamedTuple):
    """A row a text, the nearest first. Where there are too few, the cosine is minus infinity."""

    entries: NDArray[np.int64]
    cosines: Embeddings


def _encode(texts: Sequence[str]) -> Embeddings:
    return np.array([encoding.vector for encoding in MINILM.encode(texts, remember=False)])


def encode(texts: Sequence[str], runner: Runner) -> Embeddings:
    """Texts of one length are encoded together, so they go in order of length."""
    MINILM.load(runner.progress)
    order = np.argsort(list(map(len, texts)), kind="stable")
    blocks, done = [], 0
    for block in in_batches(_encode, (texts[at] for at in order), _ENCODED_AT_ONCE, runner.jobs):
        blocks.append(block)
        done += len(block)
        runner.progress(done / len(texts), f"Encoded {done:,} of {len(texts):,} texts")
    return np.concatenate(blocks)[np.argsort(order)] if blocks else np.empty((0, 0), dtype=np.float32)


def highest(cosines: Embeddings, count: int) -> Nearest:
    """The highest few cosines of each row, the first among equals. It overwrites `cosines`."""
    rows = np.arange(len(cosines))
    nearest = Nearest(np.zeros((len(rows), count), np.int64), np.full((len(rows), count), -np.inf, np.float32))
    for rank in range(min(count, cosines.shape[1])):
        best = cosines.argmax(axis=1)
        nearest.entries[:, rank], nearest.cosines[:, rank] = best, cosines[rows, best]
        cosines[rows, best] = -np.inf
    return nearest


class _Exact:
    def __init__(self, entries: Embeddings) -> None:
        self._entries = entries

    def search(self, queries: Embeddings, count: int, among: int) -> Nearest:
        """Among so many of the first entries."""
        return highest(queries @ self._entries[:among].T, count)


class _Indexed:
    def __init__(self, entries: Embeddings, progress: Progress) -> None:
        from usearch.index import Index

        self._entries = entries
        self._progress = progress
        self._index = Index(ndim=entries.shape[1], metric="ip", dtype="f32", expansion_search=96)

    def search(self, queries: Embeddings, count: int, among: int) -> Nearest:
        """`among` may only grow. One thread builds the index, so that it is always the same."""
        while (size := len(self._index)) < among:
            keys = np.arange(size, min(among, size + _BLOCK))
            self._index.add(keys, self._entries[keys], threads=1)
            self._progress(size / len(self._entries), "Indexing")
        if among < count:
            return _Exact(self._entries).search(queries, count, among)
        entries = np.reshape(self._index.search(queries, count).keys, (len(queries), count)).astype(np.int64)
        return Nearest(entries, np.einsum("qd,qed->qe", queries, self._entries[entries]))


def _finder(entries: Embeddings, progress: Progress) -> _Exact | _Indexed:
    """An index needs the `large` extra. Without it, search is exact at any size."""
    is_indexed = len(entries) > MOST_EXACT and importlib.util.find_spec("usearch")
    return _Indexed(entries, progress) if is_indexed else _Exact(entries)


def _stacked(blocks: Sequence[Nearest]) -> Nearest:
    return Nearest(np.concatenate([one.entries for one in blocks]), np.concatenate([one.cosines for one in blocks]))


def nearest_earlier(vectors: Embeddings, count: int, progress: Progress) -> Nearest:
    """For each text, the nearest of those before it."""
    finder, blocks = _finder(vectors, progress), []
    for start in range(0, len(vectors), _BLOCK):
        progress(start / len(vectors), "Finding the nearest")
        block = vectors[start : start + _BLOCK]
        before = finder.search(block, count, start)
        within = block @ block.T
        within[np.triu_indices(len(block))] = -np.inf
        entries = np.hstack([before.entries, np.broadcast_to(start + np.arange(len(block)), within.shape)])
        best = highest(np.hstack([before.cosines, within]), count)
        blocks.append(Nearest(np.take_along_axis(entries, best.entries, axis=1), best.cosines))
    return _stacked(blocks)
