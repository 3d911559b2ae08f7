"""The cause of each pair of a data set. That is slow to find, so only the rows that are asked for get one."""

import json
import threading
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from cachetools import LRUCache, cached

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.diagnosis.causes import Cause
from sentsim_core.diagnosis.differing import cause_in
from sentsim_core.diagnosis.disguises import disguise_in
from sentsim_core.differences import texts, verdict
from sentsim_core.differences.result import Diff
from sentsim_core.scoring import cache
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.scoring.workers import in_batches
from sentsim_core.settings import Settings

_AT_ONCE = 15
"""Up to this many pairs are explained in less time than a worker process takes to start."""


def _explain(scorer: Scorer, is_directed: bool, given: Sequence[tuple[str, str]]) -> list[Cause]:
    """A scorer without a verdict gives the causes of false negatives."""
    pairs = [scorer.begin(a, b).pair for a, b in given]
    if not scorer.gives_a_verdict:
        return list(map(disguise_in, pairs))
    verdict.warm(list(filter(texts.has_one_sentence_each, pairs)))
    return [cause_in(pair, directed=is_directed) for pair in pairs]


class Explanations:
    def __init__(self, dataset: Dataset, scorer: Scorer) -> None:
        self.scorer = scorer
        self._dataset = dataset
        self._key = cache.key_of((scorer.signature, dataset.digest, f"causes {dataset.is_directed}"))
        stored = json.loads((dataset.may_be_stored and cache.read(self._key)) or "{}")
        self.causes = {int(row): Cause.from_json(cause) for row, cause in stored.items()}

    def _find(self, rows: list[int], runner: Runner) -> None:
        self.scorer.fetch_models(runner.progress)
        pairs, done = [self._dataset.examples[row][1:3] for row in rows], 0
        runner.progress(0, f"0 of {len(rows):,} pairs")
        try:
            for batch in in_batches(
                partial(_explain, self.scorer, self._dataset.is_directed), pairs, _AT_ONCE, runner.jobs
            ):
                self.causes.update(zip(rows[done:], batch, strict=False))
                done += len(batch)
                runner.progress(done / len(rows), f"{done:,} of {len(rows):,} pairs")
        finally:
            if self._dataset.may_be_stored and done:
                cache.write(self._key, json.dumps(dict(self.causes)).encode())

    def require(self, rows: Iterable[int], runner: Runner = QUIET, title: str = "Explaining") -> None:
        """Explains those of the rows that are not explained yet, once each and in their order.

        In the app, new work replaces earlier work of the same title, so each need on a page has its own.
        """
        wanted = list(dict.fromkeys(map(int, rows)))
        lacking = [row for row in wanted if row not in self.causes]
        if lacking[_AT_ONCE:]:
            details = f"{self._key}{id(self)}{sorted(wanted)}"
            runner.do(title, (self._dataset.digest, title), details, partial(self._find, lacking))
        elif lacking:
            self._find(lacking, QUIET)


def _scorer(settings: Settings, measure: str = "meaning") -> Scorer:
    return Scorer(Settings(entailment_model=settings.entailment_model), measures=[measure])


@cached(
    LRUCache(32),
    key=lambda run, cell: (run.dataset.digest, run.dataset.is_directed, run.scorer.entailment, cell == "fn"),
    lock=threading.Lock(),
)
def explanations_of(run: Run, cell: str) -> Explanations:
    """The pairs' causes as false negatives, or for any other `cell` as false positives."""
    return Explanations(run.dataset, _scorer(run.scorer.settings, "jaccard" if cell == "fn" else "meaning"))


@lru_cache(maxsize=256)
def _diff_by(scorer: Scorer, a: str, b: str) -> Diff:
    return scorer.compare(a, b).diff()


def diff_of(a: str, b: str, settings: Settings) -> Diff:
    """The whole verdict, for one of the few pairs that are on the screen."""
    return _diff_by(_scorer(settings), a, b)
