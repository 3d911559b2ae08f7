"""Whether two sentences are certainly one, written in two ways."""

from sentsim_core.differences.exact.items import NAME, QUANTITY, TIME, Item
from sentsim_core.differences.exact.reader import Reading
from sentsim_core.text.sentence import Token

_SILENT = frozenset({'"', "'", "`"})
_ENDINGS = frozenset({".", "!"})


def are_one_value(a: Item, b: Item) -> bool:
    """Whether two amounts, or two times, are equal."""
    if a.amount and b.amount:
        return a.amount.equals(b.amount)
    return a.sort == b.sort and (a.key, a.readings) == (b.key, b.readings)


def _units(reading: Reading) -> list[Item | Token]:
    """The sentence's values and names whole, and its other tokens, less quotation marks and a last full stop."""
    whole = reading.of_sort(QUANTITY, TIME, NAME)
    inside = {token for one in whole for token in one.tokens}
    loose = [token for token in reading.sentence.tokens if token not in inside and token.word not in _SILENT]
    units: list[Item | Token] = [*whole, *loose]
    units.sort(key=lambda unit: unit.start if isinstance(unit, Item) else unit.position)
    while units[1:] and isinstance(units[-1], Token) and units[-1].word in _ENDINGS:
        units.pop()
    return units


def _are_one(a: Item | Token, b: Item | Token) -> bool:
    if isinstance(a, Item) and isinstance(b, Item) and a.sort == b.sort:
        return are_one_value(a, b) if a.sort != NAME else (a.key, a.words) == (b.key, b.words)
    first, second = (unit.words if isinstance(unit, Item) else unit.word for unit in (a, b))
    return first == second


def are_equal(a: Reading, b: Reading) -> bool:
    """Whether they differ only in case, contractions, quotation marks, a last full stop, or a value's spelling."""
    in_a, in_b = _units(a), _units(b)
    return len(in_a) == len(in_b) and all(map(_are_one, in_a, in_b))
