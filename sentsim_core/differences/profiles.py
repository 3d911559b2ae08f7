"""A profile for each choice of entailment model: its fitted numbers, and its accuracy. See `scripts/fit_verdict.py`."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from sentsim_core.storage import paths

Weights = Mapping[str, float]
"""Those of a logistic model, by the ids of its features. "always" is 1 for everything."""


class Profile(NamedTuple):
    implied_above: float
    rules: Sequence[str]
    """The kinds of conflict that outweigh this model, since that gains on the tuning pairs."""
    marks: Weights
    likeness: Weights
    accuracy: Mapping[str, Mapping[str, float]]
    """By test set. `benchmarks/verdict.py` writes it."""


@cache
def profile(name: str) -> Profile:
    return Profile(**json.loads(paths.data_file("profiles", f"{name}.json").read_bytes()))


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))


def probability(weights: Weights, features: Mapping[str, float]) -> float:
    logit = math.fsum(weight * features[name] for name, weight in weights.items())
    return 0.5 + math.tanh(logit / 2) / 2
