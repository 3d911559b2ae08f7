"""What a measure must reach, as in "precision>=0.9", for a check in CI."""

import operator
import re
from typing import NamedTuple

from sentsim_core.exceptions import InputError, unknown
from sentsim_core.stats.metrics import CELLS, METRICS
from sentsim_core.tables.exports import Row, Table

_SIGNS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_WITH_INTERVALS = (*METRICS, "pearson", "spearman")
_METRICS = (*_WITH_INTERVALS, "auc", *CELLS, *(f"{name}_low" for name in _WITH_INTERVALS))


class Requirement(NamedTuple):
    metric: str
    sign: str
    bound: float

    @staticmethod
    def parse(written: str) -> "Requirement":
        match = re.fullmatch(r"\s*(\w+)\s*([<>]=?)\s*(-?\d*\.?\d+)\s*(%?)\s*", written)
        if not match:
            raise InputError(f'Cannot read the requirement “{written[:40]}”. Write it in quotes: "precision>=0.9"')
        metric, bound = match[1].lower(), float(match[3]) / (100 if match[4] else 1)
        if metric not in _METRICS:
            raise unknown("metric", metric, _METRICS)
        if metric not in CELLS and bound > 1:
            raise InputError(f"{metric} is at most 1, so “{written}” makes no sense. Write 0.9 or 90%.")
        return Requirement(metric, match[2], bound)

    def __str__(self) -> str:
        return f"{self.metric}{self.sign}{self.bound:g}"

    def is_met_by(self, row: Row) -> bool:
        """An undefined metric meets nothing."""
        value = row.get(self.metric)
        return value is not None and bool(_SIGNS[self.sign](round(value, 12), self.bound))


class RequirementCheck(NamedTuple):
    is_met: bool
    text: str


def check(table: Table, measure: str, requirement: Requirement) -> list[RequirementCheck]:
    """A check for the measure, or one for each slice if the table has slices."""
    rows = [row for row in table.rows if row["measure"] == measure] or [{}]
    return [_check(row, measure, requirement) for row in rows]


def _check(row: Row, measure: str, requirement: Requirement) -> RequirementCheck:
    value, is_met = row.get(requirement.metric), requirement.is_met_by(row)
    shown = "undefined" if value is None else f"{value:.4g}"
    whose = f"{measure} on “{row['slice']}”" if "slice" in row else measure
    flattered = " It was trained on some of these pairs, so check it on others." if row.get("trained_on_this") else ""
    return RequirementCheck(
        is_met, f"{'Met' if is_met else 'NOT MET'}: {requirement}; for {whose} it is {shown}.{flattered}"
    )
