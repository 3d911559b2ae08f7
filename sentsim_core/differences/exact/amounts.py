"""Amounts, and when two are the same. Pint knows the units."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from sentsim_core.differences.exact.word_lists import CURRENCIES
from sentsim_core.lexicon import relations
from sentsim_core.lexicon.index import wordnet
from sentsim_core.storage.once import Once

_CLOSE = 0.01
"""The share by which an amount may be off that was rounded, as in converting miles to kilometres."""
_CLOSE_IN_KELVIN = 0.001
_RARE_PREFIXES = tuple("quecto ronto yocto zepto atto femto deca hecto peta exa zetta yotta ronna quetta".split())
_HUNDREDTHS = {"cent": ("USD", "EUR"), "cents": ("USD", "EUR"), "pence": ("GBP",), "p": ("GBP",)}


def _load_units() -> Any:
    import pint  # It takes most of a second, and many pairs have no unit.

    registry: Any = pint.UnitRegistry()
    registry.define("@alias week = wk")
    registry.define("@alias month = mo = mth")
    return registry


units = Once(_load_units)


@lru_cache(maxsize=5_000)
def _physical(word: str) -> tuple[Any, ...]:
    """The units that a word may name, the likeliest first. Its case counts only if it is mixed, as in "Mb"."""
    is_mixed = not (word.islower() or word.isupper())
    spellings = [word] if is_mixed and word in units() else [word.lower(), word, word.upper()]
    named = [units().Unit(one) for one in spellings if one in units()]
    return tuple(unit for unit in named if not str(unit).startswith(_RARE_PREFIXES))


@lru_cache(maxsize=5_000)
def is_unit(word: str) -> bool:
    """Pint alone would take "cats" for hundredths of an atmosphere, so an ordinary noun must be a measure too."""
    lower = word.lower()
    if lower in CURRENCIES or lower in _HUNDREDTHS:
        return True
    index = wordnet()
    measure = index.lemma_senses("measure", "n")[1]
    is_ordinary = len(word) > 3 and relations.senses(lower)
    if is_ordinary and not any(measure in index.ancestors(sense) for sense in index.senses(lower, "n")):
        return False
    return word.isalpha() and word.isascii() and len(word) < 20 and bool(_physical(word))


class Amount(NamedTuple):
    value: Fraction
    unit: str = ""
    step: Fraction = Fraction(0)
    """The size of its last digit, if it may have been rounded."""
    is_period: bool = False
    """It says how often: the "8 hours" of "every 8 hours"."""

    def _in_base_units(self) -> dict[str, float]:
        """Its size in each dimension that its unit may have. A pound is money or mass."""
        lower, value = self.unit.lower(), float(self.value)
        sizes = dict.fromkeys(_HUNDREDTHS.get(lower, ()), value / 100)
        if lower in CURRENCIES:
            sizes[CURRENCIES[lower]] = value
        for unit in _physical(self.unit) if self.unit.replace("_", "").isalpha() else ():
            in_base = units().Quantity(value, unit).to_base_units()
            sizes.setdefault(str(in_base.units), in_base.magnitude)
        return sizes

    def _is_rounded(self, other: "Amount") -> bool:
        gap = abs(self.value - other.value)
        if not (self.step and other.step and self.step != other.step):
            return False
        return gap <= max(self.step, other.step) / 2 and gap <= _CLOSE * abs(self.value)

    def _is_a_percentage(self) -> bool:
        return CURRENCIES.get(self.unit) == "percent"

    def _shared_sizes(self, other: "Amount") -> list[tuple[float, float]]:
        """The two sizes in each dimension that both units may have."""
        mine, theirs = self._in_base_units(), other._in_base_units()
        return [(mine[dimension], theirs[dimension]) for dimension in sorted(mine.keys() & theirs.keys())]

    def _has_the_unit_of(self, other: "Amount") -> bool:
        return CURRENCIES.get(self.unit, self.unit) == CURRENCIES.get(other.unit, other.unit)

    def equals(self, other: "Amount") -> bool:
        """Whether they are certainly one amount, as 2 kg and 2,000 g are."""
        if self.is_period != other.is_period:
            return False
        if self._has_the_unit_of(other):
            return self.value == other.value
        return any(math.isclose(*sizes, rel_tol=1e-9) for sizes in self._shared_sizes(other))

    def _converts_evenly(self, other: "Amount") -> bool:
        """Whether one unit is a whole number of the other, so that nobody rounds in converting."""
        of_one = Amount(Fraction(1), self.unit)._shared_sizes(Amount(Fraction(1), other.unit))
        ratios = [max(sizes) / min(sizes) for sizes in of_one if min(sizes) > 0]
        return any(math.isclose(ratio, round(ratio), rel_tol=1e-9) for ratio in ratios)

    def agrees_with(self, other: "Amount") -> bool:
        """Whether they may be one amount: equal, rounded, or with the unit left out."""
        if self.is_period != other.is_period:
            return False
        if self._is_a_percentage() != other._is_a_percentage():
            percentage, plain = (self, other) if self._is_a_percentage() else (other, self)
            return not plain.unit and plain.value == percentage.value / 100
        if self._has_the_unit_of(other) or not (self.unit and other.unit):
            return self.value == other.value or self._is_rounded(other) or other._is_rounded(self)
        if self.equals(other):
            return True
        slack = _CLOSE_IN_KELVIN if "kelvin" in self._in_base_units() else _CLOSE
        is_close = any(math.isclose(*sizes, rel_tol=slack) for sizes in self._shared_sizes(other))
        return is_close and not self._converts_evenly(other)

    def is_comparable_to(self, other: "Amount") -> bool:
        """Whether they may measure one thing. Three days and $5 do not."""
        if self._has_the_unit_of(other) or not (self.unit and other.unit):
            return True
        are_money = all(one.unit.lower() in (*CURRENCIES, *_HUNDREDTHS) for one in (self, other))
        return are_money or bool(self._shared_sizes(other))
