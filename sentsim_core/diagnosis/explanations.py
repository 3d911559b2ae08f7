"""What differs in each pair of a data set. The verdict is slow, so only the rows that are asked for are judged."""

import threading
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from cachetools import LRUCache, cached

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.differences.digest import Digest
from sentsim_core.differences.result import Diff
from sentsim_core.exceptions import ModelUnavailableError
from sentsim_core.measures.meaning import MEANING
from sentsim_core.scoring import cache
from sentsim_core.scoring.column import Column
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner, at_hand
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings

_AT_ONCE = 15
"""So few are judged sooner than a worker process starts."""


class Explanations:
    def __init__(self, dataset: Dataset, scorer: Scorer) -> None:
        self.digests: dict[int, Digest] = {}
        self._dataset = dataset
        self._scorer = scorer
        self._stored_as = f"{dataset.digest} in part"
        if dataset.may_be_stored:
            self._take(cache.stored_scores(scorer, self._stored_as).get(MEANING.id))

    def _take(self, column: Column | None) -> None:
        self.digests.update((row, one) for row, one in enumerate(column.digests if column else ()) if one)

    def lacking(self, rows: Iterable[int]) -> list[int]:
        """The rows that are not judged yet, here or in a run of the whole data set."""
        if len(self.digests) < len(self._dataset):
            as_in_a_run = Scorer(self._scorer.settings, measures=[MEANING], corpus=self._dataset.corpus)
            self._take(at_hand(as_in_a_run, self._dataset).get(MEANING.id))
        return [int(row) for row in rows if row not in self.digests]

    def _judge(self, rows: list[int], runner: Runner) -> None:
        self._scorer.fetch_models(runner.progress)
        examples, done = self._dataset.examples, 0
        runner.progress(0, f"0 of {len(rows):,} pairs")
        try:
            for batch in self._scorer.stream(((examples[row].a, examples[row].b) for row in rows), runner.jobs):
                if batch.failures:
                    raise ModelUnavailableError(batch.failures[MEANING.id])
                self.digests.update((row, one) for row, one in zip(rows[done:], batch.digests, strict=False) if one)
                done += len(batch.digests)
                runner.progress(done / len(rows), f"{done:,} of {len(rows):,} pairs")
        finally:
            if self._dataset.may_be_stored and done:
                digests = list(map(self.digests.get, range(len(examples))))
                cache.store(self._scorer, MEANING, self._stored_as, Column(np.empty(0), digests))

    def require(self, rows: Iterable[int], runner: Runner = QUIET, title: str = "Explaining") -> None:
        """Judges those of the rows that are not judged yet, once each and in their order.

        In the app, new work replaces earlier work of the same title, so each need on a page has its own.
        """
        wanted = list(dict.fromkeys(map(int, rows)))
        lacking = self.lacking(wanted)
        if lacking[_AT_ONCE:]:
            details = f"{self._scorer.signature}{id(self)}{wanted}"
            runner.do(title, (self._dataset.digest, title), details, lambda its: self._judge(lacking, its))
        elif lacking:
            self._judge(lacking, QUIET)


def _scorer(settings: Settings) -> Scorer:
    return Scorer(Settings(entailment_model=settings.entailment_model), measures=[MEANING])


@cached(LRUCache(16), key=lambda run: (run.dataset.digest, run.scorer.entailment), lock=threading.Lock())
def explanations_of(run: Run) -> Explanations:
    return Explanations(run.dataset, _scorer(run.scorer.settings))


@lru_cache(maxsize=256)
def _diff_by(scorer: Scorer, a: str, b: str) -> Diff:
    return scorer.compare(a, b).diff()


def diff_of(a: str, b: str, settings: Settings) -> Diff:
    """The whole verdict, for one of the few pairs that are on the screen."""
    return _diff_by(_scorer(settings), a, b)
