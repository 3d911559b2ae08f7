"""From scores to verdicts, under a policy for thresholds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sentsim_core.datasets import catalogue
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.errors import InputError, unknown
from sentsim_core.evaluation import thresholds
from sentsim_core.evaluation.metrics import METRICS, Bools, Confusion, Floats, is_similar
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.run import Run, run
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
        threshold = (
            ["--threshold", TUNED if self.tuned else str(self.fixed)] if self.tuned or self.fixed is not None else []
        )
        return threshold + (["--objective", self.objective] if self.objective != "accuracy" else [])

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


def training_set(dataset: Dataset) -> Dataset | None:
    name = None if dataset.private else catalogue.training_split(dataset.name)
    return catalogue.load_dataset(name) if name and catalogue.is_present(name) else None


def judge(scored: Run, policy: Policy, progress: Progress = quiet) -> dict[str, Verdicts]:
    """Each measure's verdicts. A tuned threshold never sees the label of a pair that it is judged on."""
    if not len(scored.rows):
        raise InputError(f"No pair in {scored.dataset.title} has both a label and two sentences that can be scored.")
    training = None
    if policy.tuned and (dataset := training_set(scored.dataset)):
        training = run(dataset, scored.scorer.settings, scored.measures, progress, scored.jobs)

    def verdicts(name: str, own: float) -> Verdicts:
        scores, gold = scored.of(name), scored.gold
        if policy.tuned and training is None:
            threshold = thresholds.tune(scores, gold, policy.objective)
            each = thresholds.cross_validated(
                gold, lambda seen: thresholds.tune(scores[seen], gold[seen], policy.objective)
            )
        else:
            threshold = own if policy.fixed is None else policy.fixed
            if training is not None:
                threshold = thresholds.tune(training.of(name), training.gold, policy.objective)
            each = np.full(len(scores), threshold)
        predicted = is_similar(scores, each)
        return Verdicts(threshold, each, predicted, Confusion.of(predicted, gold))

    return {measure.id: verdicts(measure.id, measure.threshold) for measure in scored.measures}
