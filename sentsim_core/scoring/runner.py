"""Gets a data set's scores: from memory, from disk, or by scoring it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from cachetools import LRUCache

from sentsim_core.corpus.corpus import Corpus
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.registry import Wanted
from sentsim_core.progress import Progress, part, quiet
from sentsim_core.scoring import cache
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.scorer import Scorer, Scores
from sentsim_core.scoring.workers import Workers
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import Floats

T = TypeVar("T")
_MEMORY_BYTES = 400_000_000
_memory: LRUCache[tuple[str, str, str], Floats] = LRUCache(_MEMORY_BYTES, lambda column: column.nbytes + 1000)
_memory_lock = threading.Lock()


def key(scorer: Scorer, measure: Measure, dataset: Dataset) -> tuple[str, str, str]:
    data = dataset.digest + dataset.own_digest if measure.own_score else dataset.digest
    return scorer.only([measure]).signature, measure.id, data


def remember(scorer: Scorer, dataset: Dataset, columns: dict[str, Floats]) -> None:
    with _memory_lock:
        for measure in scorer.measures:
            if measure.id in columns:
                _memory[key(scorer, measure, dataset)] = columns[measure.id]


def at_hand(scorer: Scorer, dataset: Dataset) -> dict[str, Floats]:
    """The columns that need no scoring."""
    keys = {measure.id: key(scorer, measure, dataset) for measure in scorer.measures}
    with _memory_lock:
        columns = {name: _memory[one] for name, one in keys.items() if one in _memory}
    columns |= {one.id: dataset.own_columns[one.id] for one in scorer.measures if one in dataset.own_measures}
    missing = [measure for measure in scorer.measures if measure.id not in columns]
    if missing and dataset.may_be_stored:
        stored = cache.stored_scores(scorer.only(missing), dataset.digest)
        remember(scorer, dataset, stored)
        columns |= stored
    return columns


def is_scored(dataset: Dataset, settings: Settings, measures: Wanted = None) -> bool:
    """Whether `Runner.run` would answer at once."""
    scorer = Scorer(settings, measures=measures, corpus=dataset.corpus)
    return len(at_hand(scorer, dataset)) == len(scorer.measures)


def so_far(dataset: Dataset, settings: Settings, measures: Wanted) -> Run:
    """The run of those measures that need no scoring."""
    scorer = Scorer(settings, measures=measures, corpus=dataset.corpus)
    columns = at_hand(scorer, dataset)
    ready = [measure for measure in scorer.measures if measure.id in columns]
    return Run(dataset, scorer.only(ready), {measure.id: columns[measure.id] for measure in ready}, {})


@dataclass(frozen=True)
class Runner:
    """How long work is done: who hears of its progress, and in how many processes."""

    progress: Progress = quiet
    jobs: Workers = 1
    publish: Callable[[Any], None] | None = None
    """It is given the result so far, by work that has one to show."""

    def step(self, start: float, end: float) -> Self:
        """The runner for a step that fills `start` to `end` of the whole."""
        return replace(self, progress=part(self.progress, start, end))

    def run(
        self, dataset: Dataset, settings: Settings | None = None, measures: Wanted = None, corpus: Corpus | None = None
    ) -> Run:
        """The data set's scores, from memory or the cache where they can be. By default it is its own corpus."""
        scorer = Scorer(settings, measures=measures, corpus=corpus or dataset.corpus)
        columns = at_hand(scorer, dataset)
        failures = {}
        if missing := [measure for measure in scorer.measures if measure.id not in columns]:
            fresh = self.score(scorer.only(missing), dataset)
            remember(scorer, dataset, fresh)
            columns |= fresh
            failures = fresh.failures
        in_order = {measure.id: columns[measure.id] for measure in scorer.measures if measure.id in columns}
        return Run(dataset, scorer, in_order, failures)

    def do(self, title: str, purpose: tuple[str, ...], details: str, work: "Callable[[Runner], T]") -> T:
        """Does other long work. The app's Runner does it in the background, and knows it by its purpose and details."""
        return work(self)

    def score(self, scorer: Scorer, dataset: Dataset) -> Scores:
        scorer.fetch_models(self.progress)
        if dataset.may_be_stored:
            return cache.cached_scores(scorer, list(dataset), dataset.digest, self.progress, self.jobs)
        return scorer.score(dataset, progress=self.progress, jobs=self.jobs)


QUIET = Runner()
