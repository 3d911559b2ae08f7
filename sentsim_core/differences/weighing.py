"""The score: how well two sentences cover each other, less what each difference takes away."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.differences.finding import Finding
from sentsim_core.differences.survey import Survey

MATTERS = 0.5
"""The weight from which a difference is said to matter."""
_COSINE_SHARE = 0.6
_MOST_TAKEN = 0.56
"""The share of the start that can be taken away. What is left still ranks the pairs that differ."""
_LESSER_SHARE = 0.3
"""How much a difference counts beside a stronger one."""
_LOOSE_PULL = 0.6
_FIRM_KINDS = ("opposite", "quantity", "time", "name", "roles")


class Weighed(NamedTuple):
    start: float
    findings: Sequence[Finding]
    """The strongest first."""
    costs: Sequence[float]
    score: float


def _ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high`, and a straight line between."""
    return min(1.0, max(0.0, (value - low) / (high - low)))


def _is_firm(one: Finding) -> bool:
    """Whether it holds however much else has changed."""
    return one.kind in _FIRM_KINDS and bool(one.a and one.b) and one.weight > MATTERS


def weigh(found: Survey) -> Weighed:
    cosine = _ramp(found.links.alignment.sentence_cosine, 0, 1)
    start = round(_COSINE_SHARE * cosine + (1 - _COSINE_SHARE) * found.coverage, 5)
    # In a sentence that is worded anew, a word on one side only is weak evidence.
    looseness = _ramp(found.changes, 3, 7)
    little_in_common = 1 - max(_ramp(start, 0.62, 0.77), _ramp(found.coverage, 0.85, 1))

    findings = sorted(found.findings, key=lambda one: (not _is_firm(one), -one.weight, one.a, one.b))
    costs, left = [], start * _MOST_TAKEN
    for rank, one in enumerate(findings):
        pull = _ramp(one.weight, 0.25, 0.58)
        if not _is_firm(one):
            pull *= 1 - looseness
        if rank > 0:
            pull *= _LESSER_SHARE
        costs.append(left * pull)
        left -= costs[-1]
    for_the_wording = left * max(looseness * _LOOSE_PULL, little_in_common)
    return Weighed(start, findings, costs, start - math.fsum(costs) - for_the_wording)
