"""A data set with its scores, and the Scorer that made them."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.exceptions import InputError
from sentsim_core.measures import registry
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring import long_pairs
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.stats.metrics import Bools, Floats
from sentsim_core.stats.splits import Labels


@cached(LRUCache(64), key=lambda digest, limited, scored: (digest, limited), lock=threading.Lock())
def _long_pairs(digest: str, limited: tuple[Measure, ...], scored: "Run") -> list[str]:
    return long_pairs.warnings(scored.scorer.only(limited), scored.dataset)


@dataclass(frozen=True)
class Run:
    dataset: Dataset
    scorer: Scorer
    scores: Mapping[str, Floats]
    """Each measure's, for every row."""
    failures: Mapping[str, str]
    within: NDArray[np.int64] | None = None
    """The rows of a slice, if the run is narrowed to one."""

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        """The record of each column of scores, by id."""
        return {measure.id: measure for measure in self.scorer.measures if measure.id in self.scores}

    @property
    def signature(self) -> str:
        return f"{self.scorer.signature}|{self.dataset.signature}"

    @cached_property
    def rows(self) -> NDArray[np.int64]:
        """The rows that have both a label and scores. Every metric is over these."""
        if self.within is not None:
            return self.within
        needed = [self.dataset.labels, *self.dataset.own_columns.values(), *self.scores.values()]
        return np.flatnonzero(~np.isnan(needed).any(axis=0))

    @cached_property
    def gold(self) -> Bools:
        return np.asarray(self.dataset.labels[self.rows] == 1)

    @cached_property
    def labels(self) -> Labels:
        """The same labels, with the copies and the folds."""
        return Labels.of([self.dataset.row_fingerprints[row] for row in self.rows], self.gold)

    def weighted_labels(self, stands_for: Floats | None) -> Labels:
        """The labels. For a sample, `stands_for` says how many pairs each of the data set's rows stands for."""
        return self.labels if stands_for is None else replace(self.labels, stands_for=stands_for[self.rows])

    @property
    def trained_on_this(self) -> set[str]:
        """The measures that were trained on these pairs, or on some of them."""
        return {
            measure.id
            for measure in self.measures.values()
            if any(mark == self.dataset.name or mark in self.dataset.fingerprints for mark in measure.trained_on)
        }

    @property
    def failure_messages(self) -> list[str]:
        """Each once, since several measures may lack one model."""
        return list(dict.fromkeys(self.failures.values()))

    @property
    def warnings(self) -> list[str]:
        """Doubts about the file, the measures that gave no scores, and those that could not read every pair whole."""
        limited = tuple(measure for measure in self.measures.values() if measure.cut)
        return [
            *self.dataset.warnings,
            *self.scorer.warnings,
            *self.failure_messages,
            *(_long_pairs(self.dataset.digest, limited, self) if limited else ()),
        ]

    @property
    def left_out(self) -> list[str]:
        """A note on the rows that no figure counts, if there are any."""
        count, total = len(self.dataset) - len(self.rows), len(self.dataset)
        return [f"{count:,} of {total:,} rows have no label or cannot be scored, and are left out."] if count else []

    def of(self, measure: str) -> Floats:
        """A measure's scores on `rows`."""
        if measure in self.failures:
            raise InputError(self.failures[measure])
        return self.scores[measure][self.rows]

    def rising(self, measure: str) -> Floats:
        """The same, turned so that higher is more similar."""
        scores = self.of(measure)
        return np.asarray(self.measures[measure].scale.rising(scores))

    def compare(self, row: int) -> Comparison:
        """One of the data set's pairs, with its evidence."""
        example = self.dataset.examples[row]
        return self.scorer.compare(example.a, example.b, own_scores=self.dataset.own_scores(row))

    def only(self, measure: str) -> "Run":
        """The same run, with one measure."""
        self.of(measure)
        return Run(self.dataset, self.scorer.only([self.measures[measure]]), {measure: self.scores[measure]}, {})

    def led_by(self, measure: str) -> "Run":
        """The same run, with this measure first."""
        measures = {measure: self.measures[measure], **self.measures}
        return Run(self.dataset, self.scorer.only(measures.values()), self.scores, self.failures)

    @property
    def options(self) -> list[str]:
        """The measures and settings, as on the command line."""
        words: list[str] = []
        if self.scorer.measures != (*registry.CLASSICAL, *self.dataset.own_measures):
            for measure in self.scorer.measures:
                words += [*measure.flags, "-m", measure.argument]
        models = self.scorer.entailment.options if self.scorer.gives_a_verdict else ()
        return [*words, *self.scorer.settings.options, *models]

    def command(self, verb: str, *options: str) -> str:
        """The command line that repeats this."""
        return self.dataset.command(verb, *self.options, *options)


def require_labels(dataset: Dataset) -> Dataset:
    if not dataset.is_labelled:
        raise InputError(
            f"{dataset.title} has no labels, so there is nothing to measure against. "
            "Name its label column (--label), or score it without labels (sentsim score)."
        )
    return dataset
