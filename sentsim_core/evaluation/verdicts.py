"""From scores to verdicts, under a policy for thresholds."""

from typing import NamedTuple

import numpy as np

from sentsim_core.datasets.catalogue import training_set
from sentsim_core.evaluation.policy import Policy
from sentsim_core.exceptions import InputError
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats import thresholds
from sentsim_core.stats.metrics import DECIMALS, Bools, Confusion, Floats


class Verdicts(NamedTuple):
    """What a measure said of a run's rows."""

    threshold: float
    each: Floats
    """Each pair's threshold. Under cross-validation it is that of the pair's fold."""
    predicted: Bools
    counts: Confusion

    def rule(self, measure: Measure) -> str:
        """The rule in words, as in "above 0.5". Under cross-validation each fold has its own threshold."""
        low, high = self.each.min(), self.each.max()
        at = f"{low:g}" if low == high else f"cross-validated thresholds from {low:g} to {high:g}"
        return f"{measure.scale.past} {at}"


def _at(threshold: float, scored: Run, measure: Measure, each: Floats | None = None) -> Verdicts:
    if each is None:
        each = np.full(len(scored.rows), threshold)
    predicted = measure.scale.is_similar(scored.of(measure.id), each)
    return Verdicts(threshold, each, predicted, Confusion.of(predicted, scored.gold))


def _cross_validated(scored: Run, measure: Measure, objective: str) -> Verdicts:
    scores, gold = scored.rising(measure.id), scored.gold
    each = scored.labels.cross_validated(lambda seen: thresholds.tune(scores[seen], gold[seen], objective))
    on_all = thresholds.tune(scores, gold, objective)
    return _at(measure.scale.rising(on_all), scored, measure, measure.scale.rising(each))


def judge(scored: Run, policy: Policy, runner: Runner = QUIET) -> dict[str, Verdicts]:
    """Each measure's verdicts. A tuned threshold never sees the label of a pair that it is judged on."""
    if not len(scored.rows):
        raise InputError(f"No pair in {scored.dataset.title} has both a label and two sentences that can be scored.")
    training = None
    if policy.tuned and (dataset := training_set(scored.dataset)):
        training = runner.run(dataset, scored.scorer.settings, scored.measures.values())

    def verdicts(measure: Measure) -> Verdicts:
        if not policy.is_tuned_for(measure):
            return _at(policy.untuned(measure), scored, measure)
        if training:
            return _at(thresholds.tune(training.of(measure.id), training.gold, policy.objective), scored, measure)
        return _cross_validated(scored, measure, policy.objective)

    return {name: verdicts(measure) for name, measure in scored.measures.items()}


def at_equal_recall(scored: Run, policy: Policy, runner: Runner = QUIET) -> Policy:
    """The first measure keeps its threshold. Each other gets the strictest that finds as many similar pairs."""
    first, *others = scored.measures.values()
    true_positives = int(judge(scored.only(first.id), policy, runner)[first.id].counts.tp)

    def threshold(measure: Measure) -> float:
        scores = scored.rising(measure.id)
        if not true_positives:
            return measure.scale.strictest
        weakest = np.sort(scores[scored.gold])[-true_positives]
        below = scores[scores.round(DECIMALS) < weakest.round(DECIMALS)]
        between = (weakest + below.max()) / 2 if len(below) else weakest - measure.scale.step
        return float(np.clip(round(measure.scale.rising(between), DECIMALS), measure.scale.low, measure.scale.high))

    return policy.with_own({measure.id: threshold(measure) for measure in others})
