"""The few fitted numbers of the verdict. `scripts/fit_verdict.py` writes them."""

import json
import math
from collections.abc import Mapping

from sentsim_core.storage import paths

WEIGHTS: Mapping[str, Mapping[str, float]] = json.loads(paths.data_file("verdict.json").read_bytes())
ALWAYS = "always"
"""The feature that is 1 for everything."""


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))


def probability(model: str, features: Mapping[str, float]) -> float:
    """What one of the logistic models makes of these features."""
    logit = math.fsum(WEIGHTS[model][name] * value for name, value in features.items())
    return 0.5 + math.tanh(logit / 2) / 2
