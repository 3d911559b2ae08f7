"""Choosing a threshold. Cuts fall only between different scores, so tied pairs always get the same verdict."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.stats.metrics import DECIMALS, Bools, Floats, metric

OBJECTIVES = ("accuracy", "f1", "f1_rejection")


class Sweep(NamedTuple):
    """The counts for every way to cut the scores. Cut i accepts the scores above `low[i]`, from `high[i]` up."""

    low: Floats
    high: Floats
    tp: NDArray[Any]
    fp: NDArray[Any]
    fn: NDArray[Any]
    tn: NDArray[Any]

    def get(self, name: str) -> Floats:
        return np.asarray(metric(name, self.tp, self.fp, self.fn, self.tn))

    def threshold(self, cut: int) -> float:
        """A threshold that makes this cut: the middle of its gap, with as few decimals as will do."""
        low, high = float(self.low[cut]), float(self.high[cut])
        middles = (round((low + high) / 2, decimals) for decimals in range(2, DECIMALS + 2))
        return next((middle for middle in middles if low <= middle < high), low)


def sweep(scores: Floats, gold: Bools, weights: Floats | None = None) -> Sweep:
    """The counts at each threshold, lowest first. Scores from 0 to 1 get thresholds from 0 to 1."""
    floor, ceiling = 0.0, 1.0
    if len(scores) and not 0 <= scores.min() <= scores.max() <= 1:
        floor, ceiling = scores.min() - (np.ptp(scores) or 1) / 100, scores.max()
    levels, level_of = np.unique(np.round(np.append(scores, floor), DECIMALS), return_inverse=True)
    weight = np.ones(len(scores)) if weights is None else weights
    fn, tn = (np.cumsum(np.bincount(level_of[:-1], weight * side, len(levels))) for side in (gold, ~gold))
    return Sweep(levels, np.append(levels[1:], ceiling), fn[-1] - fn, tn[-1] - tn, fn, tn)


def tune(scores: Floats, gold: Bools, objective: str = "accuracy") -> float:
    """The threshold that is best on these pairs; among equals, the middle one."""
    cuts = sweep(scores, gold)
    values = np.nan_to_num(cuts.get(objective), nan=-1)
    best = np.flatnonzero(values >= values.max() - 1e-12)
    return cuts.threshold(int(best[(len(best) - 1) // 2]))
