"""What is certain of two sentences: that they are one, written in two ways, or that only a value differs."""

from collections import Counter

from sentsim_core.differences.exact.items import NAME, QUANTITY, TIME, Item
from sentsim_core.differences.exact.reader import Reading
from sentsim_core.text.sentence import Token

_SILENT = frozenset({'"', "'", "`"})
_BOUND, _LIMITS = "bound", ("at_least", "more", "at_most", "less")
_ENDINGS = frozenset({".", "!"})


def are_one_value(a: Item, b: Item) -> bool:
    """Whether two amounts, or two times, are equal."""
    if a.amount and b.amount:
        return a.amount.equals(b.amount)
    return a.sort == b.sort and (a.key, a.readings) == (b.key, b.readings)


def _units(reading: Reading, *more_sorts: str) -> list[Item | Token]:
    """The sentence's values and names whole, and its other tokens, less quotation marks and a last full stop."""
    whole = reading.of_sort(QUANTITY, TIME, NAME, *more_sorts)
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
    return a.partly_read == b.partly_read and len(in_a) == len(in_b) and all(map(_are_one, in_a, in_b))


def _is_a_limit(unit: Item | Token) -> bool:
    return isinstance(unit, Item) and unit.key in _LIMITS


def exclude_each_other(a: Item | Token, b: Item | Token) -> bool:
    if not (isinstance(a, Item) and isinstance(b, Item)) or a.sort != b.sort or a.agrees_with(b):
        return False
    if a.amount and b.amount:
        return a.amount.is_comparable_to(b.amount)
    if a.sort == TIME:  # A date may be a Monday, or tomorrow, and a time may be the evening.
        return all(unit.key[-1].isdigit() for unit in (a, b)) and (":" in a.key) == (":" in b.key)
    return (a.is_an_identifier and b.is_an_identifier) or (_is_a_limit(a) and _is_a_limit(b))


def _has_a_limit_more(longer: list[Item | Token], shorter: list[Item | Token]) -> bool:
    """Whether the longer only adds a limit, as "up to $40" does to "$40"."""
    at = next((at for at, both in enumerate(zip(longer, shorter, strict=False)) if not _are_one(*both)), len(shorter))
    return _is_a_limit(longer[at]) and all(map(_are_one, longer[at + 1 :], shorter[at:]))


def differ_in_a_value(a: Reading, b: Reading) -> bool:
    """Whether they are equal but for amounts, dates, times or identifiers that exclude each other, or for one limit.

    Values that have only changed places may be a list, and a limit may make up for a number, so those are left open.
    """
    in_a, in_b = _units(a, _BOUND), _units(b, _BOUND)
    if abs(len(in_a) - len(in_b)) == 1:
        return _has_a_limit_more(*sorted((in_a, in_b), key=len, reverse=True))
    changed = [both for both in zip(in_a, in_b, strict=False) if not _are_one(*both)]
    if len(in_a) != len(in_b) or not changed or not all(exclude_each_other(*both) for both in changed):
        return False
    mine, theirs = (Counter(unit.key for unit in side if isinstance(unit, Item)) for side in zip(*changed, strict=True))
    is_one_rate = all(any(key.startswith("every") for key in side) for side in (mine, theirs))
    return mine != theirs and not (changed[1:] and (is_one_rate or any(_is_a_limit(unit) for unit, _ in changed)))
