"""Logistic regression in which each feature's curve may only rise, or only fall."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sentsim_core.evaluation.metrics import Floats
from sentsim_core.measures.learned.features import FEATURES
from sentsim_core.measures.learned.model import Curve

MOST_FEATURES = 30
_KNOTS = (0.2, 0.5, 0.8, 1)
Columns = Mapping[str, Floats]


def _logistic(logit: Floats) -> Floats:
    return np.asarray(0.5 + np.tanh(logit / 2) / 2)


class Fit(NamedTuple):
    intercept: float
    curves: dict[str, Curve]

    def predict(self, columns: Columns) -> Floats:
        logit = np.full(len(next(iter(columns.values()))), self.intercept)
        for name, curve in self.curves.items():
            logit += np.interp(columns[name], *curve)
        return _logistic(logit)


def _knots(column: Floats) -> Floats:
    """At quantiles of the values above the least, so that a count that is mostly 0 still gets a curve."""
    above = column[column > column.min()]
    inner = np.quantile(above, _KNOTS, method="lower") if len(above) else above
    return np.unique(np.round([column.min(), *inner], 4))


def _fit(columns: Columns, target: Floats, weights: Floats, penalty: float) -> Fit:
    """Each stretch between two knots has a rise of its own, which the feature's sign keeps from being negative."""
    from scipy.optimize import minimize

    knots = {name: found for name, column in columns.items() if len(found := _knots(column)) > 1}
    ramps = [
        FEATURES[name].sign * np.clip((columns[name][:, None] - at[:-1]) / np.diff(at), 0, 1)
        for name, at in knots.items()
    ]
    design = np.column_stack([np.ones(len(target)), *ramps])
    means = np.append(0, np.average(design[:, 1:], axis=0, weights=weights))
    design -= means
    share, strength = weights / weights.sum(), penalty / len(target)

    def loss(rises: Floats) -> tuple[float, Floats]:
        logit, penalised = design @ rises, np.append(0, rises[1:])
        value = share @ (np.logaddexp(0, logit) - target * logit) + strength * penalised @ penalised / 2
        return value, design.T @ (share * (_logistic(logit) - target)) + strength * penalised

    bounds = [(None, None), *[(0, None)] * (design.shape[1] - 1)]
    rises = minimize(
        loss, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7}
    ).x
    curves, start = {}, 1
    for name, at in knots.items():
        mine = slice(start, start := start + len(at) - 1)
        adds = FEATURES[name].sign * np.cumsum([0, *rises[mine]]) - means[mine] @ rises[mine]
        curves[name] = Curve(at.tolist(), (np.round(adds, 4) + 0.0).tolist())
    return Fit(round(float(rises[0]), 4), curves)


def fit(columns: Columns, target: Floats, weights: Floats, penalty: float) -> Fit:
    """Fit, drop the features that move the logit least, and fit again, until few enough are left."""
    names = list(columns)
    while True:
        result = _fit({name: columns[name] for name in names}, target, weights, penalty)
        spread = {name: float(np.std(np.interp(columns[name], *curve))) for name, curve in result.curves.items()}
        useful = sorted((name for name in spread if spread[name] > 0), key=lambda name: -spread[name])
        if len(useful) <= MOST_FEATURES:
            return Fit(result.intercept, {name: result.curves[name] for name in useful})
        names = useful[: max(MOST_FEATURES, int(len(useful) * 0.8))]
