"""Edits to the quantities and times that `diff` reads. Each gives None if it has no safe way to make one."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from sentsim_core.differences.exact import reader
from sentsim_core.differences.exact.items import QUANTITY, TIME, Item
from sentsim_core.differences.exact.times import DAY_NAMES, MONTH_NAMES
from sentsim_core.text.sentence import Token
from sentsim_core.text.tagger import tag_all

_COUNTS = "two three four five six seven eight nine ten eleven twelve".split()
_LONG_MONTHS = "january march july october december".split()
"""The months of 31 days, which suit any day of a date."""
_UNITS = dict(
    pair.split(":")
    for pair in """
    days:weeks weeks:months months:weeks years:months
    mg:ml ml:g kg:pounds kilos:pounds kilograms:pounds ounces:grams litres:gallons liters:gallons gallons:litres
    mm:cm cm:inches inches:cm km:miles miles:kilometres kilometres:miles kilometers:miles
    metres:feet meters:feet feet:metres dollars:euros euros:dollars $:€ €:$ £:$ mb:GB gb:MB
    """.split()
)
"""Changes of unit that leave the amount believable, unlike "Bake it for 35 hours"."""
_SINGULARS = {"inches": "inch", "feet": "foot"}
Replacement = Callable[[Item, Token], str | None]


_RATE = re.compile(r"(?i)\b(second|minute|hour|day|week|month)s (an?|per|each|every) (minute|hour|day|week|month|year)")
"""Another number or unit may not fit the period, as in "24 days a day"."""
_YEAR = re.compile(r"(19|20)\d\d")


def _changed(doc: Any, change: Replacement, *sorts: str) -> str | None:
    """The text with the first change that can be made to a word that stands free."""
    (sentence,) = tag_all([doc.text])
    said = {token.word for token in sentence.tokens}
    for item in reader.read(sentence).of_sort(*sorts):
        for token in item.tokens:
            before, after = sentence.text[: token.start], sentence.text[token.start + len(token.text) :]
            is_bound = re.search(r"(?i)[-/:]$|\b(an?|between|between \S+ and) \W?$", before) or re.match(r"[-/]", after)
            if not is_bound and (new := change(item, token)) and new.lower() not in said:
                return before + (new.capitalize() if token.text.istitle() else new) + after
    return None


def _next(word: str, among: Sequence[str], step: int) -> str:
    return among[(among.index(word) + step) % len(among)]


def _other_number(item: Item, token: Token) -> str | None:
    is_alone = sum(one.tag == "CD" and not one.word.endswith("illion") for one in item.tokens) == 1
    if not is_alone or _YEAR.fullmatch(token.word):
        return None
    if token.word in _COUNTS:
        return _next(token.word, _COUNTS, 4)
    if not re.fullmatch(r"\d[\d,.]*", token.word) or token.word in ("1", "100"):
        return None
    # The first digit, so that the change is more than a rounding.
    first = next((at for at, char in enumerate(token.word) if char in "123456789"), None)
    if first is None:
        return None
    digit = int(token.word[first])
    return f"{token.word[:first]}{digit + 1 if digit < 8 else digit - 2}{token.word[first + 1 :]}"


def _other_unit(item: Item, token: Token) -> str | None:
    other = _UNITS.get(token.word)
    is_one = [one.word for one in item.tokens if one.tag == "CD"] in (["1"], ["one"])
    return _SINGULARS.get(other, other.removesuffix("s")) if other and is_one else other


def _other_time(item: Item, token: Token) -> str | None:
    if item.sort == QUANTITY and not (_YEAR.fullmatch(token.word) and len(item.tokens) == 1):
        return None
    if token.word in DAY_NAMES:
        return _next(token.word, DAY_NAMES, 3)
    if token.word in MONTH_NAMES:
        return _next(token.word, _LONG_MONTHS, 1) if token.word in _LONG_MONTHS else _LONG_MONTHS[0]
    if _YEAR.fullmatch(token.word):
        return str(int(token.word) - 4)  # A leap year stays one.
    if ":" in item.key and (hour := re.match(r"\d\d?(?!\d)", token.word)) and token is item.tokens[0]:
        return ("4" if int(hour[0]) == 7 else "7") + token.text[hour.end() :]
    return None


def number(doc: Any) -> str | None:
    return None if _RATE.search(doc.text) else _changed(doc, _other_number, QUANTITY)


def unit(doc: Any) -> str | None:
    """None where a unit stands twice, since the two would no longer agree, or before a noun, as in "a 5 km race"."""
    units = [token.lower_ for token in doc if token.lower_ in _UNITS]
    is_repeated = len(set(units)) < len(units)
    is_a_modifier = any(
        token.lower_ in _UNITS and token.dep_ in ("compound", "nmod") for token in doc if token.is_alpha
    )
    return None if is_repeated or is_a_modifier or _RATE.search(doc.text) else _changed(doc, _other_unit, QUANTITY)


def time(doc: Any) -> str | None:
    return _changed(doc, _other_time, TIME, QUANTITY)
