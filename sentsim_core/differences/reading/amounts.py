"""Amounts, and when two are the same. Pint knows the units."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from sentsim_core.differences.reading.word_lists import CURRENCIES
from sentsim_core.lexicon import relations
from sentsim_core.lexicon.index import wordnet
from sentsim_core.storage.once import Once

_CLOSE = 0.01
"""The share by which a rounded or converted amount may be off."""
_CLOSE_IN = {"kelvin": 0.001, "second": 1e-9, **dict.fromkeys(CURRENCIES.values(), 1e-9)}
_RARE_PREFIXES = tuple("quecto ronto yocto zepto atto femto deca hecto peta exa zetta yotta ronna quetta".split())
_HUNDREDTHS = {"cent": ("USD", "EUR"), "cents": ("USD", "EUR"), "pence": ("GBP",), "p": ("GBP",)}


def _load_units() -> Any:
    import pint  # It takes most of a second, and many pairs have no unit.

    units: Any = pint.UnitRegistry()
    units.define("@alias week = wk")
    units.define("@alias month = mo = mth")
    return units


_units = Once(_load_units)


@lru_cache(maxsize=5_000)
def _physical(word: str) -> tuple[Any, ...]:
    """The units that a word may name. Its case counts only if it is mixed, as in "Mb"."""
    is_mixed = not (word.islower() or word.isupper())
    spellings = {word} if is_mixed and word in _units() else {word, word.lower(), word.upper()}
    units = [_units().Unit(one) for one in spellings if one in _units()]
    return tuple(unit for unit in units if not str(unit).startswith(_RARE_PREFIXES))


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
            in_base = _units().Quantity(value, unit).to_base_units()
            sizes[str(in_base.units)] = in_base.magnitude
        return sizes

    def _is_rounded(self, other: "Amount") -> bool:
        gap = abs(self.value - other.value)
        if not (self.step and other.step and self.step != other.step):
            return False
        return gap <= max(self.step, other.step) / 2 and gap <= _CLOSE * abs(self.value)

    def agrees_with(self, other: "Amount") -> bool:
        if self.is_period != other.is_period:
            return False
        shares = [one.value / 100 for one in (self, other) if CURRENCIES.get(one.unit) == "percent"]
        if any(not one.unit and one.value in shares for one in (self, other)):
            return True
        is_one_unit = CURRENCIES.get(self.unit, self.unit) == CURRENCIES.get(other.unit, other.unit)
        if is_one_unit or not (self.unit and other.unit):
            return self.value == other.value or self._is_rounded(other) or other._is_rounded(self)
        mine, theirs = self._in_base_units(), other._in_base_units()
        for dimension in mine.keys() & theirs.keys():
            close = _CLOSE_IN.get(dimension, _CLOSE)
            if abs(mine[dimension] - theirs[dimension]) <= close * max(abs(mine[dimension]), abs(theirs[dimension])):
                return True
        return False
