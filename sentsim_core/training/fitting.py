"""Logistic regression in which each feature's curve may only rise, or only fall."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sentsim_core.measures.learned.features import FEATURES
from sentsim_core.measures.learned.model import Curve
from sentsim_core.stats.metrics import Floats

MOST_FEATURES = 30
_KNOTS = (0.2, 0.5, 0.8, 1)
Columns = Mapping[str, Floats]


def _logistic(logit: Floats) -> Floats:
    return np.asarray(0.5 + np.tanh(logit / 2) / 2)


class Belief(NamedTuple):
    """A feature's curve before any label is seen. Labels move it from there, and not from level."""

    sign: int
    knots: Floats
    rise: float
    """Of each stretch between two knots."""


Beliefs = Mapping[str, Belief]


class Fit(NamedTuple):
    intercept: float
    curves: dict[str, Curve]

    def predict(self, columns: Columns) -> Floats:
        logit = np.full(len(next(iter(columns.values()))), self.intercept)
        for name, curve in self.curves.items():
            logit += np.interp(columns[name], *curve)
        return _logistic(logit)


def _knots(column: Floats) -> Floats:
    """Where a curve may bend: at quantiles of the values above the least, since many a count is mostly 0."""
    above = column[column > column.min()]
    inner = np.quantile(above, _KNOTS, method="lower") if len(above) else above
    return np.unique(np.round([column.min(), *inner], 4))


def _ramps(column: Floats, knots: Floats) -> Floats:
    """For each stretch between two knots, how far along it each value is, from 0 to 1."""
    return np.asarray(np.clip((column[:, None] - knots[:-1]) / np.diff(knots), 0, 1))


def _regression(
    design: Floats, target: Floats, weights: Floats, penalty: float, believed: Floats
) -> tuple[float, Floats]:
    """The intercept and coefficients of a ridge logistic regression in which no coefficient may be negative."""
    from scipy.optimize import minimize

    shares = weights / weights.sum()
    strength = penalty / weights.sum()

    def loss_and_gradient(guess: Floats) -> tuple[float, Floats]:
        intercept, coefficients = guess[0], guess[1:]
        logit = intercept + design @ coefficients
        log_loss = shares @ (np.logaddexp(0, logit) - target * logit)
        surprise = coefficients - believed
        ridge = strength * (surprise @ surprise) / 2
        errors = shares * (_logistic(logit) - target)
        return log_loss + ridge, np.append(errors.sum(), design.T @ errors + strength * surprise)

    bounds = [(None, None)] + [(0, None)] * design.shape[1]
    start = np.append(0.0, believed)
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7}).x
    return float(best[0]), best[1:]


def _fit(columns: Columns, target: Floats, weights: Floats, penalty: float, beliefs: Beliefs) -> Fit:
    """Each stretch between two knots has a rise of its own, in the direction of the feature's sign."""
    shapes = {name: beliefs.get(name) or Belief(FEATURES[name].sign, _knots(columns[name]), 0) for name in columns}
    ramps = {name: shape.sign * _ramps(columns[name], shape.knots) for name, shape in shapes.items()}
    means = {name: np.average(ramps[name], axis=0, weights=weights) for name in columns if ramps[name].size}
    centred = [ramps[name] - mean for name, mean in means.items()]
    design = np.column_stack([np.empty((len(target), 0)), *centred])
    believed = np.array([shapes[name].rise for name, mean in means.items() for _ in mean])
    intercept, all_rises = _regression(design, target, weights, penalty, believed)

    curves = {}
    start = 0
    for name, mean in means.items():
        rises = all_rises[start : start + len(mean)]
        start += len(mean)
        adds = shapes[name].sign * np.cumsum([0, *rises]) - mean @ rises
        curves[name] = Curve(shapes[name].knots.tolist(), np.round(adds, 4).tolist())
    return Fit(round(intercept, 4), curves)


def fit(columns: Columns, target: Floats, weights: Floats, penalty: float, beliefs: Beliefs | None = None) -> Fit:
    """Fit, drop the features that move the logit least, and fit again, until few enough are left.

    One with a belief always stays. The `weights` add up to the number of distinct pairs.
    """
    beliefs = beliefs or {}
    names = list(columns)
    while True:
        result = _fit({name: columns[name] for name in names}, target, weights, penalty, beliefs)
        spread = {name: float(np.std(np.interp(columns[name], *curve))) for name, curve in result.curves.items()}
        spread |= {name: np.inf for name in spread if name in beliefs}
        useful = sorted((name for name in spread if spread[name] > 0), key=lambda name: -spread[name])
        if len(useful) <= MOST_FEATURES:
            return Fit(result.intercept, {name: result.curves[name] for name in useful})
        names = useful[: max(MOST_FEATURES, int(len(useful) * 0.8))]
