"""The range and direction of a measure's scores."""

import math
from typing import Any, NamedTuple

import numpy as np

DECIMALS = 9


class Scale(NamedTuple):
    """Ours run from 0 to 1. A user's own column may have any range, and may be a distance."""

    low: float = 0.0
    high: float = 1.0
    lower_is_similar: bool = False

    def rising(self, value: Any) -> Any:
        """Scores or thresholds, turned so that higher is more similar. Turning them again gives them back."""
        return 0.0 - value if self.lower_is_similar else value

    def is_similar(self, scores: Any, threshold: Any) -> Any:
        """Past the threshold, after rounding away float noise."""
        return np.round(self.rising(scores), DECIMALS) > self.rising(threshold)

    def share(self, value: Any) -> Any:
        """Where a value lies in the range, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)

    @property
    def past(self) -> str:
        """The word for the similar side of a threshold, as in "similar above 0.5"."""
        return "below" if self.lower_is_similar else "above"

    @property
    def strictest(self) -> float:
        """The threshold that accepts nothing."""
        return self.low if self.lower_is_similar else self.high

    @property
    def step(self) -> float:
        """A slider's step: a power of ten that gives it 100 to 1,000 places."""
        return float(f"1e{math.floor(math.log10(self.high - self.low)) - 2}")


UNIT = Scale()


def around(scores: Any, *, lower_is_similar: bool) -> Scale:
    """A range with round ends that holds these scores."""
    low, high = float(np.nanmin(scores)), float(np.nanmax(scores))
    if low >= 0 and 0.1 <= high <= 1:
        return Scale(lower_is_similar=lower_is_similar)
    digits = 1 - math.floor(math.log10(high - low or 1))
    unit = 10.0**-digits
    ends = math.floor(low / unit), math.floor(high / unit) + 1
    return Scale(round(ends[0] * unit, digits), round(ends[1] * unit, digits), lower_is_similar)
