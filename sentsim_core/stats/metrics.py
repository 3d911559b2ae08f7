"""Metrics of decisions and of rankings. One that is undefined is None, never 0."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core import scale

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

DECIMALS = scale.DECIMALS
CELLS = {"fp": "false positives", "fn": "false negatives", "tp": "true positives", "tn": "true negatives"}
METRICS = {
    "precision": "Precision",
    "recall": "Recall",
    "rejection": "Rejection",
    "f1": "F1",
    "f1_rejection": "f₁ (recall, rejection)",
    "accuracy": "Accuracy",
}


def is_similar(scores: Any, threshold: float | Floats) -> Any:
    """The decision, for one score or an array, where higher is more similar."""
    return scale.UNIT.is_similar(scores, threshold)


def metric(name: str, tp: Any, fp: Any, fn: Any, tn: Any) -> Any:
    """A metric of counts, or of arrays of counts. NaN where it is undefined."""
    with np.errstate(invalid="ignore", divide="ignore"):
        recall, rejection = np.divide(tp, tp + fn), np.divide(tn, tn + fp)
        match name:
            case "precision":
                return np.divide(tp, tp + fp)
            case "recall":
                return recall
            case "rejection":
                return rejection
            case "f1":
                return np.where(tp + fn > 0, np.divide(2 * tp, 2 * tp + fp + fn), np.nan)
            case "f1_rejection":
                return np.where(recall + rejection == 0, 0.0, 2 * recall * rejection / (recall + rejection))
            case "accuracy":
                return np.divide(tp + tn, tp + fp + fn + tn)
    raise KeyError(name)


def defined(value: Any) -> float | None:
    return None if np.isnan(value) else float(value)


class Confusion(NamedTuple):
    tp: float
    fp: float
    fn: float
    tn: float

    @staticmethod
    def of(predicted: Bools, gold: Bools, weights: Floats | None = None) -> "Confusion":
        """The number of rows in each cell, or the sum of their `weights`."""
        cells = (predicted & gold, predicted & ~gold, ~predicted & gold, ~predicted & ~gold)
        return Confusion(*(int(cell.sum()) if weights is None else math.fsum(weights[cell]) for cell in cells))

    def get(self, name: str) -> float | None:
        return defined(metric(name, *self))


def _ranks(values: Floats) -> Floats:
    from scipy.stats import rankdata

    return np.asarray(rankdata(np.round(values, DECIMALS)))


def auc(scores: Floats, gold: Bools) -> float | None:
    """The chance that a similar pair outscores a dissimilar one, with a tie as a half."""
    positives, negatives = int(gold.sum()), int((~gold).sum())
    if not positives or not negatives:
        return None
    return float((_ranks(scores)[gold].sum() - positives * (positives + 1) / 2) / (positives * negatives))


def pearson(first: Floats, second: Floats) -> float | None:
    if len(first) < 2 or min(np.ptp(first), np.ptp(second)) < 10.0**-DECIMALS:
        return None
    return float(np.corrcoef(first, second)[0, 1])


def spearman(first: Floats, second: Floats) -> float | None:
    return pearson(_ranks(first), _ranks(second))
