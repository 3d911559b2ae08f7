"""A data set with its scores, and the Scorer that made them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.errors import InputError
from sentsim_core.evaluation.metrics import Bools, Floats
from sentsim_core.measures import registry
from sentsim_core.measures.definition import Measure
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring import cache
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings

_REMEMBERED_COLUMNS = 200


@dataclass(frozen=True)
class Run:
    dataset: Dataset
    scorer: Scorer
    scores: Mapping[str, Floats]
    failures: Mapping[str, str]
    jobs: int = 1

    @property
    def measures(self) -> list[Measure]:
        """Those that gave scores."""
        return [measure for measure in self.scorer.measures if measure.id in self.scores]

    @cached_property
    def rows(self) -> NDArray[np.int64]:
        """The rows that have both a label and scores. Every metric is over these."""
        return np.flatnonzero(~np.isnan([self.dataset.labels, *self.scores.values()]).any(axis=0))

    @cached_property
    def gold(self) -> Bools:
        return np.asarray(self.dataset.labels[self.rows] == 1)

    @property
    def trained_on_this(self) -> set[str]:
        """The measures that were trained on these pairs, or on some of them."""
        return {
            measure.id
            for measure in self.measures
            if any(mark == self.dataset.name or mark in self.dataset.fingerprints for mark in measure.trained_on)
        }

    @property
    def scored_pairs(self) -> int:
        return int((~np.isnan(list(self.scores.values())).all(axis=0)).sum())

    def of(self, measure: str) -> Floats:
        """A measure's scores on `rows`."""
        if measure in self.failures:
            raise InputError(self.failures[measure])
        return self.scores[measure][self.rows]

    def only(self, measure: str) -> "Run":
        """The same run, with one measure."""
        self.of(measure)
        return Run(self.dataset, self.scorer.only([measure]), {measure: self.scores[measure]}, {}, self.jobs)

    def command(self, verb: str, *options: str) -> str:
        """The command line that repeats this."""
        named = () if self.scorer.measures == registry.CLASSICAL == registry.defaults() else self.scorer.measures
        words = [word for measure in named for word in measure.arguments or ("-m", measure.id)]
        for name, value in self.scorer.settings.changes().items():
            words += ["--preset", value] if name == "preset" else ["--set", f"{name}={value}"]
        return self.dataset.command(verb, *words, *options)


def require_labels(dataset: Dataset) -> Dataset:
    if not dataset.is_labelled:
        raise InputError(
            f"{dataset.title} has no labels, so there is nothing to measure against. "
            "Name its label column (--label), or score it without labels (sentsim score)."
        )
    return dataset


def _key(scorer: Scorer, measure: Measure) -> tuple[str, str]:
    return scorer.only([measure]).signature, measure.id


def run(
    dataset: Dataset,
    settings: Settings | None = None,
    measures: Iterable[str | Measure] | None = None,
    progress: Progress = quiet,
    jobs: int = 1,
) -> Run:
    """Score a data set as its own corpus, or find its scores in memory or, for a public one, on disk."""
    scorer = Scorer(settings, measures=measures, corpus=dataset.corpus)
    keys = {measure.id: _key(scorer, measure) for measure in scorer.measures}
    known = dict(dataset.remembered)
    columns = {name: known[key] for name, key in keys.items() if key in known}
    failures: Mapping[str, str] = {}
    if missing := [measure for measure in scorer.measures if measure.id not in columns]:
        rest, pairs = scorer.only(missing), list(dataset)
        if dataset.private:
            fresh = rest.score(pairs, progress=progress, jobs=jobs)
        else:
            fresh = cache.cached_scores(rest, pairs, dataset.digest, progress, jobs)
        columns, failures = columns | fresh, fresh.failures
        dataset.remembered.update({keys[name]: column for name, column in fresh.items()})
        for oldest in list(dataset.remembered)[:-_REMEMBERED_COLUMNS]:
            dataset.remembered.pop(oldest, None)
    return Run(dataset, scorer, {name: columns[name] for name in keys if name in columns}, failures, jobs)


def is_scored(dataset: Dataset, settings: Settings, measures: Iterable[str | Measure] | None = None) -> bool:
    """Whether `run` would answer at once."""
    scorer = Scorer(settings, measures=measures, corpus=dataset.corpus)
    missing = [measure for measure in scorer.measures if _key(scorer, measure) not in dataset.remembered]
    return not missing or len(cache.stored_scores(scorer.only(missing), dataset.digest)) == len(missing)
