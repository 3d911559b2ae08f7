"""What a lesson says about live numbers: claims such as "sem > 0.9 and jaccard == 0", and texts with {sem} in them."""

import math
import operator
import re
from collections.abc import Callable, Mapping

from sentsim_core.exceptions import InputError
from sentsim_core.stats.metrics import DECIMALS

Values = Mapping[str, float]
"""The numbers that a claim may speak of, by name. An undefined one is NaN, of which no claim holds."""
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    ">=": operator.ge, "<=": operator.le, "==": operator.eq, ">": operator.gt, "<": operator.lt,
}  # fmt: skip
_COMPARISON = re.compile(rf"\s*([\w.]+)\s*({'|'.join(_COMPARISONS)})\s*([\w.]+)\s*")
_NUMBER = re.compile(r"\d*\.?\d+")
_BLANK = re.compile(r"\{(?P<name>[^{}]*?)(?::(?P<digits>\d))?\}")


def _comparisons(claim: str) -> list[tuple[str, ...]]:
    parts = [_COMPARISON.fullmatch(part) for part in claim.split(" and ")]
    if not all(parts):
        raise InputError(f"Cannot read the claim “{claim}”. Write it as in: sem > 0.9 and jaccard == 0")
    return [part.groups() for part in parts if part]


def _value(name: str, values: Values) -> float:
    return float(name) if _NUMBER.fullmatch(name) else round(values.get(name, math.nan), DECIMALS)


def holds(claim: str, values: Values) -> bool:
    return all(
        _COMPARISONS[sign](_value(left, values), _value(right, values)) for left, sign, right in _comparisons(claim)
    )


def written(value: float, digits: int) -> str:
    return "undefined" if math.isnan(value) else f"{value:.{digits}f}"


def fill(text: str, values: Values) -> str:
    """{sem} gets two decimals, and {sem:3} three. An unknown name stays as it was typed."""

    def filled(blank: re.Match[str]) -> str:
        return written(values[blank["name"]], int(blank["digits"] or 2)) if blank["name"] in values else blank[0]

    return _BLANK.sub(filled, text)


def names_in_claim(claim: str) -> list[str]:
    sides = [side for left, _, right in _comparisons(claim) for side in (left, right)]
    return [side for side in sides if not _NUMBER.fullmatch(side)]


def names_in_text(text: str) -> list[str]:
    return [blank["name"] for blank in _BLANK.finditer(text)]
