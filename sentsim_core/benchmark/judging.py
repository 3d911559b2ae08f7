"""From scores to verdicts, under a policy for thresholds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sentsim_core.datasets.catalogue import training_set
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.errors import InputError, unknown
from sentsim_core.evaluation import thresholds
from sentsim_core.evaluation.metrics import METRICS, Bools, Confusion, Floats, is_similar
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.settings import fraction

TUNED = "tuned"


@dataclass(frozen=True)
class Policy:
    """A `fixed` threshold, one `tuned` for the objective, or with neither each measure's own."""

    fixed: float | None = None
    tuned: bool = False
    objective: str = "accuracy"

    @staticmethod
    def parse(threshold: float | str | None, objective: str = "accuracy") -> "Policy":
        if objective not in thresholds.OBJECTIVES:
            raise unknown("objective", objective, thresholds.OBJECTIVES)
        if threshold in (None, "", "default", TUNED):
            return Policy(None, threshold == TUNED, objective)
        try:
            return Policy(fraction("The threshold", float(str(threshold))), False, objective)
        except ValueError:
            raise InputError(f"The threshold must be a number from 0 to 1, or “tuned”, not “{threshold}”.") from None

    @property
    def options(self) -> list[str]:
        """As on the command line."""
        words = []
        if self.tuned:
            words += ["--threshold", TUNED]
        elif self.fixed is not None:
            words += ["--threshold", str(self.fixed)]
        if self.objective != "accuracy":
            words += ["--objective", self.objective]
        return words

    def describe(self, dataset: Dataset) -> str:
        if not self.tuned:
            where = "its default threshold" if self.fixed is None else f"{self.fixed:g}"
            return f"A measure says “similar” when its score is above {where}."
        goal = "accuracy" if self.objective == "accuracy" else METRICS[self.objective]
        if training := training_set(dataset):
            return f"Thresholds were tuned for {goal} on {training.title}, and are reported on {dataset.title}."
        return (
            f"There is no training split to tune on, so thresholds were tuned for {goal} by {thresholds.FOLDS}-fold "
            "cross-validation: each pair is judged at a threshold chosen without it. The one shown is tuned "
            "on all pairs."
        )


class Verdicts(NamedTuple):
    """What a measure said of a run's rows."""

    threshold: float
    each: Floats
    """Each pair's threshold. Under cross-validation it is that of the pair's fold."""
    predicted: Bools
    counts: Confusion


def _at(threshold: float, scores: Floats, gold: Bools, each: Floats | None = None) -> Verdicts:
    if each is None:
        each = np.full(len(scores), threshold)
    predicted = is_similar(scores, each)
    return Verdicts(threshold, each, predicted, Confusion.of(predicted, gold))


def _cross_validated(scores: Floats, gold: Bools, objective: str) -> Verdicts:
    each = thresholds.cross_validated(gold, lambda seen: thresholds.tune(scores[seen], gold[seen], objective))
    return _at(thresholds.tune(scores, gold, objective), scores, gold, each)


def judge(scored: Run, policy: Policy, runner: Runner = QUIET) -> dict[str, Verdicts]:
    """Each measure's verdicts. A tuned threshold never sees the label of a pair that it is judged on."""
    if not len(scored.rows):
        raise InputError(f"No pair in {scored.dataset.title} has both a label and two sentences that can be scored.")
    training = None
    if policy.tuned and (dataset := training_set(scored.dataset)):
        training = runner.run(dataset, scored.scorer.settings, scored.measures.values())

    def verdicts(measure: Measure) -> Verdicts:
        scores, gold = scored.of(measure.id), scored.gold
        if training:
            return _at(thresholds.tune(training.of(measure.id), training.gold, policy.objective), scores, gold)
        if policy.tuned:
            return _cross_validated(scores, gold, policy.objective)
        return _at(measure.threshold if policy.fixed is None else policy.fixed, scores, gold)

    return {name: verdicts(measure) for name, measure in scored.measures.items()}
