"""A threshold for a wanted precision, chosen on all the labels and judged by cross-validation."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sentsim_core.stats import thresholds
from sentsim_core.stats.metrics import Bools, Floats, is_similar
from sentsim_core.stats.significance import Estimate, p_of_ranking
from sentsim_core.stats.splits import FOLDS, Labels

NOISE_LEVEL = 0.025
"""The chance that scores which are noise pass for informative."""

_AIMS = np.arange(1, 201) / 200
_SLACK = 1e-9


class Advice(NamedTuple):
    """How a threshold for a precision did on pairs that it was not chosen on. Higher scores are more similar."""

    wanted: float
    threshold: float | None = None
    """None if the precision cannot be had, as are the next three."""
    accepted: Bools | None = None
    """Each row's verdict, at the threshold that the other folds chose."""
    precision: Estimate | None = None
    recall: Estimate | None = None
    refusal: str = ""
    """Why there is no threshold."""
    most: float | None = None
    """After a refusal, the highest precision that can be had, if any can."""

    @property
    def remedy(self) -> str:
        """A sentence on what to do after a refusal."""
        if self.most is None:
            return "Label more pairs."
        return f"The most that these labels support is {self.most:.0%}: ask for that, or label more pairs."

    @property
    def goal(self) -> str:
        return f"{self.wanted * 100:g}% precision"

    @property
    def certainty(self) -> str:
        """A sentence on whether the labels show the precision, or only allow it."""
        if self.precision and self.precision.low >= self.wanted:
            return f"The whole interval reaches {self.goal}."
        return f"So {self.goal} is possible but not shown; more labels would narrow the interval."


def fewest_accepted(labels: Labels) -> int:
    """A threshold must accept 10 distinct pairs, or as few as 5 where few are similar."""
    return min(10, max(5, labels.count(labels.gold) // 2))


class _Cuts:
    """Every way to cut some scores, each with the precision that can be expected of it on new pairs."""

    def __init__(self, scores: Floats, labels: Labels, fewest: float) -> None:
        self._sweep = thresholds.sweep(scores, labels.gold, labels.weights)
        counts = thresholds.sweep(scores, labels.gold, labels.once)
        squares = thresholds.sweep(scores, labels.gold, labels.weights * labels.stands_for)
        # The best of many cuts flatters itself, so its false positives are raised by their standard deviation.
        false = self._sweep.fp + np.sqrt(np.maximum(squares.fp, 0))
        accepted = self._sweep.tp + self._sweep.fp
        is_enough = counts.tp + counts.fp >= fewest - _SLACK
        self._expected = np.where(is_enough, 1 - false / np.maximum(accepted, _SLACK), -math.inf)

    def threshold(self, aim: float) -> float:
        """The threshold with the most recall at this precision, or infinity if there is none."""
        reaching = np.flatnonzero(self._expected >= aim - _SLACK)
        if not len(reaching):
            return math.inf
        recalled = self._sweep.tp[reaching]
        return self._sweep.threshold(int(reaching[recalled >= recalled[0] - _SLACK][-1]))


def _is_noise(scores: Floats, labels: Labels, wanted: float, rivals: int) -> bool:
    """Whether the scores say nothing of the labels. That is no obstacle if enough of all the pairs are similar."""
    overall = labels.share(labels.gold, np.ones_like(labels.gold))
    if labels.gold.all() or (overall and overall.low >= wanted):
        return False
    return p_of_ranking(scores, labels.gold, labels.once) * rivals >= NOISE_LEVEL


def _average_precision(scores: Floats, labels: Labels) -> float:
    """The area under the curve of precision against recall."""
    cuts = thresholds.sweep(scores, labels.gold, labels.weights)
    recall = np.append(1.0, cuts.get("recall"))
    precision = np.append(labels.weights[labels.gold].sum() / (labels.weights.sum() or 1), cuts.get("precision"))
    return float(np.nansum(-np.diff(recall) * precision[:-1]))


def best_of(columns: Sequence[Floats], labels: Labels) -> int:
    """Which column ranks the pairs best. It does not depend on the precision that is wanted."""
    return int(np.argmax([_average_precision(column, labels) for column in columns])) if columns[1:] else 0


class _CrossValidation:
    """For each fold, the best of some columns on the other folds, and its cuts there."""

    def __init__(self, columns: Sequence[Floats], labels: Labels) -> None:
        self._fold = labels.fold
        self._scores = np.zeros(len(labels.gold))
        self._cuts = []
        fewest = fewest_accepted(labels) * (FOLDS - 1) / FOLDS
        for number in range(FOLDS):
            seen = labels.fold != number
            theirs = labels.only(seen)
            best = columns[best_of([column[seen] for column in columns], theirs)]
            self._scores[~seen] = best[~seen]
            self._cuts.append(_Cuts(best[seen], theirs, fewest))

    def accepted(self, aim: float) -> Bools:
        each = np.array([cuts.threshold(aim) for cuts in self._cuts])[self._fold]
        return np.asarray(is_similar(self._scores, each))


def for_precision(scores: Floats, labels: Labels, wanted: float, rivals: Sequence[Floats] = ()) -> Advice:
    """The threshold with the most recall whose held-out precision is at least `wanted`.

    It aims at `wanted`, and then ever higher, until cross-validation bears an aim out. So a lower target is never
    harder. `rivals` are the other columns, if these scores were picked as the best of several.
    """
    if _is_noise(scores, labels, wanted, 1 + len(rivals)):
        return Advice(wanted, refusal="its scores cannot be told from chance")
    gold, fewest = labels.gold, fewest_accepted(labels)
    on_all, held_out = _Cuts(scores, labels, fewest), _CrossValidation([scores], labels)
    aims = [aim for aim in _AIMS.tolist() if aim >= wanted - _SLACK and on_all.threshold(aim) < math.inf]
    if not aims:
        refusal = f"no threshold that accepts {fewest} or more distinct pairs reaches it with a margin for chance"
        return Advice(wanted, refusal=refusal)
    for aim in aims:
        threshold, accepted = on_all.threshold(aim), held_out.accepted(aim)
        precision, recall = labels.share(gold, accepted), labels.share(accepted, gold)
        if precision is None or recall is None or precision.value < wanted - _SLACK:
            continue
        # The folds' thresholds are not quite this one, and picking the column is a choice too. The intervals allow
        # for both.
        others = [is_similar(scores, threshold)]
        if rivals:
            others.append(_CrossValidation([scores, *rivals], labels).accepted(aim))
        precision = precision.spanning(*(labels.share(gold, other) for other in others))
        recall = recall.spanning(*(labels.share(other, gold) for other in others))
        return Advice(wanted, threshold, accepted, precision, recall)
    return Advice(wanted, refusal="the thresholds that seem to reach it fall short on held-out pairs")


def highest_precision(scores: Floats, labels: Labels, below: float, rivals: Sequence[Floats] = ()) -> float | None:
    """The highest precision under `below` that can be had, in whole per cent and from 50%, if any can."""
    levels = [percent / 100 for percent in range(50, 101) if percent / 100 < below]
    refused = bisect_left(
        levels, True, key=lambda level: for_precision(scores, labels, level, rivals).threshold is None
    )
    return levels[refused - 1] if refused else None


def advise(scores: Floats, labels: Labels, wanted: float, rivals: Sequence[Floats] = ()) -> Advice:
    """The advice of `for_precision`. A refusal also says what can be had."""
    advice = for_precision(scores, labels, wanted, rivals)
    if advice.threshold is None:
        return advice._replace(most=highest_precision(scores, labels, wanted, rivals))
    return advice


def for_recall(scores: Floats, labels: Labels, wanted: float) -> float:
    """The highest threshold that keeps this share of the similar pairs."""
    cuts = thresholds.sweep(scores, labels.gold, labels.weights)
    enough = np.flatnonzero(cuts.get("recall") >= wanted)
    return cuts.threshold(int(enough[-1])) if len(enough) else float(cuts.low[0])
